//! One pool against another.

use crate::{
    Error, Odds, Pool, Rules, Ties, Watch,
    cost::{Cost, fraction_steps, largest},
    sums::Plan,
    wording::{counted, grouped},
};

/// The exact odds of one pool against another.
///
/// ```
/// use parlor_dice::{Duel, Length, Pool, Rules, Set, Watch};
/// let [plain, boosted] = ["d20", "d20+2"].map(|text| Pool::parse(text, &Set::classic()).unwrap());
/// let rules = Rules::default().playing(Length::FirstTo(3));
/// let duel = Duel::new([&plain, &boosted], rules, Watch::none())?;
/// assert_eq!(duel.throw.win.to_string(), "153/400");
/// assert_eq!(duel.odds.win.to_string(), "647373624327/2033559215608");
/// # Ok::<(), parlor_dice::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Duel {
    /// The odds under the rules: of the whole match, if there is one.
    #[serde(flatten)]
    pub odds: Odds,
    /// The odds of a single throw, with its ties kept.
    pub throw: Odds,
}

impl Duel {
    /// Works out the odds of the first pool.
    ///
    /// # Errors
    /// If the work is past the limits or is cancelled, or the rules wait for a win that cannot come.
    pub fn new(pools: [&Pool; 2], rules: Rules, mut watch: Watch) -> Result<Self, Error> {
        rules.check()?;
        let pools = [pools[0].times(rules.dice)?, pools[1].times(rules.dice)?];
        let plan = Plan::throw(pools.each_ref());
        let cost = whole_cost(plan.cost, rules);
        cost.check(|| {
            shorter_match(rules, |rules| whole_cost(plan.cost, rules).fits())
                .unwrap_or_else(|| fewer_dice(&pools, rules))
        })?;
        watch.expect(cost.steps);
        Self::run(plan, rules, &mut watch)
    }

    pub(crate) fn run(plan: Plan, rules: Rules, watch: &mut Watch) -> Result<Self, Error> {
        let throw = plan.run(watch)?;
        let odds = match rules.as_throws() {
            (1, ties) => throw.under(ties)?,
            (throws, ties) => Plan::series(&throw.under(ties)?, throws).run(watch)?,
        };
        Ok(Self { odds, throw })
    }
}

/// The cost of a duel, from that of one throw.
pub(crate) fn whole_cost(throw: Cost, rules: Rules) -> Cost {
    let (throws, ties) = rules.as_throws();
    let tie_steps = if ties == Ties::Keep { 0.0 } else { 3.0 * fraction_steps(throw.bits) };
    let bits = throw.bits + f64::from(ties == Ties::Split);
    Cost { steps: throw.steps + tie_steps, ..throw }.then(Plan::series_cost(bits, throws))
}

/// Advice to play the longest match that fits, if one does.
pub(crate) fn shorter_match(rules: Rules, fits: impl Fn(Rules) -> bool) -> Option<String> {
    let length = largest(rules.length.number(), |number| fits(rules.playing(rules.length.with(number))))?;
    Some(format!("the most that would do is {}", rules.length.with(length)))
}

/// Advice to throw the largest pools of the same proportions that fit.
fn fewer_dice(pools: &[Pool; 2], rules: Rules) -> String {
    let most = pools.iter().flat_map(|pool| &pool.terms).map(|term| term.count).max().unwrap_or(1);
    let shrunk = |part| pools.each_ref().map(|pool| pool.shrunk(part, most));
    let fits = |part| whole_cost(Plan::throw(shrunk(part).each_ref()).cost, rules).fits();
    match largest(most, fits).map(|part| shrunk(part).each_ref().map(Pool::size)) {
        Some([first, second]) if first == second => most_dice_each(first),
        Some([first, second]) => {
            format!("the most that would do is {} against {}", counted(first, "die", "dice"), grouped(second))
        }
        None => "add up fewer kinds of dice, or dice with fewer faces".to_owned(),
    }
}

pub(crate) fn most_dice_each(dice: u64) -> String {
    format!("the most that would do is {} each", counted(dice, "die", "dice"))
}
