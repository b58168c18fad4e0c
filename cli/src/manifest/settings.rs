//! Reads a file of settings with the care that objects get.

use std::sync::Arc;

use serde_json::Value;

use super::{Problem, Problems, Remarks, coerce::Coercion, object::find_duplicate_keys, parse};

/// The file's one document, with the types of a structural schema.
pub fn settings(file: &Arc<str>, text: &str, schema: &Value) -> Result<Value, Problems> {
    let mut remarks = Remarks { file: file.clone(), ..Remarks::default() };
    let documents = parse::documents(file, text, &mut remarks.errors);
    if let Some(second) = documents.get(1) {
        remarks.error(second.line, "", "a second document starts here, and there must be only one");
    }
    let value = documents.first().and_then(|document| {
        find_duplicate_keys(document, "", &mut remarks);
        Coercion { remarks: &mut remarks, empty_is_unset: false }.value(document, schema, "")
    });
    Problems::check(remarks.errors)?;
    value.ok_or_else(|| Problems(vec![Problem::at(file, 0, "it is empty")]))
}
