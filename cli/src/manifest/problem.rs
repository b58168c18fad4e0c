//! Something to say about a place in a file.

use std::{collections::BTreeMap, fmt, sync::Arc};

use serde::Serialize;

use crate::terminal::{clean, count};

/// One cause, such as a missing namespace, must not bury the others.
const REPEATS_SHOWN: usize = 5;
/// From 0 to 1: how like a known name a typo of it is.
const ALIKE: f64 = 0.4;
/// With no name alike, so many are listed.
const MOST_OFFERED: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Problem {
    #[serde(serialize_with = "str::serialize")]
    pub file: Arc<str>,
    /// Zero for the file as a whole.
    pub line: usize,
    pub object: String,
    pub field: String,
    pub message: String,
}

impl Problem {
    pub fn at(file: &Arc<str>, line: usize, message: impl Into<String>) -> Self {
        Self { file: file.clone(), line, message: message.into(), ..Self::default() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = if self.line == 0 { self.file.to_string() } else { format!("{}:{}", self.file, self.line) };
        let parts = [&place, &self.object, &self.field, &self.message];
        f.write_str(
            &parts.iter().filter(|part| !part.is_empty()).map(|part| clean(part)).collect::<Vec<_>>().join(": "),
        )
    }
}

/// All the errors of one run.
#[derive(Debug)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn check(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self(problems)) }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = &self.0[..] {
            return only.fmt(f);
        }
        write!(f, "{}:", count(self.0.len(), "problem"))?;
        let mut repeats: BTreeMap<_, usize> = BTreeMap::new();
        for problem in &self.0 {
            let seen = repeats.entry(&problem.message).or_default();
            *seen += 1;
            if *seen <= REPEATS_SHOWN {
                write!(f, "\n  {problem}")?;
            }
        }
        let mut cut = repeats.into_iter().filter(|(_, seen)| *seen > REPEATS_SHOWN);
        cut.try_for_each(|(message, seen)| write!(f, "\n  and {} more: {}", seen - REPEATS_SHOWN, clean(message)))
    }
}

impl std::error::Error for Problems {}

/// Collects what is wrong with one object.
#[derive(Default)]
pub struct Remarks {
    pub file: Arc<str>,
    pub object: String,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl Remarks {
    pub fn error(&mut self, line: usize, field: &str, message: impl Into<String>) {
        if self.errors.len() < super::limits::PROBLEMS {
            self.errors.push(self.problem(line, field, message.into()));
        }
    }

    pub fn warn(&mut self, line: usize, field: &str, message: impl Into<String>) {
        self.warnings.push(self.problem(line, field, message.into()));
    }

    fn problem(&self, line: usize, field: &str, message: String) -> Problem {
        Problem { object: self.object.clone(), field: field.into(), ..Problem::at(&self.file, line, message) }
    }
}

/// "unknown field: did you mean cidrBlock?"
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match nearest(name, known.iter().copied()).or_else(|| sharing_a_word(name, &known)) {
        // `vpc` is nearer to `vpcId`, and more often means `vpcName`.
        Some(nearest) => match nearest.replace("Id", "Name") {
            twin if twin != nearest && known.contains(&twin.as_str()) => {
                format!("unknown {what}: did you mean {twin} (an object's name) or {nearest} (an AWS ID)?")
            }
            _ => format!("unknown {what}: did you mean {nearest}?"),
        },
        None if (1..=MOST_OFFERED).contains(&known.len()) => format!("unknown {what}: use one of {}", known.join(", ")),
        None => format!("unknown {what}"),
    }
}

/// The shortest known name that has `name` in it, or is in it: `cidrBlock` for `cidr`.
fn sharing_a_word<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    // From the start of a word: `ami` is not in `iamInstanceProfile`.
    let is_in = |part: &str, whole: &str| {
        let mut words = whole.char_indices().take(100).filter(|(at, letter)| *at == 0 || letter.is_uppercase());
        part.len() >= 3 && words.any(|(at, _)| whole[at..].to_lowercase().starts_with(&part.to_lowercase()))
    };
    let shares = |known: &&str| is_in(name, known) || is_in(known, name);
    known.iter().copied().filter(shares).min_by_key(|known| known.len())
}

/// The known name that `name` may be a typo of.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let folded = |name: &str| name.chars().take(100).flat_map(char::to_lowercase).collect::<String>();
    let name = folded(name);
    let scored = known.into_iter().map(|known| (strsim::normalized_damerau_levenshtein(&name, &folded(known)), known));
    scored.filter(|(likeness, _)| *likeness >= ALIKE).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, nearest)| nearest)
}

/// The path of a map's member.
pub fn member(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}
