//! Sets in JSON: a map from names to faces, or a list of dice, perhaps under the key `dice`.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use serde_json::Value;

use super::{Reading, on_line};
use crate::{Die, Error, Set, notation, set::letters, wording::excerpt};

const NAME_KEYS: [&str; 4] = ["name", "color", "colour", "label"];
const FACE_KEYS: [&str; 3] = ["faces", "sides", "values"];

/// JSON in which a map keeps its order and its repeated keys, as [`Value`] would not.
pub enum Json {
    List(Vec<Json>),
    Map(Vec<(String, Json)>),
    Plain(Value),
}

pub fn read(json: &Json, text: &str) -> Result<Reading, Error> {
    let mut unread = Vec::new();
    // A list of numbers under this key is a die of that name.
    let is_set = |inner: &Json| matches!(inner, Json::Map(_) | Json::List(_)) && !inner.is_numbers();
    let dice = json.field(&["dice"], is_set).unwrap_or(json);
    json.others(&[dice], &mut unread)?;
    let mut named = |name: String, label: Option<&Json>, json: &Json| {
        let faces =
            json.field(&FACE_KEYS, |faces| !matches!(faces, Json::Plain(Value::Number(_)))).unwrap_or(json);
        let die = json.others(&[faces, label.unwrap_or(faces)], &mut unread).and_then(|()| faces.die());
        let die = die.map_err(|error| error.at(excerpt(&name))).map_err(|error| {
            let line =
                text.find(&Value::from(name.as_str()).to_string()).map(|at| text[..=at].lines().count());
            line.into_iter().fold(error, |error, line| on_line(line, error))
        })?;
        Ok((name, die))
    };
    let set = match dice {
        Json::Map(entries) => Set::gather(entries.iter().map(|(name, json)| named(name.clone(), None, json))),
        Json::List(items) => Set::gather(items.iter().enumerate().map(|(index, item)| {
            match (item, item.field(&NAME_KEYS, |_| true)) {
                (_, label @ Some(Json::Plain(name))) => named(plain_text(name), label, item),
                (Json::Map(entries), _)
                    if entries.len() == 1 && item.field(&FACE_KEYS, |_| true).is_none() =>
                {
                    named(entries[0].0.clone(), None, &entries[0].1)
                }
                _ => named(letters(index), None, item),
            }
        })),
        Json::Plain(_) => Err(wrong_shape()),
    }?;
    unread.sort();
    unread.dedup();
    let note = format!("the numbers under \"{}\" are left out", excerpt(&unread.join("\", \"")));
    Ok(Reading::of(set, if unread.is_empty() { Vec::new() } else { vec![note] }))
}

impl Json {
    fn field(&self, keys: &[&str], fits: impl Fn(&Self) -> bool) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        let entry = |key: &&str| {
            entries.iter().find(|(name, json)| name.trim().eq_ignore_ascii_case(key) && fits(json))
        };
        keys.iter().find_map(entry).map(|(_, json)| json)
    }

    /// Accounts for the entries beside those that are read. A list of numbers could be faces or weights.
    fn others(&self, read: &[&Self], unread: &mut Vec<String>) -> Result<(), Error> {
        let is_read = |json: &Self| read.iter().any(|known| std::ptr::eq(*known, json));
        let (Self::Map(entries), false) = (self, is_read(self)) else { return Ok(()) };
        for (key, json) in entries.iter().filter(|(_, json)| !is_read(json) && json.has_number()) {
            if json.is_numbers() {
                let key = excerpt(key);
                return Err(Error::Layout(format!(
                    "the numbers under \"{key}\" belong to no die; remove them"
                )));
            }
            unread.push(key.clone());
        }
        Ok(())
    }

    fn is_numbers(&self) -> bool {
        matches!(self, Self::List(items) if items.iter().all(|item| matches!(item, Self::Plain(Value::Number(_)))))
    }

    fn has_number(&self) -> bool {
        match self {
            Self::List(items) => items.iter().any(Self::has_number),
            Self::Map(entries) => entries.iter().any(|(_, json)| json.has_number()),
            Self::Plain(value) => value.is_number(),
        }
    }

    fn die(&self) -> Result<Die, Error> {
        let face = |item: &Self| match item {
            // A float this large may already have lost digits.
            Self::Plain(value) if value.is_f64() && value.as_f64().is_some_and(|n| n.abs() >= 2e15) => {
                Err(Error::Face(value.to_string()))
            }
            Self::Plain(value) => value.as_i64().map_or_else(|| notation::face(&plain_text(value)), Ok),
            _ => Err(wrong_shape()),
        };
        match self {
            Self::Plain(Value::String(text)) => notation::die(text),
            Self::Plain(Value::Null) => Err(Error::EmptyDie),
            Self::List(items) => Die::new(items.iter().map(face).collect::<Result<Vec<_>, _>>()?),
            _ => Err(wrong_shape()),
        }
    }
}

fn plain_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn wrong_shape() -> Error {
    Error::Layout(r#"a die is a list of faces, as in {"Red": [1, 4, 4], "Green": [2, 2, 5]}"#.to_owned())
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyJson)
    }
}

/// An untagged enum would do the same, but copies each value once for every level around it.
struct AnyJson;

macro_rules! visit_plain {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Json, E> {
            Ok(Json::Plain(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for AnyJson {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    visit_plain!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Plain(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Json::Map)
    }
}
