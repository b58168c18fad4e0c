//! Reads what `-f` names into objects that can be applied.

mod build;
mod coerce;
mod files;
mod formats;
#[cfg(test)]
mod habits;
pub mod limits;
mod metadata;
mod object;
mod original;
mod parse;
mod problem;
mod settings;
mod sources;
#[cfg(test)]
mod tests;
mod tree;
mod untyped;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use files::{Files, namespace};
use formats::Foreign;
pub use object::{Object, spec_schema};
use problem::Remarks;
pub use problem::{Problem, Problems, nearest, unknown};
pub use settings::settings;
use tree::{Content, Node};

#[derive(Debug, Default)]
pub struct Manifests {
    /// In the order of the files.
    pub objects: Vec<Object>,
    pub warnings: Vec<Problem>,
    pub errors: Vec<Problem>,
}

impl Manifests {
    /// Reads files, folders and `-`. Any error refuses all of them.
    pub fn read(arguments: &[PathBuf]) -> Result<Self, Problems> {
        Self::read_despite_errors(arguments).unless_errors()
    }

    /// For a check that wants to find the other errors in the same run.
    pub fn read_despite_errors(arguments: &[PathBuf]) -> Self {
        let mut reader = Reader::default();
        for file in arguments.iter().flat_map(|argument| sources::files(argument)) {
            let read = file.and_then(|path| {
                let name = sources::name(&path);
                let bytes = sources::bytes(&path).map_err(|error| Problem::at(&name, 0, error.to_string()))?;
                reader.folder = path.parent().map(Path::to_owned).unwrap_or_default();
                Ok((name, bytes))
            });
            match read {
                Ok((name, bytes)) => reader.file(&name, &bytes),
                Err(problem) => reader.errors.push(problem),
            }
            if reader.is_full() {
                break;
            }
        }
        let names: Vec<_> = arguments.iter().map(|argument| sources::name(argument)).collect();
        reader.finish(&names.join(", ").into())
    }

    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Problems> {
        Self::parse_despite_errors(name, bytes).unless_errors()
    }

    pub fn parse_despite_errors(name: &str, bytes: &[u8]) -> Self {
        let (mut reader, name) = (Reader::default(), name.into());
        reader.file(&name, bytes);
        reader.finish(&name)
    }

    fn unless_errors(mut self) -> Result<Self, Problems> {
        Problems::check(std::mem::take(&mut self.errors)).map(|()| self)
    }
}

/// The line of a field such as `a.b[1]` in a file of one document.
pub fn line_of(text: &str, field: &str) -> usize {
    parse::documents(&"".into(), text, &mut Vec::new()).first().map_or(0, |node| node.line_of(field))
}

/// Of two objects with one identity, the later would silently undo the earlier.
pub fn duplicates<'a>(objects: impl IntoIterator<Item = (&'a Object, Option<&'a str>)>) -> Vec<Problem> {
    let mut seen = HashMap::new();
    let mut check = |(object, namespace): (&'a Object, _)| {
        let earlier = seen.insert((object.group(), object.kind(), namespace, object.name()), object)?;
        Some(object.problem("", format!("duplicate object, also at {}", earlier.place())))
    };
    objects.into_iter().filter_map(&mut check).take(limits::PROBLEMS).collect()
}

#[derive(Default)]
struct Reader {
    read: Manifests,
    errors: Vec<Problem>,
    /// Of the file being read.
    folder: PathBuf,
    /// An empty list says that there is nothing. Empty input more often means that what was to write it has failed.
    has_list: bool,
}

impl Reader {
    fn is_full(&self) -> bool {
        self.errors.len() >= limits::PROBLEMS || self.read.objects.len() > limits::OBJECTS
    }

    fn file(&mut self, name: &Arc<str>, bytes: &[u8]) {
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().split('\n').count();
            let message = format!("not valid {}: save the file as UTF-8", encoding.name());
            return self.errors.push(Problem::at(name, line, message));
        }
        let earlier = self.errors.len();
        for document in parse::documents(name, &text, &mut self.errors) {
            self.document(name, &document);
        }
        self.errors[earlier..].sort_by_key(|problem| problem.line);
    }

    fn document(&mut self, file: &Arc<str>, node: &Node) {
        if self.is_full() || node.is_null() {
            return;
        }
        let mut remarks = Remarks { file: file.clone(), ..Remarks::default() };
        if let Some(items) = listed(node) {
            self.has_list = true;
            object::remark_on_duplicate_keys(node, "", &mut remarks);
            for item in items {
                self.document(file, item);
            }
        } else {
            remarks.object = object::title(node);
            object::find_duplicate_keys(node, "", &mut remarks);
            let [api_version, kind] = ["apiVersion", "kind"].map(|key| node.text_at(key).unwrap_or_default());
            let mut foreign = Foreign { node, api_version, kind, folder: &self.folder, remarks: &mut remarks };
            for node in formats::translate(&mut foreign).unwrap_or_else(|| vec![node.clone()]) {
                self.read.objects.extend(Object::read(&node, &mut remarks));
            }
            if self.read.objects.len() > limits::OBJECTS {
                remarks.error(node.line, "", format!("more than the limit of {} objects", limits::OBJECTS));
            }
        }
        self.take(remarks);
    }

    fn take(&mut self, mut remarks: Remarks) {
        self.errors.append(&mut remarks.errors);
        self.read.warnings.append(&mut remarks.warnings);
    }

    fn finish(mut self, source: &Arc<str>) -> Manifests {
        self.errors.extend(duplicates(self.read.objects.iter().map(|object| (object, object.namespace()))));
        if self.errors.len() >= limits::PROBLEMS {
            self.errors.truncate(limits::PROBLEMS - 1);
            self.errors.push(Problem::at(source, 0, format!("stopped at the limit of {} problems", limits::PROBLEMS)));
        }
        if self.errors.is_empty() && self.read.objects.is_empty() && !self.has_list {
            self.errors.push(Problem::at(source, 0, "holds no objects"));
        }
        Manifests { errors: self.errors, ..self.read }
    }
}

/// The objects of a `List`, a typed list such as `VPCList`, or a bare array.
fn listed(node: &Node) -> Option<&[Node]> {
    let is_list_kind = node.text_at("kind").is_some_and(|kind| kind.ends_with("List"));
    let items = if is_list_kind { &node.entry("items")?.value } else { node };
    matches!(items.content, Content::List(_) | Content::Null).then(|| items.items())
}
