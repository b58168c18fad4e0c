//! Reads a file of grants.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use kloudformation_engine::Grants;
use serde_json::Value;

use crate::{
    cluster::SHAPES,
    generate::schema,
    manifest::{self, Problem, Problems},
    operate::document::Document,
};

pub fn read(path: &Path) -> Result<Grants> {
    parse(&Document::read(path)?)
}

fn parse(document: &Document) -> Result<Grants> {
    let file: Arc<str> = document.name.as_str().into();
    let check = |faults: Vec<(String, String)>| {
        let locate = |(field, message): (String, String)| {
            let place = Problem::at(&file, manifest::line_of(&document.text, &field), message);
            Problem { field, ..place }
        };
        Problems::check(faults.into_iter().map(locate).collect())
    };
    let value = manifest::settings(&file, &document.text, &schema::structural(schemars::schema_for!(Grants)))?;
    check(omissions(&value))?;
    let grants: Grants = serde_json::from_value(value)?;
    let kinds: Vec<_> = SHAPES.iter().map(|shape| shape.kind).collect();
    check(grants.problems(&kinds))?;
    Ok(grants)
}

/// The required fields that are missing, each with what to write.
fn omissions(file: &Value) -> Vec<(String, String)> {
    let Some(namespaces) = file["namespaces"].as_object() else {
        return vec![("namespaces".into(), "is required: to take every grant away, write namespaces: {}".into())];
    };
    let mut found = Vec::new();
    for (namespace, grant) in namespaces {
        for (index, share) in grant["shares"].as_array().into_iter().flatten().enumerate() {
            if share["object"].is_null() || share["with"].is_null() {
                let message = "needs both fields, as in {object: Subnet/private-a, with: [team-a]}";
                found.push((format!("namespaces.{namespace}.shares[{index}]"), message.into()));
            }
        }
    }
    found
}

#[cfg(test)]
pub(super) mod tests {
    use kloudformation_engine::Grant;

    use super::*;

    pub fn parsed(text: &str) -> Result<Grants> {
        parse(&Document { name: "grants.yaml".into(), text: text.into() })
    }

    #[test]
    fn a_namespace_with_nothing_after_it_gets_the_defaults() {
        let grants = parsed("namespaces:\n  a:\n  2024:\n    regions:\n").unwrap();
        assert_eq!(grants.namespaces, ["2024", "a"].map(|name| (name.to_owned(), Grant::default())).into());
        assert_eq!(parsed("namespaces: {}").unwrap(), Grants::default());
    }

    #[test]
    fn an_error_names_its_line_and_field() {
        for (text, start) in [
            ("namespaces:\n  a:\n    region: [x]\n", ":3: namespaces.a.region: unknown field: did you mean regions?"),
            ("namespaces:\n  a: {}\n  b:\n    ids: []\n    role: admin\n", ":5: namespaces.b.role: must be"),
            ("namespaces:\n  a: {}\n  a: {}\n", ":3: namespaces.a: duplicate key, also on line 2"),
            ("namespaces:\n  a:\n    regions: eu-west-1\n", ":3: namespaces.a.regions: expected a list"),
            ("namespaces:\n  a:\n    shares: [{object: VPC/a}]\n", ":3: namespaces.a.shares[0]: needs both"),
            ("namespaces: [a, b]\n", ":1: namespaces: expected a map, found a list"),
            ("namespaces:\n", ":1: namespaces: is required"),
            ("namespaces: {}\n---\nnamespaces: {a: {}}\n", ":3: a second document"),
            ("", ": it is empty"),
        ] {
            let error = parsed(text).unwrap_err().to_string();
            assert!(error.starts_with(&format!("grants.yaml{start}")), "{error}");
        }
    }
}
