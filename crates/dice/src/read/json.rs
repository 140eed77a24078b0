//! Sets in JSON: a map from names to faces, or a list of dice, perhaps under the key `dice`.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::Value;

use crate::{Die, Error, Set, notation, set::letters, wording::excerpt};

/// JSON in which a map keeps its order and its repeated keys, as [`Value`] would not.
#[derive(Deserialize)]
#[serde(untagged)]
enum Json {
    List(Vec<Json>),
    Map(#[serde(deserialize_with = "entries")] Vec<(String, Json)>),
    Plain(Value),
}

fn entries<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, Json)>, D::Error> {
    struct Entries;
    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<(String, Json)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }
    deserializer.deserialize_map(Entries)
}

/// Tells JSON from a line of faces in brackets.
pub fn is_json(text: &str) -> bool {
    let mut signs = text.chars().filter(|c| !c.is_whitespace());
    matches!((signs.next(), signs.next()), (Some('{' | '['), Some('"' | '\'' | '{' | '[' | '}' | ']') | None))
}

pub fn read(text: &str) -> Result<Set, Error> {
    let json: Json = serde_json::from_str(text)
        .map_err(|error| Error::Layout(format!("this is not valid JSON: {error}")))?;
    // A list of numbers under this key is a die of that name.
    let is_set = |inner: &&Json| match inner {
        Json::List(items) => items.iter().any(|item| !matches!(item, Json::Plain(Value::Number(_)))),
        other => matches!(other, Json::Map(_)),
    };
    let named = |name: String, json: &Json| match json.die() {
        Ok(die) => Ok((name, die)),
        Err(error) => Err(error.at(excerpt(&name))),
    };
    match json.field(&["dice"]).filter(is_set).unwrap_or(&json) {
        Json::Map(entries) => Set::gather(entries.iter().map(|(name, json)| named(name.clone(), json))),
        Json::List(items) => Set::gather(items.iter().enumerate().map(|(index, item)| {
            match (item, item.field(&["name", "color", "colour", "label"])) {
                (_, Some(Json::Plain(name))) => named(plain_text(name), item),
                (Json::Map(entries), _) if entries.len() == 1 && item.field(&FACE_KEYS).is_none() => {
                    named(entries[0].0.clone(), &entries[0].1)
                }
                _ => named(letters(index), item),
            }
        })),
        Json::Plain(_) => Err(wrong_shape()),
    }
}

const FACE_KEYS: [&str; 3] = ["faces", "sides", "values"];

impl Json {
    fn field(&self, keys: &[&str]) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        let entry = |key: &&str| entries.iter().find(|(name, _)| name.trim().eq_ignore_ascii_case(key));
        keys.iter().find_map(entry).map(|(_, json)| json)
    }

    fn die(&self) -> Result<Die, Error> {
        match self.field(&FACE_KEYS).unwrap_or(self) {
            Self::Plain(Value::String(text)) => notation::die(text),
            Self::Plain(Value::Null) => Err(Error::EmptyDie),
            Self::List(items) => {
                let faces = items.iter().filter_map(|item| match item {
                    Self::Plain(Value::Null) => None,
                    // A float this large may already have lost digits.
                    Self::Plain(value)
                        if value.is_f64() && value.as_f64().is_some_and(|n| n.abs() >= 2e15) =>
                    {
                        Some(Err(Error::Face(value.to_string())))
                    }
                    Self::Plain(value) => Some(notation::face(&plain_text(value))),
                    _ => Some(Err(wrong_shape())),
                });
                Die::new(faces.collect::<Result<Vec<_>, _>>()?)
            }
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
