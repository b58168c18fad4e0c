//! Builds trees from the events of serde-saphyr's parser, within the limits.
//!
//! Its serde interface is of no use here: it picks a scalar's type before the kind is known, and stops at one error.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    sync::Arc,
};

use serde::de::IgnoredAny;
use serde_saphyr::granit_parser::{ErrorKind, Event, Options, Parser, ScalarStyle, ScanError, Tag};

use super::{
    Problem,
    limits::{self, ALIAS_BYTES, MIB, NESTING, VALUE_BYTES, VALUES},
    tree::{Content, Entry, Node},
};

const MERGE_KEY: &str = "<<";
const NO_BREAK_SPACE: char = '\u{a0}';

/// The documents that are not empty. One that does not parse is a problem, and does not hide the next.
pub fn documents(file: &Arc<str>, text: &str, problems: &mut Vec<Problem>) -> Vec<Node> {
    let text = &*separate_json_values(text).map_or(Cow::Borrowed(text), Cow::Owned);
    let mut options = Options::default();
    options.set_emit_comments(false);
    let mut parser = Parser::new_from_str_with_options(text, options);
    let mut builder = Builder::default();
    while let Some(next) = parser.next_event() {
        let (line, fault) = match next {
            Ok((event, span)) => match builder.take(&event, span.start.line()) {
                Ok(()) => continue,
                Err(fault) => (span.start.line(), fault),
            },
            Err(error) => (error.marker().line(), Fault::of(&error, text)),
        };
        let (Fault::Limit(message) | Fault::Document(message)) = &fault;
        problems.push(Problem::at(file, line, message));
        builder.open.clear();
        let may_go_on = matches!(fault, Fault::Document(_)) && problems.len() < limits::PROBLEMS;
        if !may_go_on || !parser.proceed_next_document().unwrap_or(false) {
            break;
        }
    }
    builder.documents
}

/// kubectl takes JSON objects one after another, as jq prints them, and YAML does not. Commas and brackets make an
/// array of them, and leave each line where it is.
fn separate_json_values(text: &str) -> Option<String> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let (mut values, mut start) = (Vec::new(), 0);
    let is_json = text.trim_start().starts_with('{');
    while is_json && stream.next().transpose().ok()?.is_some() {
        values.push(&text[start..stream.byte_offset()]);
        start = stream.byte_offset();
    }
    (values.len() > 1).then(|| format!("[{}]", values.join(",")))
}

enum Fault {
    /// Ends the reading of the file.
    Limit(String),
    Document(String),
}

impl Fault {
    fn too_deep() -> Self {
        Self::Limit(format!("values are nested deeper than the limit of {NESTING} levels"))
    }

    fn of(error: &ScanError, text: &str) -> Self {
        // The parser may notice the damage one line late.
        let near = || text.lines().zip(1..).skip(error.marker().line().saturating_sub(2)).take(2);
        match error.kind() {
            ErrorKind::RecursionLimitExceeded => Self::too_deep(),
            ErrorKind::TabNotAllowed
            | ErrorKind::TabInBlockIndentation
            | ErrorKind::TabAtBlockScalarStart
            | ErrorKind::TabInIndentation
            | ErrorKind::TabInPlainScalar => Self::Document("a tab cannot indent YAML: use spaces".into()),
            _ => Self::Document(match near().find(|(line, _)| line.contains(NO_BREAK_SPACE)) {
                Some((_, number)) => format!("not valid YAML: line {number} has a no-break space, as web pages do"),
                None => format!("not valid YAML: {}", error.info()),
            }),
        }
    }
}

/// A node's size with its aliases expanded.
#[derive(Clone, Copy)]
struct Extent {
    bytes: usize,
    depth: usize,
}

/// A list or map whose end has not come yet.
struct Open {
    line: usize,
    anchor: usize,
    children: Vec<Node>,
    extent: Extent,
}

#[derive(Default)]
struct Builder {
    documents: Vec<Node>,
    open: Vec<Open>,
    anchors: HashMap<usize, (Node, Extent)>,
    values: usize,
    alias_bytes: usize,
}

impl Builder {
    fn take(&mut self, event: &Event, line: usize) -> Result<(), Fault> {
        self.values += usize::from(event.is_node());
        if self.values > VALUES {
            return Err(Fault::Limit(format!("the file holds more than the limit of {VALUES} values")));
        }
        let is_tagged_text = event.tag().map_or(Ok(false), means_text)?;
        match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let content = match &**value {
                    text if !matches!(style, ScalarStyle::Plain { .. }) || is_tagged_text => {
                        Content::Quoted(text.into())
                    }
                    "" | "~" | "null" | "Null" | "NULL" => Content::Null,
                    text => Content::Plain(text.into()),
                };
                self.add(Node { line, content }, Extent { bytes: VALUE_BYTES + value.len(), depth: 0 }, *anchor_id);
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                let extent = Extent { bytes: VALUE_BYTES, depth: 1 };
                self.check_depth(extent)?;
                self.open.push(Open { line, anchor: *anchor_id, children: Vec::new(), extent });
            }
            Event::SequenceEnd { .. } => self.close(|children| Ok(Content::List(children.into())))?,
            Event::MappingEnd { .. } => self.close(|children| Ok(Content::Map(entries(&children)?.into())))?,
            Event::Alias { anchor_id, .. } => self.expand(*anchor_id)?,
            _ => {}
        }
        Ok(())
    }

    fn check_depth(&self, extent: Extent) -> Result<(), Fault> {
        if self.open.len() + extent.depth > NESTING { Err(Fault::too_deep()) } else { Ok(()) }
    }

    fn expand(&mut self, anchor: usize) -> Result<(), Fault> {
        let known = self.anchors.get(&anchor).cloned();
        let (node, extent) = known.ok_or(Fault::Document("an alias refers to a value that contains it".into()))?;
        self.check_depth(extent)?;
        self.alias_bytes += extent.bytes;
        if self.alias_bytes > ALIAS_BYTES {
            return Err(Fault::Limit(format!("aliases expand to more than the limit of {} MiB", ALIAS_BYTES / MIB)));
        }
        self.add(node, extent, 0);
        Ok(())
    }

    fn close(&mut self, content: impl FnOnce(Vec<Node>) -> Result<Content, Fault>) -> Result<(), Fault> {
        if let Some(Open { line, anchor, children, extent }) = self.open.pop() {
            self.add(Node { line, content: content(children)? }, extent, anchor);
        }
        Ok(())
    }

    fn add(&mut self, node: Node, extent: Extent, anchor: usize) {
        if anchor != 0 {
            self.anchors.insert(anchor, (node.clone(), extent));
        }
        match self.open.last_mut() {
            Some(parent) => {
                parent.children.push(node);
                parent.extent.bytes += extent.bytes;
                parent.extent.depth = parent.extent.depth.max(extent.depth + 1);
            }
            None if node.is_null() => {}
            None => self.documents.push(node),
        }
    }
}

/// Dropping a tag such as CloudFormation's `!Ref` would leave its argument as the value.
fn means_text(tag: &Tag) -> Result<bool, Fault> {
    match tag.core_suffix() {
        Some("str") => Ok(true),
        Some("bool" | "float" | "int" | "map" | "null" | "seq") => Ok(false),
        _ => Err(Fault::Document(format!("the YAML tag {} has no meaning here", tag.original()))),
    }
}

/// Pairs keys with values. A map's own keys win over merged ones, and an earlier merged map over a later.
fn entries(children: &[Node]) -> Result<Vec<Entry>, Fault> {
    let (mut entries, mut merged) = (Vec::new(), Vec::new());
    for [key, value] in children.as_chunks().0 {
        match (&key.content, &value.content) {
            (Content::Plain(name), Content::List(maps)) if &**name == MERGE_KEY => merged.extend(maps.iter()),
            (Content::Plain(name), _) if &**name == MERGE_KEY => merged.push(value),
            (Content::Plain(name) | Content::Quoted(name), _) => {
                entries.push(Entry { key: name.clone(), line: key.line, value: value.clone() });
            }
            _ => {
                return Err(Fault::Document(format!("the key on line {} is {}, not text", key.line, key.describe())));
            }
        }
    }
    if merged.is_empty() {
        return Ok(entries);
    }
    let mut taken: HashSet<_> = entries.iter().map(|entry| entry.key.clone()).collect();
    for map in merged {
        let Content::Map(more) = &map.content else {
            return Err(Fault::Document(format!(
                "{MERGE_KEY} takes maps, and line {} has {}",
                map.line,
                map.describe()
            )));
        };
        entries.extend(more.iter().filter(|entry| !taken.contains(&entry.key)).cloned());
        taken.extend(more.iter().map(|entry| entry.key.clone()));
    }
    Ok(entries)
}
