//! Policy documents in one spelling, so that they compare by meaning. That spelling is also what AWS is sent.

use std::{collections::BTreeSet, fmt};

use kloudformation_engine::{Class, Failure};
use percent_encoding::percent_decode_str;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// The JSON of a document in one of IAM's replies.
pub fn decode(reply: Option<&str>) -> Result<String, Failure> {
    let text = reply.unwrap_or_default();
    // An encoded document has no bare brace. In one that has, a percent sign is the author's.
    let json = if text.contains('{') { text.into() } else { percent_decode_str(text).decode_utf8_lossy() };
    // Through a value, because IAM holds old documents with repeated keys, which must not stop a read.
    let value: Map<_, _> = serde_json::from_str(&json).map_err(|_| Failure::missing("policy document"))?;
    Ok(Value::Object(value).to_string())
}

pub fn canonical(field: &str, text: &str) -> Result<String, Failure> {
    let invalid = |why: String| Failure::new(Class::Permanent, format!("is not a policy document: {why}")).on(field);
    serde_json::from_str::<UniqueKeys>(text).map_err(|error| invalid(error.to_string()))?;
    let mut document: Map<_, _> = serde_json::from_str(text).map_err(|_| invalid("it must be a JSON object".into()))?;
    // IAM writes this one into a trust policy that names none.
    document.retain(|name, value| name != "Version" || value != "2008-10-17");
    if let Some(statements) = document.get_mut("Statement") {
        *statements = sorted(items(statements.take()).into_iter().map(statement)).into();
    }

    // IAM's parser refuses some documents whose Version comes last.
    let mut members: Vec<_> = document.into_iter().collect();
    members.sort_by_key(|(name, _)| (name != "Version", name.clone()));
    let members: Vec<_> = members.into_iter().map(|(name, value)| format!("{}:{value}", Value::from(name))).collect();
    Ok(in_ascii(&format!("{{{}}}", members.join(","))))
}

fn statement(mut statement: Value) -> Value {
    if let Some(members) = statement.as_object_mut() {
        members.retain(|name, value| name != "Sid" || value != "");
        for (name, value) in members {
            *value = match name.as_str() {
                "Principal" | "NotPrincipal" => sets(value.take(), &principal),
                "Condition" => sets(value.take(), &condition_value),
                _ => sets(value.take(), &|value| value),
            };
        }
    }
    statement.sort_all_objects();
    statement
}

/// Within a statement every list is a set, and a set of one is that one.
fn sets(value: Value, spell: &dyn Fn(Value) -> Value) -> Value {
    if let Value::Object(members) = value {
        return members.into_iter().map(|(name, member)| (name, sets(member, spell))).collect();
    }
    match <[Value; 1]>::try_from(sorted(items(value).into_iter().map(spell))) {
        Ok([only]) if !only.is_array() && !only.is_object() => only,
        Ok(only) => only.to_vec().into(),
        Err(all) => all.into(),
    }
}

fn items(value: Value) -> Vec<Value> {
    if let Value::Array(items) = value { items } else { vec![value] }
}

fn sorted(values: impl Iterator<Item = Value>) -> Vec<Value> {
    let mut values: Vec<_> = values.collect();
    values.sort_by_cached_key(Value::to_string);
    values.dedup();
    values
}

/// IAM returns an account as its root's ARN. Of the two, the bare number is right in every partition.
fn principal(value: Value) -> Value {
    match value.as_str().unwrap_or_default().split(':').collect::<Vec<_>>()[..] {
        ["arn", _, "iam", "", account, "root"]
            if account.len() == 12 && account.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            account.into()
        }
        _ => value,
    }
}

/// Quotes around a number or a boolean are optional.
fn condition_value(value: Value) -> Value {
    if value.is_boolean() || value.is_number() { value.to_string().into() } else { value }
}

/// IAM takes other characters only as escapes. In JSON they occur only within strings.
fn in_ascii(json: &str) -> String {
    let spell = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    json.encode_utf16().map(spell).collect()
}

/// Any JSON in which no object repeats a key. Parsing keeps only the last, and a dropped condition grants more.
struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident($($scalar:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $scalar)?) -> Result<Self, E> {
            Ok(self)
        })*
    };
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = Self;

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self, A::Error> {
        let mut seen = BTreeSet::new();
        while let Some((key, Self)) = members.next_entry::<String, Self>()? {
            if let Some(key) = seen.replace(key) {
                return Err(de::Error::custom(format!("the key {key:?} is repeated")));
            }
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests;
