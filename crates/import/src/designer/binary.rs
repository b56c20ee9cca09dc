//! The fields of a binary `.plist`.
//!
//! Its objects can be referred to many times, so a small file can stand for a huge tree. None is
//! built: values are walked within an allowance, and only the top ones kept.

use std::cell::Cell;
use std::fmt;

use base64::Engine;
use particles::{Diagnostic, Limits};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::fields::Fields;

pub fn plist(bytes: &[u8]) -> Result<Fields<'static>, Diagnostic> {
    let Top(entries) = plist::from_bytes(bytes)
        .map_err(|error| Diagnostic::error(format!("the property list cannot be read: {error}")))?;
    let mut fields = Fields::new("");
    for (name, value) in entries {
        fields.insert(name, value, None)?;
    }
    Ok(fields)
}

#[derive(Default)]
struct Top(Vec<(String, String)>);

impl<'de> Deserialize<'de> for Top {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Top {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the dictionary of an effect")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let text = AsText { spent: &Cell::new(0), depth: 1 };
        while let Some(entry) = map.next_entry_seed(text, text)? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// Reads a value as XML would spell it, and a list or a dictionary as nothing.
#[derive(Clone, Copy)]
struct AsText<'a> {
    spent: &'a Cell<usize>,
    depth: usize,
}

impl AsText<'_> {
    fn pay<E: de::Error>(self, text: String) -> Result<String, E> {
        const FOR_EACH_VALUE: usize = 256;
        const ALLOWANCE: usize = 48 << 20;
        self.spent.set(self.spent.get() + FOR_EACH_VALUE + text.len());
        if self.spent.get() > ALLOWANCE {
            return Err(E::custom(format!(
                "it unfolds to more than the limit of {} MiB",
                ALLOWANCE >> 20
            )));
        }
        Ok(text)
    }

    fn inside<E: de::Error>(self) -> Result<Self, E> {
        let limit = Limits::HIGHEST.nesting;
        if self.depth >= limit {
            return Err(E::custom(format!("it is nested deeper than the limit of {limit}")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for AsText<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        self.pay(deserializer.deserialize_any(self)?)
    }
}

macro_rules! visit_as_text {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<String, E> {
            Ok(value.to_string())
        }
    )*};
}

impl<'de> Visitor<'de> for AsText<'_> {
    type Value = String;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value")
    }

    visit_as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(base64::engine::general_purpose::STANDARD.encode(bytes))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<String, A::Error> {
        while list.next_element_seed(self.inside()?)?.is_some() {}
        Ok(String::new())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<String, A::Error> {
        while map.next_entry_seed(self.inside()?, self.inside()?)?.is_some() {}
        Ok(String::new())
    }
}
