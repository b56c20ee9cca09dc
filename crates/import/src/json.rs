//! JSON as people write it, with the way to each value for messages.

use particles::text::parse_number;
use particles::{Diagnostic, Position};
use serde_json::Value;

use crate::draft::excerpt;

pub const MOST_BYTES: usize = 1 << 20;

pub fn parse(text: &str) -> Result<Value, Diagnostic> {
    let text = without_comments(text);
    serde_json::from_str(&text).map_err(|error| {
        let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
        let column = line[..line.floor_char_boundary(error.column())].chars().count().max(1);
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause = if error.is_eof() { "the file is cut short" } else { cause };
        Diagnostic::error(format!("the JSON is damaged: {cause}"))
            .at(Position { line: error.line() as u32, column: column as u32 })
    })
}

/// Spaces take their place, so that every other letter keeps its own.
fn without_comments(mut rest: &str) -> String {
    let mut kept = String::with_capacity(rest.len());
    let (mut in_string, mut is_escaped) = (false, false);
    while let Some(letter) = rest.chars().next() {
        let comment_length = match rest.as_bytes() {
            [b'/', b'/', ..] if !in_string => Some(rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] if !in_string => {
                Some(rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
            }
            _ => None,
        };
        let (taken, later) = rest.split_at(comment_length.unwrap_or(letter.len_utf8()));
        if comment_length.is_some() {
            kept.extend(taken.chars().map(|each| if each == '\n' { each } else { ' ' }));
        } else {
            kept.push(letter);
            in_string ^= letter == '"' && !is_escaped;
            is_escaped = letter == '\\' && !is_escaped;
        }
        rest = later;
    }
    kept
}

/// A value that may be absent, and the way to it.
#[derive(Clone)]
pub struct Node<'a> {
    value: &'a Value,
    path: String,
}

impl<'a> Node<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self { value, path: String::new() }
    }

    /// In any letter case.
    pub fn get(&self, key: &str) -> Self {
        let in_other_case = || {
            self.value
                .as_object()?
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(key))
                .map(|(_, value)| value)
        };
        let value = self.value.get(key).or_else(in_other_case).unwrap_or(&Value::Null);
        Self {
            value,
            path: if self.path.is_empty() {
                key.to_owned()
            } else {
                format!("{}.{key}", self.path)
            },
        }
    }

    pub fn exists(&self) -> bool {
        !self.value.is_null()
    }

    pub fn is_list(&self) -> bool {
        self.value.is_array()
    }

    /// None, if it is absent.
    pub fn items(&self) -> Result<Vec<Self>, Diagnostic> {
        let item = |(index, value)| Self { value, path: format!("{}[{index}]", self.path) };
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Array(items) => Ok(items.iter().enumerate().map(item).collect()),
            _ => Err(self.expected("a list")),
        }
    }

    /// The members of an object.
    pub fn members(&self) -> impl Iterator<Item = (&'a str, Self)> {
        let members = self.value.as_object().into_iter().flatten();
        members.map(|(key, value)| {
            (key.as_str(), Self { value, path: format!("{}.{key}", self.path) })
        })
    }

    pub fn text(&self) -> Option<&'a str> {
        self.value.as_str().map(str::trim)
    }

    pub fn number(&self) -> Result<f32, Diagnostic> {
        let text = match self.value {
            Value::Number(number) => &number.to_string(),
            Value::String(text) => text,
            _ => return Err(self.expected("a number")),
        };
        parse_number(text).map_err(|why| self.error(why))
    }

    pub fn number_or(&self, absent: f32) -> Result<f32, Diagnostic> {
        if self.exists() { self.number() } else { Ok(absent) }
    }

    /// Two of its members, each 0 if absent.
    pub fn pair(&self, first: &str, second: &str) -> Result<[f32; 2], Diagnostic> {
        if self.exists() && !self.value.is_object() {
            return Err(self.expected(&format!("an object with `{first}` and `{second}`")));
        }
        Ok([self.get(first).number_or(0.0)?, self.get(second).number_or(0.0)?])
    }

    /// False, if it is absent.
    pub fn flag(&self) -> Result<bool, Diagnostic> {
        match (self.value, self.text().map(str::to_lowercase).as_deref()) {
            (Value::Bool(true), _) | (_, Some("true")) => Ok(true),
            (Value::Bool(false) | Value::Null, _) | (_, Some("false")) => Ok(false),
            (Value::Number(_), _) => Ok(self.number()? != 0.0),
            _ => Err(self.expected("true or false")),
        }
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let found = if self.exists() {
            format!("`{}`", excerpt(&self.value.to_string()))
        } else {
            "nothing".to_owned()
        };
        self.error(format!("expected {what}, found {found}"))
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("`{}`: {cause}", self.path))
    }
}
