//! Gives what was written the types that a schema asks for.

use kloudformation_protocol::Common;
use serde_json::{Map, Value, json};

use super::{
    problem::{Remarks, member, unknown},
    tree::{Content, Entry, Node},
    untyped,
};
use crate::generate::schema::{FREE_FORM, INT_OR_STRING};

pub struct Coercion<'a> {
    pub remarks: &'a mut Remarks,
    /// Go writes an unset string as an empty one.
    pub empty_is_unset: bool,
}

impl Coercion<'_> {
    /// `None` if the value is unset, or wrong.
    pub fn value(&mut self, node: &Node, schema: &Value, path: &str) -> Option<Value> {
        if node.is_null() || (self.empty_is_unset && node.text() == Some("")) {
            return None;
        }
        let int_or_string = schema[INT_OR_STRING] == true;
        let wanted = if int_or_string { "int-or-string" } else { schema["type"].as_str().unwrap_or_default() };
        let converted = match (wanted, &node.content) {
            ("object", Content::Map(entries)) => Ok(self.object(entries, schema, path)),
            ("object", _) => Err("a map"),
            ("array", Content::List(items)) => Ok(self.list(items, &schema["items"], path)),
            ("array", Content::Map(entries)) => {
                tag_key(&schema["items"]).map(|key| self.tags(entries, key, path)).ok_or("a list")
            }
            ("array", _) => Err("a list"),
            // IAM reads "true" and "10" as it does true and 10, and an account number must stay text.
            ("string", Content::Map(_)) if holds_policy(path) => Ok(untyped::as_text(node).to_string().into()),
            ("string", _) => node.text().map(Value::from).ok_or("text"),
            ("int-or-string", _) => node.text().map(integer_or_text).ok_or("a number or text"),
            ("integer", _) => integer(node),
            ("number", _) => node.text().and_then(|text| text.trim().parse().ok()).map(Value::Number).ok_or("a number"),
            ("boolean", _) => node.text().and_then(boolean).ok_or("true or false"),
            _ => Ok(untyped::as_written(node)),
        };
        let complain =
            |expected| self.remarks.error(node.line, path, format!("expected {expected}, found {}", node.describe()));
        converted.map_err(complain).ok()
    }

    fn object(&mut self, entries: &[Entry], schema: &Value, path: &str) -> Value {
        let mut members = Map::new();
        for Entry { key, line, value } in entries {
            let path = member(path, key);
            if let Some(schema) = schema["properties"].get(&**key) {
                // A server-side apply turns a map that loses its last key into null, and then refuses that.
                let is_open_map = path.starts_with("spec.") && schema.get("additionalProperties").is_some();
                let value = self.value(value, schema, &path).filter(|value| !is_open_map || *value != json!({}));
                members.extend(value.map(|value| (key.to_string(), value)));
            } else if let Some(schema) = schema.get("additionalProperties") {
                let member = if value.is_null() { empty(schema) } else { self.value(value, schema, &path) };
                members.extend(member.map(|value| (key.to_string(), value)));
            } else if schema[FREE_FORM] == true {
                members.insert(key.to_string(), untyped::as_written(value));
            } else {
                let known = schema["properties"].as_object().into_iter().flat_map(Map::keys).map(String::as_str);
                self.remarks.error(*line, &path, unknown("field", key, known));
            }
        }
        members.into()
    }

    fn list(&mut self, items: &[Node], schema: &Value, path: &str) -> Value {
        let items = items.iter().enumerate();
        items.filter_map(|(index, item)| self.value(item, schema, &format!("{path}[{index}]"))).collect()
    }

    fn tags(&mut self, entries: &[Entry], key: &str, path: &str) -> Value {
        let text = json!({"type": "string"});
        let tag = |entry: &Entry| match self.value(&entry.value, &text, &member(path, &entry.key)) {
            Some(value) => json!({key: &*entry.key, "value": value}),
            None => json!({key: &*entry.key}),
        };
        entries.iter().map(tag).collect()
    }
}

/// What a tag's key is called, if this is the schema of a tag.
fn tag_key(schema: &Value) -> Option<&'static str> {
    let fields = schema["properties"].as_object().filter(|fields| fields.len() == 2 && fields.contains_key("value"))?;
    ["key", "name"].into_iter().find(|key| fields.contains_key(*key))
}

/// In a map, a key with nothing after it still says something: a label with no value, a subnet with all defaults.
fn empty(schema: &Value) -> Option<Value> {
    match schema["type"].as_str()? {
        "string" => Some("".into()),
        "object" => Some(json!({})),
        _ => None,
    }
}

fn holds_policy(path: &str) -> bool {
    ["document", "policy"].iter().any(|end| path.to_lowercase().ends_with(end)) && !is_common(path)
        || path.starts_with("spec.inlinePolicies.")
}

fn is_common(path: &str) -> bool {
    path.strip_prefix("spec.").is_some_and(|field| Common::FIELDS.contains(&field))
}

fn boolean(text: &str) -> Option<Value> {
    untyped::boolean(&text.trim().to_lowercase()).map(Value::from)
}

fn integer_or_text(text: &str) -> Value {
    text.parse::<i64>().ok().filter(|number| number.to_string() == text).map_or_else(|| text.into(), Value::from)
}

fn integer(node: &Node) -> Result<Value, &'static str> {
    const WHOLE: &str = "a whole number";
    let text = node.text().ok_or(WHOLE)?.trim();
    let digits = text.strip_suffix(".0").unwrap_or(text);
    let number: i64 = digits.parse().map_err(|_| WHOLE)?;
    let is_octal = digits.trim_start_matches(['+', '-']).starts_with('0') && number.unsigned_abs() > 7;
    if is_octal && matches!(node.content, Content::Plain(_)) {
        return Err("a number with no leading zero, which kubectl would take for octal");
    }
    Ok(number.into())
}
