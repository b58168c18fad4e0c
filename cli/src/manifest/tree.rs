//! YAML as it was written: each scalar's text and each value's line. Only a schema can tell what `1.30` is.

use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Node {
    pub line: usize,
    pub content: Content,
}

/// Shared, so that an alias costs nothing until it is walked.
#[derive(Clone, Debug)]
pub enum Content {
    Null,
    /// Unquoted, so that it may be a number or a boolean.
    Plain(Arc<str>),
    Quoted(Arc<str>),
    List(Arc<[Node]>),
    /// Merge keys are resolved. Duplicate keys are still there.
    Map(Arc<[Entry]>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Arc<str>,
    pub line: usize,
    pub value: Node,
}

impl Node {
    pub fn is_null(&self) -> bool {
        matches!(self.content, Content::Null)
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Plain(text) | Content::Quoted(text) => Some(text),
            _ => None,
        }
    }

    pub fn items(&self) -> &[Node] {
        if let Content::List(items) = &self.content { items } else { &[] }
    }

    pub fn entries(&self) -> &[Entry] {
        if let Content::Map(entries) = &self.content { entries } else { &[] }
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| &*entry.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.value).filter(|value| !value.is_null())
    }

    pub fn text_at(&self, key: &str) -> Option<&str> {
        self.get(key)?.text().filter(|text| !text.is_empty())
    }

    /// The line of a field such as `spec.tags[1].key`, or of as much of that path as was written.
    pub fn line_of(&self, field: &str) -> usize {
        let (mut node, mut line) = (self, self.line);
        for step in field.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
            let by_index = || node.items().get(step.parse::<usize>().ok()?).map(|item| (item, item.line));
            match node.entry(step).map(|entry| (&entry.value, entry.line)).or_else(by_index) {
                Some(found) => (node, line) = found,
                None => break,
            }
        }
        line
    }

    /// For "expected a number, found …".
    pub fn describe(&self) -> String {
        match &self.content {
            Content::Null => "nothing".into(),
            Content::Plain(text) | Content::Quoted(text) => {
                format!("\"{}\"", text.chars().take(60).collect::<String>())
            }
            Content::List(_) => "a list".into(),
            Content::Map(_) => "a map".into(),
        }
    }
}
