//! Who beats whom, and the cycles in it.

use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;

use crate::{Error, Watch};

/// For each die, the dice that it beats.
pub(crate) struct Graph(pub Vec<FixedBitSet>);

impl Graph {
    /// The steps of one operation on a set of dice.
    pub fn set_steps(dice: f64) -> f64 {
        20.0 + dice / 128.0
    }

    /// Visits every cycle of `length` different dice once, starting from its last die in the graph.
    ///
    /// Cycles come in bundles: a path that is one die short, and all the dice that close it.
    pub fn cycles(
        &self,
        length: usize,
        watch: &mut Watch,
        mut visit: impl FnMut(&[usize], &FixedBitSet) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let size = self.0.len();
        for start in length - 1..size {
            let earlier = |keep: &dyn Fn(&FixedBitSet) -> bool| {
                let mut dice = FixedBitSet::with_capacity(size);
                dice.extend((0..start).filter(|&die| keep(&self.0[die])));
                dice
            };
            // Entry n holds the dice from which n + 1 wins lead back to the start. It keeps the
            // walk out of the dead ends, which in a nearly transitive graph are nearly all paths.
            let mut homeward = vec![earlier(&|beaten| beaten.contains(start))];
            while let Some(nearer) =
                homeward.last().filter(|dice| homeward.len() < length - 1 && !dice.is_clear())
            {
                homeward.push(earlier(&|beaten| !beaten.is_disjoint(nearer)));
            }
            watch.spend((homeward.len() * start) as f64 * Self::set_steps(size as f64) / 2.0)?;
            if homeward.len() == length - 1
                && self.extend(&mut vec![start], &homeward, watch, &mut visit)?.is_break()
            {
                break;
            }
        }
        Ok(())
    }

    fn extend(
        &self,
        path: &mut Vec<usize>,
        homeward: &[FixedBitSet],
        watch: &mut Watch,
        visit: &mut impl FnMut(&[usize], &FixedBitSet) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Error> {
        watch.spend(2.0 * Self::set_steps(self.0.len() as f64))?;
        let mut next = homeward[homeward.len() - path.len()].clone();
        next.intersect_with(&self.0[path[path.len() - 1]]);
        path.iter().for_each(|&die| next.remove(die));
        if path.len() == homeward.len() {
            return Ok(visit(path, &next));
        }
        for die in next.ones() {
            path.push(die);
            if self.extend(path, homeward, watch, visit)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            path.pop();
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Visits the cycles of `length` dice one by one.
    pub fn each_cycle(
        &self,
        length: usize,
        watch: &mut Watch,
        mut visit: impl FnMut(Vec<usize>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.cycles(length, watch, |path, closers| {
            closers.ones().try_for_each(|last| visit([path, &[last]].concat()))
        })
    }
}

/// Turns a cycle so that its least member comes first.
pub(crate) fn least_first<T: Ord>(cycle: &mut [T]) {
    let least = (0..cycle.len()).min_by_key(|&index| &cycle[index]).unwrap_or(0);
    cycle.rotate_left(least);
}
