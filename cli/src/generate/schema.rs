//! From the JSON Schema that schemars derives to the structural one that Kubernetes takes.

use serde_json::{Map, Value};

/// Has no references and no nulls: the API server drops a null, which leaves the field unset.
pub fn structural(derived: impl Into<Value>) -> Value {
    let root = derived.into();
    convert(&root, &root)
}

fn convert(node: &Value, root: &Value) -> Value {
    let Some(keywords) = node.as_object() else { return node.clone() };
    let mut converted = stood_for(node, root).unwrap_or_default();
    for (keyword, value) in keywords {
        let value = match (keyword.as_str(), value) {
            // Defaults are the engine's to apply, and Kubernetes prunes unknown fields by itself.
            ("$schema" | "$defs" | "$ref" | "anyOf" | "title" | "format" | "default", _)
            | ("additionalProperties", Value::Bool(false)) => continue,
            ("type", Value::Array(types)) => types.iter().find(|name| *name != "null").cloned().unwrap_or_default(),
            ("enum", Value::Array(values)) => values.iter().filter(|value| !value.is_null()).cloned().collect(),
            ("description", Value::String(text)) => text.split_whitespace().collect::<Vec<_>>().join(" ").into(),
            ("items" | "additionalProperties", _) => convert(value, root),
            ("properties", Value::Object(fields)) => {
                fields.iter().map(|(name, field)| (name.clone(), convert(field, root))).collect()
            }
            _ => value.clone(),
        };
        converted.insert(keyword.clone(), value);
    }
    converted.into()
}

/// The named type, or the `T` of an `Option<T>`.
fn stood_for(node: &Value, root: &Value) -> Option<Map<String, Value>> {
    let target = match node["$ref"].as_str() {
        Some(reference) => root.pointer(reference.trim_start_matches('#'))?,
        None => node["anyOf"].as_array()?.iter().find(|variant| variant["type"] != "null")?,
    };
    convert(target, root).as_object().cloned()
}

#[cfg(test)]
pub fn field<'a>(schema: &'a Value, path: &str) -> Option<&'a Value> {
    path.split('.').try_fold(schema, |parent, name| parent["properties"].get(name))
}

/// The schema of the field at a dotted path that a kind declares.
pub fn field_mut<'a>(schema: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('.').fold(schema, |parent, name| &mut parent["properties"][name])
}

/// Every field by its dotted path, each before its members.
pub fn fields(schema: &Value) -> Vec<(String, &Value)> {
    let mut all = Vec::new();
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        all.push((name.clone(), field));
        all.extend(fields(field).into_iter().map(|(member, schema)| (format!("{name}.{member}"), schema)));
    }
    all
}

pub fn description(schema: &Value) -> &str {
    schema["description"].as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_optional_named_type_is_inlined_under_the_fields_own_description() {
        let derived = json!({
            "type": "object",
            "additionalProperties": false,
            "properties": {
                "default": {"description": "Of the\nfield.", "anyOf": [{"$ref": "#/$defs/Disk"}, {"type": "null"}]},
            },
            "$defs": {"Disk": {
                "description": "Of the type.",
                "type": "object",
                "properties": {"size": {"type": ["integer", "null"], "format": "int32", "default": null}},
            }},
        });
        let disk =
            json!({"description": "Of the field.", "type": "object", "properties": {"size": {"type": "integer"}}});
        assert_eq!(structural(derived), json!({"type": "object", "properties": {"default": disk}}));
    }
}
