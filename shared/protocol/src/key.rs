//! The identity of an object, which outlives its UID.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// Written `Kind/namespace/name`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Key {
    pub kind: String,
    pub namespace: String,
    pub name: String,
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not Kind/namespace/name")]
pub struct InvalidKey(String);

impl Key {
    pub fn new(kind: impl Into<String>, namespace: impl Into<String>, name: impl Into<String>) -> Self {
        Self { kind: kind.into(), namespace: namespace.into(), name: name.into() }
    }

    /// How `other` is named to this object's owner: with its namespace only if that differs.
    pub fn name_of(&self, other: &Self) -> String {
        if self.namespace == other.namespace { format!("{}/{}", other.kind, other.name) } else { other.to_string() }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.kind, self.namespace, self.name)
    }
}

impl FromStr for Key {
    type Err = InvalidKey;

    fn from_str(text: &str) -> Result<Self, InvalidKey> {
        match text.split('/').collect::<Vec<_>>()[..] {
            [kind, namespace, name] if ![kind, namespace, name].contains(&"") => Ok(Self::new(kind, namespace, name)),
            _ => Err(InvalidKey(text.to_owned())),
        }
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

impl TryFrom<String> for Key {
    type Error = InvalidKey;

    fn try_from(text: String) -> Result<Self, InvalidKey> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_exactly_three_parts() {
        assert_eq!("VPC/a/b".parse::<Key>().unwrap(), Key::new("VPC", "a", "b"));
        for bad in ["VPC/a", "VPC/a/b/c", "VPC//b", ""] {
            assert!(bad.parse::<Key>().is_err(), "{bad}");
        }
    }
}
