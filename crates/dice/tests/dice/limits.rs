//! Refusing, reporting and cancelling.

use std::ops::ControlFlow;

use parlor_dice::{Beats, Duel, Error, Flips, Length, Rules, Search, Set, Table, Watch};

use crate::pool;

fn impatient() -> Watch<'static> {
    Watch::new(|_| ControlFlow::Break(()))
}

/// Checks that a size is refused before any work, and that the first number of the advice is the last to start.
fn assert_names_its_limit<T>(refused: u32, attempt: impl Fn(u32) -> Result<T, Error>) {
    let Err(Error::TooLarge { advice, .. }) = attempt(refused) else { panic!("{refused} was not refused") };
    let word = advice.split(' ').find(|word| word.starts_with(char::is_numeric)).expect(&advice);
    let limit: u32 = word.rsplit('.').next().unwrap().replace(',', "").parse().unwrap();
    assert_eq!(attempt(limit).err(), Some(Error::Cancelled), "{advice}");
    assert!(matches!(attempt(limit + 1), Err(Error::TooLarge { .. })), "{advice}");
}

#[test]
fn a_refused_duel_names_the_largest_that_would_do() {
    let duel = |dice: [&str; 2], rules| Duel::new(dice.map(pool).each_ref(), rules, impatient());
    assert_names_its_limit(1_000_000_000, |dice| duel(["d6", "d6"], Rules::each(dice)));
    assert_names_its_limit(5000, |dice| {
        duel(["0,1000003,77777777777,5", "3,99999999,77777777771"], Rules::each(dice))
    });
    assert_names_its_limit(9_000_000, |n| duel(["red", "d6"], Rules::default().playing(Length::Throws(n))));
    assert_names_its_limit(9_000_000, |n| duel(["red", "d6"], Rules::default().playing(Length::FirstTo(n))));
}

#[test]
fn a_refused_table_names_the_largest_that_would_do() {
    assert_names_its_limit(900_000, |dice| {
        Table::new(Set::classic(), Rules::each(dice), Beats::More, impatient())
    });
    assert_names_its_limit(9000, |last| {
        Flips::new(Set::classic(), 1..=last, Rules::default(), Beats::More, impatient())
    });
}

#[test]
fn a_refused_search_names_the_largest_that_would_do() {
    assert_names_its_limit(99, |max| Search::new(5, 9, max).best(1, impatient()));
    assert_names_its_limit(99, |max| Search::new(4, 12, max).count(impatient()));
    assert_eq!(Search::new(6, 6, 36).narrowed().best(1, impatient()), Err(Error::Cancelled));
}

#[test]
fn progress_rises_to_the_end() {
    let mut heard = Vec::new();
    let watch = Watch::new(|done| {
        heard.push(done);
        ControlFlow::Continue(())
    });
    Duel::new([&pool("red"), &pool("green")], Rules::each(5000), watch).unwrap();
    assert!(
        heard.len() > 5 && heard.is_sorted() && heard[0] < 0.2 && heard[heard.len() - 1] > 0.8,
        "{heard:?}"
    );
}

#[test]
fn numbers_outside_their_range_are_errors() {
    let is_range_error = |error: Option<Error>| matches!(error, Some(Error::Range { .. }));
    for rules in [Rules::each(0), Rules::each(u32::MAX), Rules::default().playing(Length::FirstTo(u32::MAX))]
    {
        assert!(is_range_error(Duel::new([&pool("d6"); 2], rules, Watch::none()).err()), "{rules:?}");
    }
    for search in
        [Search::new(2, 6, 6), Search::new(3, 0, 6), Search::new(3, 6, 0), Search::new(u32::MAX, 99, 9)]
    {
        assert!(is_range_error(search.narrowed().count(Watch::none()).err()), "{search:?}");
    }
    for [first, last] in [[0, 3], [3, 2], [1, u32::MAX]] {
        let flips = Flips::new(Set::classic(), first..=last, Rules::default(), Beats::More, Watch::none());
        assert!(is_range_error(flips.err()), "{first}..{last}");
    }
}
