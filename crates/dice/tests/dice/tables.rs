//! Tables, cycles, replies, mixes and flips.

use dashu_ratio::RBig;
use parlor_dice::{Beats, Chance, Die, Flips, Rules, Set, Table, Ties, Watch, best_reply};
use proptest::{collection::vec, prelude::*};

use crate::seeded;

fn table(name: &str, rules: Rules, meaning: Beats) -> Table {
    Table::new(Set::built_in(name).unwrap(), rules, meaning, Watch::none()).unwrap()
}

fn exact(chance: &Chance) -> RBig {
    chance.to_string().parse().unwrap()
}

/// Every cycle that goes on from a path, by trying every die.
fn cycles_from(path: Vec<usize>, table: &Table) -> Vec<Vec<usize>> {
    let beats = |die| table.matrix.beats(path[path.len() - 1], die);
    let next = (path[0]..table.set.dice().len()).filter(|die| !path.contains(die) && beats(*die));
    let longer = next.flat_map(|die| cycles_from([&path[..], &[die]].concat(), table));
    longer.chain(beats(path[0]).then(|| path.clone())).collect()
}

/// Dice of one sum, among which cycles are common.
fn balanced_set() -> impl Strategy<Value = Set> {
    vec(vec(0..9i64, 2..5), 2..9).prop_map(|dice| {
        let balanced = |faces: &Vec<i64>| {
            let last = 4 * (faces.len() as i64 + 1) - faces.iter().sum::<i64>();
            Die::new(faces.iter().copied().chain([last])).unwrap()
        };
        Set::new(dice.iter().enumerate().map(|(index, faces)| (index.to_string(), balanced(faces)))).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_die_gains_on_the_safe_mix(set in balanced_set(), dice in 1..3u32) {
        let table = Table::new(set, Rules::each(dice), Beats::More, Watch::none())?;
        let mix: Vec<_> = table.safe_mix.iter().map(exact).collect();
        prop_assert!(mix.iter().all(|share| *share >= RBig::ZERO));
        prop_assert_eq!(mix.iter().fold(RBig::ZERO, |sum, share| sum + share), RBig::ONE);
        for die in 0..mix.len() {
            let edge = |other| exact(&table.matrix.odds(die, other).win) - exact(&table.matrix.odds(die, other).lose);
            prop_assert!((0..mix.len()).fold(RBig::ZERO, |gain, other| gain + edge(other) * &mix[other]) <= RBig::ZERO);
        }
    }

    #[test]
    fn the_cycles_are_those_of_a_plain_search(set in balanced_set()) {
        let table = Table::new(set, Rules::default(), Beats::More, Watch::none())?;
        let mut expected: Vec<_> = (0..table.set.dice().len()).flat_map(|die| cycles_from(vec![die], &table)).collect();
        expected.sort_by_key(|cycle| (cycle.len(), cycle.clone()));
        prop_assert_eq!(table.cycles, expected);
    }

    #[test]
    fn no_reply_is_better_than_the_best(set in balanced_set()) {
        let table = Table::new(set.clone(), Rules::default(), Beats::More, Watch::none())?;
        let reply = best_reply(&set, 0, Rules::default(), Watch::none())?;
        let edge = |die| exact(&table.matrix.odds(die, 0).win) - exact(&table.matrix.odds(die, 0).lose);
        for die in 1..set.dice().len() {
            prop_assert!(edge(die) <= edge(reply.dice[0]));
            prop_assert_eq!(edge(die) == edge(reply.dice[0]), reply.dice.contains(&die));
        }
        prop_assert_eq!(reply, table.matrix.best_reply(0));
    }
}

#[test]
fn miwins_dice_cycle_under_one_meaning_only() {
    assert_eq!(table("miwin", Rules::default(), Beats::More).cycles, [[0, 1, 2]]);
    assert!(table("miwin", Rules::default(), Beats::Half).cycles.is_empty());
}

#[test]
fn only_two_different_dice_that_always_tie_stop_a_reroll() {
    let rules = Rules::default().with_ties(Ties::Reroll);
    assert_eq!(table("efron", rules, Beats::More).matrix.odds(0, 1).win.to_string(), "2/3");
    let twins = Set::parse(["3", "3,3"]).unwrap();
    let error = Table::new(twins, rules, Beats::More, Watch::none()).unwrap_err().to_string();
    assert!(error.starts_with("A against B: these dice always tie"), "{error}");
}

#[test]
fn the_list_of_cycles_has_an_end() {
    let die = |n: i64| {
        (n.to_string(), Die::new([n % 7, 20 - n, 10 + n - n % 7, n * n % 11, 11 - n * n % 11]).unwrap())
    };
    let table = Table::new(Set::new((0..24).map(die)).unwrap(), Rules::default(), Beats::More, Watch::none())
        .unwrap();
    assert_eq!((table.cycles.len(), table.has_more_cycles), (Table::MAX_CYCLES, true));
}

#[test]
fn david_beats_goliath_with_four_dice_only() {
    let set = Set::parse(["David: 1 1 4 4 5 6", "Goliath: 0 1 2 6 6 6"]).unwrap();
    let flips = Flips::new(set, 1..=30, Rules::default(), Beats::More, Watch::none()).unwrap();
    assert_eq!(flips.counts([0, 1]), [4, 5]);
    assert_eq!(flips.matrices[3].ranked([1, 0]), Some([0, 1]));
}

#[test]
fn the_classic_pattern_repeats_every_three_dice() {
    let flips = Flips::new(Set::classic(), 1..=90, Rules::default(), Beats::More, Watch::none()).unwrap();
    for three in flips.cycles.chunks(3) {
        assert_eq!(three, [Some(vec![0, 2, 1]), Some(vec![0, 1, 2]), None]);
    }
}
