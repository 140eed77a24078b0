//! JSON, with every fraction whole. A table's JSON can be read back as a set.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::{Flips, Grid, Matrix, Set, Table};

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (set, matrix) = (&self.set, &self.matrix);
        let reply = |die: usize| {
            let reply = matrix.best_reply(die);
            let beats = matrix.beats(reply.dice[0], die);
            json!({"replies": names(set, &reply.dice), "beats": beats, "odds": reply.odds})
        };
        json!({
            "dice": dice(set),
            "rules": matrix.rules(),
            "beats": matrix.meaning(),
            "matrix": cells(set, matrix),
            "cycles": self.cycles.iter().map(|cycle| names(set, cycle)).collect::<Value>(),
            "more_cycles": self.has_more_cycles,
            "best_reply": by_name(set, reply),
            "safe_mix": by_name(set, |die| json!(self.safe_mix[die])),
        })
        .serialize(serializer)
    }
}

impl Serialize for Flips {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let set = &self.set;
        let table = |(matrix, cycle): (&Matrix, &Option<Vec<usize>>)| {
            let cycle = cycle.as_ref().map(|cycle| names(set, cycle));
            json!({"rules": matrix.rules(), "matrix": cells(set, matrix), "cycle": cycle})
        };
        let flips = |pair: [usize; 2]| json!({"pair": names(set, &pair), "at": self.counts(pair)});
        json!({
            "dice": dice(set),
            "beats": self.matrices[0].meaning(),
            "tables": self.matrices.iter().zip(&self.cycles).map(table).collect::<Value>(),
            "flips": self.matrices[0].pairs().map(flips).collect::<Value>(),
        })
        .serialize(serializer)
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let signs =
            self.outcomes().map(|row| row.into_iter().map(|outcome| outcome as i8).collect::<Value>());
        json!({"rows": self.rows, "columns": self.columns, "outcomes": signs.collect::<Value>()})
            .serialize(serializer)
    }
}

fn dice(set: &Set) -> Value {
    set.names().iter().zip(set.dice()).map(|(name, die)| json!({"name": name, "faces": die})).collect()
}

fn names(set: &Set, dice: &[usize]) -> Value {
    dice.iter().map(|&die| set.names()[die].as_str()).collect()
}

fn by_name(set: &Set, value: impl Fn(usize) -> Value) -> Value {
    set.names().iter().enumerate().map(|(die, name)| (name, value(die))).collect()
}

fn cells(set: &Set, matrix: &Matrix) -> Value {
    by_name(set, |die| {
        by_name(set, |other| {
            let mut cell = json!(matrix.odds(die, other));
            cell["beats"] = matrix.beats(die, other).into();
            cell
        })
    })
}
