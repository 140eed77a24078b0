//! The dice that one side throws and adds up.

use crate::{
    Die, Error, Set,
    cost::largest,
    notation,
    watch::Advice,
    wording::{counted, grouped},
};

/// Dice that are thrown together and added up, with a name to show. A constant is a die of one face.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pool {
    pub(crate) name: String,
    pub(crate) terms: Vec<Term>,
}

/// So many copies of one die.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Term {
    pub die: Die,
    pub count: u32,
}

impl Pool {
    /// The most copies of one die. With [`Pool::MAX_TERMS`], it keeps every sum within 128 bits.
    pub const MAX_COUNT: u32 = 1_000_000_000;
    /// The most terms in a sum.
    pub const MAX_TERMS: usize = 100;

    /// One die.
    pub fn new(name: impl Into<String>, die: Die) -> Self {
        Self { name: name.into(), terms: vec![Term { die, count: 1 }] }
    }

    /// Reads dice as people write them.
    ///
    /// | Text | Meaning |
    /// |---|---|
    /// | `2,2,4,4,9,9`, `Red: 1 4 4 4 4 4` | the faces of one die, with or without a name |
    /// | `red`, `3 red`, `3*red` | dice of the set |
    /// | `d6`, `2d6`, `d%`, `dF` | faces from 1 to 6, from 1 to 100, from −1 to 1 |
    /// | `3d{1,2,5}`, `d[-1,0,1]` | dice with these faces |
    /// | `d{1,4:5}`, `d{-1..1}` | a one and five fours; a range |
    /// | `d20+2`, `2d6-1`, `red+d4` | sums |
    ///
    /// ```
    /// use parlor_dice::{Pool, Set};
    /// assert_eq!(Pool::parse("d{1,4:2}+1", &Set::classic())?.to_die()?.faces(), [2, 5, 5]);
    /// # Ok::<(), parlor_dice::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is none of these, or is past a limit.
    pub fn parse(text: &str, set: &Set) -> Result<Self, Error> {
        notation::pool(text, Some(set))
    }

    /// The name that it was given, or else the start of its notation.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The pool thrown `copies` times over.
    ///
    /// # Errors
    /// If that is no dice, or more than [`Pool::MAX_COUNT`] of a kind.
    pub fn times(&self, copies: u32) -> Result<Self, Error> {
        let mut pool = self.clone();
        for term in &mut pool.terms {
            *term = Term::new(term.die.clone(), term.count.saturating_mul(copies))?;
        }
        Ok(pool)
    }

    /// One die with a face for each way that the pool can fall.
    ///
    /// # Errors
    /// If those are too many, or a sum is too large for a face.
    pub fn to_die(&self) -> Result<Die, Error> {
        let ways = |term: &Term| term.die.faces().len().saturating_pow(term.count);
        if self.terms.iter().map(ways).fold(1, usize::saturating_mul) > Die::MAX_FACES {
            return Err(Error::TooManyFaces);
        }
        let mut sums = vec![0];
        for Term { die, count } in &self.terms {
            let (rounds, scale) = if die.faces().len() == 1 { (1, i128::from(*count)) } else { (*count, 1) };
            for _ in 0..rounds {
                let plus_faces = |sum| die.faces().iter().map(move |&face| sum + scale * i128::from(face));
                sums = sums.into_iter().flat_map(plus_faces).collect();
            }
        }
        let face = |sum: i128| i64::try_from(sum).map_err(|_| Error::FaceRange(sum.to_string()));
        Die::new(sums.into_iter().map(face).collect::<Result<Vec<_>, _>>()?)
    }

    /// The number of dice, leaving out constants beside them.
    fn size(&self) -> u64 {
        let rolled = self.terms.iter().filter(|term| term.die.faces().len() > 1 || self.terms.len() == 1);
        rolled.map(|term| u64::from(term.count)).sum()
    }

    /// The pool with about `part` in `whole` of each kind of die.
    fn shrunk(&self, part: u32, whole: u32) -> Self {
        let mut pool = self.clone();
        for term in &mut pool.terms {
            term.count = (u64::from(term.count) * u64::from(part) / u64::from(whole)).max(1) as u32;
        }
        pool
    }
}

/// The largest pools of the same proportions that fit.
pub(crate) fn fewer_dice(pools: &[Pool], fits: impl Fn(&[Pool]) -> bool) -> Advice {
    let most = pools.iter().flat_map(|pool| &pool.terms).map(|term| term.count).max().unwrap_or(1);
    let shrunk = |part| pools.iter().map(|pool| pool.shrunk(part, most)).collect::<Vec<_>>();
    let part = largest(most, |part| fits(&shrunk(part)))
        .ok_or("add up fewer kinds of dice, or dice with fewer faces")?;
    let sizes: Vec<_> = shrunk(part).iter().map(Pool::size).collect();
    let first = counted(sizes[0], "die", "dice");
    Ok(match &sizes[1..] {
        [] => first,
        others if others.iter().all(|&size| size == sizes[0]) => format!("{first} each"),
        others => others.iter().fold(first, |words, size| format!("{words} against {}", grouped(size))),
    })
}

impl Term {
    pub fn new(die: Die, count: u32) -> Result<Self, Error> {
        if (1..=Pool::MAX_COUNT).contains(&count) { Ok(Self { die, count }) } else { Err(Error::PoolCount) }
    }
}
