//! Duels, against plain enumeration and against cases that broke other tools.

use dashu_ratio::RBig;
use parlor_dice::{Duel, Error, Grid, Length, Pool, Rules, Set, Ties, Watch};
use proptest::{collection::vec, prelude::*};

use crate::{copies, fractions, odds, pool, seeded};

fn sums(faces: &[i64], count: u32) -> Vec<i128> {
    let add_die = |sums: Vec<i128>, _| {
        sums.iter().flat_map(|sum| faces.iter().map(move |&face| sum + i128::from(face))).collect()
    };
    (0..count).fold(vec![0], add_die)
}

fn enumerated(first: &[i128], second: &[i128]) -> [RBig; 3] {
    let ways =
        |sign| first.iter().flat_map(|a| second.iter().filter(move |b| (a - *b).signum() == sign)).count();
    [1, 0, -1].map(|sign| RBig::from(ways(sign)) / RBig::from(first.len() * second.len()))
}

/// Plays out every run of throws.
fn played(throw: &[RBig; 3], length: Length, [won, tied, lost]: [u32; 3]) -> [RBig; 3] {
    let is_over = match length {
        Length::Throws(throws) => won + tied + lost == throws,
        Length::FirstTo(wins) => won.max(lost) == wins,
        other => unreachable!("no test plays {other}"),
    };
    if is_over {
        return [won > lost, won == lost, won < lost].map(|holds| RBig::from(u8::from(holds)));
    }
    let mut total = [RBig::ZERO; 3];
    for (chance, score) in
        throw.iter().zip([[won + 1, tied, lost], [won, tied + 1, lost], [won, tied, lost + 1]])
    {
        if !chance.is_zero() {
            total.iter_mut().zip(played(throw, length, score)).for_each(|(sum, rest)| *sum += chance * rest);
        }
    }
    total
}

fn written(chances: [RBig; 3]) -> [String; 3] {
    chances.map(|chance| format!("{}/{}", chance.numerator(), chance.denominator()))
}

fn faces() -> impl Strategy<Value = Vec<i64>> {
    prop_oneof![
        4 => vec(-4..6i64, 1..6),
        2 => vec((-3..4i64).prop_map(|step| 1 + 3 * step), 1..5),
        1 => vec(any::<i64>(), 1..4),
        1 => vec(prop_oneof![Just(i64::MIN), Just(i64::MAX), Just(0)], 1..4),
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_throw_agrees_with_enumeration(a in faces(), ka in 1..5u32, b in faces(), kb in 1..4u32) {
        let exact = odds(&copies(&a, ka), &copies(&b, kb), Rules::default());
        prop_assert_eq!(fractions(&exact), written(enumerated(&sums(&a, ka), &sums(&b, kb))));
    }

    #[test]
    fn a_mixed_pool_agrees_with_enumeration(sides in 1..9i64, more in vec(-3..9i64, 1..4), bonus in -9..9i64, b in faces()) {
        let mixed = pool(&format!("2d{sides} + d{more:?} {bonus:+}"));
        let pair = sums(&Vec::from_iter(1..=sides), 2);
        let all: Vec<_> = pair.iter().flat_map(|sum| more.iter().map(move |face| sum + i128::from(face + bonus))).collect();
        let exact = odds(&mixed, &copies(&b, 2), Rules::default());
        prop_assert_eq!(fractions(&exact), written(enumerated(&all, &sums(&b, 2))));
    }

    #[test]
    fn a_match_agrees_with_playing_it_out(
        a in vec(0..4i64, 1..5),
        b in vec(0..4i64, 1..5),
        length in prop_oneof![(1..6u32).prop_map(Length::Throws), (1..5u32).prop_map(Length::FirstTo)],
        ties in prop_oneof![Just(Ties::Keep), Just(Ties::Reroll), Just(Ties::Split)],
    ) {
        let rules = Rules::default().playing(length).with_ties(ties);
        let duel = Duel::new([&copies(&a, 1), &copies(&b, 1)], rules, Watch::none());
        let [win, tie, lose] = enumerated(&sums(&a, 1), &sums(&b, 1));
        let throw = match (ties, length) {
            (Ties::Keep, Length::Throws(_)) => [win, tie, lose],
            (Ties::Split, _) => [win + &tie / RBig::from(2), RBig::ZERO, lose + &tie / RBig::from(2)],
            _ if tie.is_one() => {
                prop_assert_eq!(duel, Err(Error::AlwaysTied));
                return Ok(());
            }
            _ => [&win / (&win + &lose), RBig::ZERO, &lose / (&win + &lose)],
        };
        prop_assert_eq!(fractions(&duel?.odds), written(played(&throw, length, [0; 3])));
    }

    #[test]
    fn the_grid_explains_the_odds(a in faces(), b in faces()) {
        let pools = [&copies(&a, 1), &copies(&b, 1)];
        let grid = Grid::new(pools)?;
        let share = |sign: i32| RBig::from(grid.count(sign.cmp(&0))) / RBig::from(a.len() * b.len());
        prop_assert_eq!(fractions(&odds(pools[0], pools[1], Rules::default())), written([1, 0, -1].map(share)));
    }
}

#[test]
fn cases_that_broke_other_tools() {
    for (first, second, expected) in [
        ("2d{9223372036854775807}", "2d{1}", ["1/1", "0/1", "0/1"]),
        ("2d{2000000000}", "2d{1500000000}", ["1/1", "0/1", "0/1"]),
        ("3d{0..15}", "0", ["4095/4096", "1/4096", "0/1"]),
        ("-1,0,1", "1,0", ["1/6", "1/3", "1/2"]),
        ("4d{-1..1}", "-4", ["80/81", "1/81", "0/1"]),
        ("1000000000d{-9223372036854775808,0}", "1000000000d{9223372036854775807}", ["0/1", "0/1", "1/1"]),
        ("d100000", "d100000", ["99999/200000", "1/100000", "99999/200000"]),
    ] {
        assert_eq!(fractions(&odds(&pool(first), &pool(second), Rules::default())), expected, "{first}");
    }
}

#[test]
fn each_tie_rule_gives_miwins_dice_other_odds() {
    let miwin = Set::built_in("miwin").unwrap();
    let [three, four] = ["iii", "iv"].map(|name| Pool::parse(name, &miwin).unwrap());
    let win = |ties| odds(&three, &four, Rules::default().with_ties(ties)).win.to_string();
    assert_eq!([Ties::Keep, Ties::Reroll, Ties::Split].map(win), ["17/36", "17/33", "37/72"]);
}

#[test]
fn a_large_pool_has_the_odds_of_its_binomial() {
    // 300 coins against 200 tie when 200 of the 500 fall one way.
    let ways =
        (0..200u32).fold(RBig::ONE, |ways, taken| ways * RBig::from(500 - taken) / RBig::from(taken + 1));
    let tie = odds(&pool("300d{0,1}"), &pool("200d{0,1}"), Rules::default()).tie;
    assert_eq!(tie.to_string(), (ways / RBig::from(dashu_int::UBig::ONE << 500)).to_string());
}
