//! One Kubernetes object, from its tree.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, LazyLock, OnceLock},
};

use kloudformation_lambda::registry;
use kloudformation_protocol::names;
use serde_json::{Value, json};

use super::{
    Problem,
    coerce::Coercion,
    metadata, original,
    problem::{Remarks, member, unknown},
    tree::{Content, Node},
    untyped,
};
use crate::{cluster::SHAPES, generate};

const TOP_FIELDS: [&str; 5] = ["apiVersion", "kind", "metadata", "spec", "status"];

/// Each is made when its kind is first met.
static SPEC_SCHEMAS: LazyLock<BTreeMap<&str, OnceLock<Value>>> =
    LazyLock::new(|| SHAPES.iter().map(|shape| (shape.kind, OnceLock::new())).collect());

pub fn spec_schema(kind: &str) -> Option<&'static Value> {
    let made = SPEC_SCHEMAS.get(kind)?;
    Some(made.get_or_init(|| registry::find(kind).map(generate::spec_schema).unwrap_or_default()))
}

#[derive(Clone, Debug)]
pub struct Object {
    /// Ready to be applied.
    pub value: Value,
    /// Whether reading found errors in it, so that fields may be missing.
    pub is_flawed: bool,
    file: Arc<str>,
    written: Node,
}

impl Object {
    pub fn api_version(&self) -> &str {
        self.value["apiVersion"].as_str().unwrap_or_default()
    }

    pub fn group(&self) -> &str {
        group_of(self.api_version())
    }

    pub fn kind(&self) -> &str {
        self.value["kind"].as_str().unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.value["metadata"]["name"].as_str().unwrap_or_default()
    }

    pub fn namespace(&self) -> Option<&str> {
        self.value["metadata"]["namespace"].as_str()
    }

    pub fn is_ours(&self) -> bool {
        self.group() == names::GROUP
    }

    pub fn is_crd(&self) -> bool {
        (self.group(), self.kind()) == ("apiextensions.k8s.io", "CustomResourceDefinition")
    }

    /// Whether other objects cannot exist without it.
    pub fn holds_others(&self) -> bool {
        self.is_crd() || (self.group(), self.kind()) == ("", "Namespace")
    }

    pub fn place(&self) -> String {
        format!("{}:{}", self.file, self.written.line)
    }

    /// `field` is a path such as `spec.tags[0].key`, or empty.
    pub fn problem(&self, field: &str, message: impl Into<String>) -> Problem {
        let at = Problem::at(&self.file, self.written.line_of(field), message);
        Problem { object: format!("{}/{}", self.kind(), self.name()), field: field.into(), ..at }
    }

    /// As in kubectl, `-n` does not move an object that names its namespace.
    pub fn clash_with(&self, asked: &str) -> Option<Problem> {
        let written = self.namespace().filter(|written| *written != asked)?;
        Some(self.problem("metadata.namespace", format!("is {written}, but -n says {asked}")))
    }

    /// It may be returned with errors remarked, so that its duplicates are found in the same run.
    pub(super) fn read(node: &Node, remarks: &mut Remarks) -> Option<Self> {
        let name = node.get("metadata").and_then(|metadata| metadata.text_at("name"));
        let (api_version, kind) = (node.text_at("apiVersion"), node.text_at("kind"));
        remarks.object = title(node);
        if !matches!(node.content, Content::Map(_)) {
            remarks.error(node.line, "", format!("expected a Kubernetes object, found {}", node.describe()));
            return None;
        }
        for (field, value) in [("apiVersion", api_version), ("kind", kind), ("metadata.name", name)] {
            if value.is_none() {
                remarks.error(node.line_of(field), field, "is required");
            }
        }
        let (api_version, kind) = api_version.zip(kind)?;
        // Kubernetes has no such version without a group.
        let group = if api_version == names::VERSION { names::GROUP } else { group_of(api_version) };
        let value = match our_group_like(group) {
            Some(meant) => ours(node, meant, kind, remarks)?,
            None => plain(node, remarks),
        };
        let object =
            Self { value, is_flawed: !remarks.errors.is_empty(), file: remarks.file.clone(), written: node.clone() };
        // These become parts of a URL.
        for (field, part) in [("metadata.name", name), ("metadata.namespace", object.namespace())] {
            if part.is_some_and(|part| part.contains(['/', '%', '?', '#']) || [".", ".."].contains(&part)) {
                remarks.error(node.line_of(field), field, "is not a Kubernetes name");
            }
        }
        name.map(|_| object)
    }
}

/// "Kind/name", or as much of that as is written.
pub(super) fn title(node: &Node) -> String {
    let name = node.get("metadata").and_then(|metadata| metadata.text_at("name"));
    [node.text_at("kind"), name].into_iter().flatten().collect::<Vec<_>>().join("/")
}

fn group_of(api_version: &str) -> &str {
    match api_version.split_once('/') {
        Some((group, _)) => group,
        None if api_version.contains('.') => api_version,
        None => "",
    }
}

/// A mistyped group must not pass through as somebody else's.
fn our_group_like(group: &str) -> Option<&'static str> {
    let known = [names::GROUP].into_iter().chain(original::GROUPS).filter(|_| group.len() < 100);
    let (distance, nearest) = known.map(|known| (strsim::levenshtein(group, known), known)).min()?;
    (distance <= 3).then_some(nearest)
}

fn plain(node: &Node, remarks: &mut Remarks) -> Value {
    let content = node.entries().iter().filter(|entry| !["metadata", "status"].contains(&&*entry.key));
    let mut value: Value = content.map(|entry| (&*entry.key, untyped::as_kubectl(&entry.value))).collect();
    value["metadata"] = metadata::read(node, remarks);
    value
}

fn ours(node: &Node, group: &str, kind: &str, remarks: &mut Remarks) -> Option<Value> {
    let served = format!("{group}/{}", names::VERSION);
    if node.text_at("apiVersion") != Some(&served) {
        remarks.error(node.line_of("apiVersion"), "apiVersion", format!("is not served: did you mean {served}?"));
    }
    let Some(schema) = spec_schema(kind) else {
        remarks.error(node.line_of("kind"), "kind", unknown("kind", kind, SPEC_SCHEMAS.keys().copied()));
        return None;
    };
    for entry in node.entries().iter().filter(|entry| !TOP_FIELDS.contains(&&*entry.key)) {
        let message = match schema["properties"].get(&*entry.key) {
            Some(_) => "unknown field: indent it under spec".to_owned(),
            None => unknown("field", &entry.key, TOP_FIELDS),
        };
        remarks.error(entry.line, &entry.key, message);
    }
    let is_original = group != names::GROUP;
    let metadata = metadata::read(node, remarks);
    let spec = node.get("spec").map(|spec| original::respell(kind, spec, remarks));
    let spec = spec.and_then(|spec| Coercion { remarks, empty_is_unset: is_original }.value(&spec, schema, "spec"));
    let mut value = json!({"apiVersion": names::API_VERSION, "kind": kind});
    (value["metadata"], value["spec"]) = (metadata, spec.unwrap_or_else(|| json!({})));
    if is_original {
        original::take_over(kind, node, &mut value, remarks);
    }
    Some(value)
}

pub(super) fn find_duplicate_keys(node: &Node, path: &str, remarks: &mut Remarks) {
    remark_on_duplicate_keys(node, path, remarks);
    let has_keys = |node: &Node| matches!(node.content, Content::Map(_) | Content::List(_));
    for entry in node.entries().iter().filter(|entry| has_keys(&entry.value)) {
        find_duplicate_keys(&entry.value, &member(path, &entry.key), remarks);
    }
    for (index, item) in node.items().iter().enumerate().filter(|(_, item)| has_keys(item)) {
        find_duplicate_keys(item, &format!("{path}[{index}]"), remarks);
    }
}

/// In this one map, and not in those that it holds.
pub(super) fn remark_on_duplicate_keys(map: &Node, path: &str, remarks: &mut Remarks) {
    let mut lines = HashMap::new();
    for entry in map.entries() {
        if let Some(earlier) = lines.insert(&entry.key, entry.line) {
            remarks.error(entry.line, &member(path, &entry.key), format!("duplicate key, also on line {earlier}"));
        }
    }
}
