//! Shows a wait: a few live lines on a terminal, and plain lines elsewhere.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    time::{Duration, Instant},
};

use console::{Term, measure_text_width, truncate_str};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use kloudformation_protocol::Key;

use super::{Board, Standing};
use crate::terminal::{self, clean};

const LIVE_ROWS: usize = 12;
const WIDEST_LABEL: usize = 56;
/// Most waits end sooner than this, and would only fill a log.
const WORTH_TELLING: Duration = Duration::from_secs(2);
/// The same for a wait in line, which is to be expected.
const LONG_IN_LINE: Duration = Duration::from_secs(30);

pub struct Progress {
    /// Standard error, if standard output is kept for JSON.
    on_stderr: bool,
    live: Option<(ProgressBar, Term)>,
    /// The namespace that goes without saying.
    namespace: Option<String>,
    label_width: usize,
    told: HashMap<Key, Standing>,
    /// With the moment at which each is due.
    untold_waits: HashMap<Key, (Standing, Instant)>,
    /// Where each child of a composite stood when it was last seen.
    children: HashMap<Key, Standing>,
    warned: HashSet<(Key, String)>,
    /// Lines for good, which go above the live ones at the next frame.
    lines: Vec<String>,
}

impl Progress {
    pub fn new<'a>(keys: impl Iterator<Item = &'a Key> + Clone, on_stderr: bool) -> Self {
        let term = if on_stderr { Term::stderr() } else { Term::stdout() };
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::term(term.clone(), 15));
        bar.set_style(ProgressStyle::with_template("{spinner:.cyan} {elapsed} {msg}").expect("a valid template"));
        let namespaces: BTreeSet<_> = keys.clone().map(|key| &key.namespace).filter(|name| !name.is_empty()).collect();
        let mut progress = Self {
            on_stderr,
            live: (!bar.is_hidden()).then_some((bar, term)),
            namespace: namespaces.first().filter(|_| namespaces.len() == 1).map(ToString::to_string),
            label_width: 0,
            told: HashMap::new(),
            untold_waits: HashMap::new(),
            children: HashMap::new(),
            warned: HashSet::new(),
            lines: Vec::new(),
        };
        progress.label_width = keys.map(|key| progress.label(key).len()).max().unwrap_or(0).min(WIDEST_LABEL);
        progress
    }

    pub fn label(&self, key: &Key) -> String {
        if key.namespace.is_empty() || self.namespace.as_ref() == Some(&key.namespace) {
            clean(&format!("{}/{}", key.kind, key.name))
        } else {
            clean(&key.to_string())
        }
    }

    fn row(&self, word: &str, key: &Key, detail: &str) -> String {
        let word = terminal::state(&format!("{word:8}"));
        let word = if self.on_stderr { word.for_stderr() } else { word };
        let detail = clean(detail.strip_prefix("waiting ").unwrap_or(detail));
        let label = if self.children.contains_key(key) { format!("  {}", self.label(key)) } else { self.label(key) };
        format!("{word}  {label:width$}  {detail}", width = self.label_width).trim_end().to_owned()
    }

    pub fn tell(&mut self, word: &str, key: &Key, detail: &str) {
        self.lines.push(self.row(word, key, detail));
    }

    pub fn say(&mut self, line: String) {
        self.lines.push(line);
    }

    /// Takes note of an awaited object that may have changed.
    pub fn update(&mut self, board: &Board, key: &Key) {
        let standing = board.standing(key);
        if self.told.get(key) == Some(&standing) {
            self.untold_waits.remove(key);
        } else if !matches!(standing, Standing::Waiting(_)) {
            self.tell_standing(key, standing);
        } else if self.live.is_none() && self.untold_waits.get(key).is_none_or(|(known, _)| *known != standing) {
            let patience = if board.is_in_line(key) { LONG_IN_LINE } else { WORTH_TELLING };
            self.untold_waits.insert(key.clone(), (standing, Instant::now() + patience));
        }
        for warning in board.status(key).into_iter().flat_map(super::remarks) {
            if self.warned.insert((key.clone(), warning.clone())) {
                self.tell("warning", key, warning);
            }
        }
    }

    /// The same for a child of an awaited composite. Where it stood before the command is no news.
    pub fn update_child(&mut self, board: &Board, key: &Key) {
        let standing = board.standing(key);
        let is_news = match (self.children.insert(key.clone(), standing.clone()), &standing) {
            (_, Standing::Waiting(_)) | (None, _) => false,
            (before, _) => before.as_ref() != Some(&standing),
        };
        self.label_width = self.label_width.max(self.label(key).len() + 2).min(WIDEST_LABEL);
        if is_news {
            self.tell(standing.word(), key, standing.detail());
        }
    }

    fn tell_standing(&mut self, key: &Key, standing: Standing) {
        self.tell(standing.word(), key, standing.detail());
        self.untold_waits.remove(key);
        self.told.insert(key.clone(), standing);
    }

    /// A frame with only a headline, for while requests are being sent.
    pub fn headline(&mut self, text: String) {
        self.flush();
        if let Some((bar, _)) = &self.live {
            bar.set_message(text);
        }
    }

    pub fn draw(&mut self, board: &Board, interruption: Option<&str>) {
        let mut due: Vec<_> = self.untold_waits.extract_if(|_, (_, due)| *due <= Instant::now()).collect();
        due.sort_by(|a, b| a.0.cmp(&b.0));
        for (key, (standing, _)) in due {
            self.tell_standing(&key, standing);
        }
        let Some((_, term)) = &self.live else { return self.flush() };

        let (height, width) = term.size();
        let room = LIVE_ROWS.min(usize::from(height).saturating_sub(3));
        let (total, left) = (board.awaited().len(), board.left());
        let (done, working): (Vec<_>, Vec<_>) = board.children().partition(|(_, is_done)| *is_done);
        let children = match done.len() + working.len() {
            0 => String::new(),
            all => format!(", and {} of {all} children", done.len()),
        };
        let mut frame = vec![format!("{} of {total} done{children}", total - left.len())];
        let working = working.into_iter().map(|(key, _)| key);
        let working = working.filter(|key| !matches!(board.standing(key), Standing::Ready(_)));
        let left: Vec<_> = left.iter().chain(working).collect();
        frame.extend(interruption.map(|why| clean(&format!("the watch is interrupted: {why}"))));
        // What waits for no other object is what the rest are waiting for.
        let has_waits = |key: &&&Key| board.status(key).is_some_and(|status| !status.waiting_for.is_empty());
        for key in left.iter().filter(|key| !has_waits(key)).chain(left.iter().filter(has_waits)).take(room) {
            let standing = board.standing(key);
            frame.push(self.row(standing.word(), key, standing.detail()));
        }
        frame.extend((left.len() > room).then(|| format!("and {} more", left.len() - room)));
        let width = usize::from(width).saturating_sub(1).max(1);
        for line in frame.iter_mut().filter(|line| measure_text_width(line) > width) {
            *line = truncate_str(line, width, "…").into_owned();
        }
        self.headline(frame.join("\n"));
    }

    fn flush(&mut self) {
        if self.lines.is_empty() {
            return;
        }
        let text = std::mem::take(&mut self.lines).join("\n");
        match &self.live {
            Some((bar, _)) => bar.println(text),
            None if self.on_stderr => terminal::note(text),
            None => terminal::say(text),
        }
    }

    /// Prints what is due and removes the live lines.
    pub fn finish(&mut self) {
        if let Some((bar, _)) = self.live.take() {
            bar.finish_and_clear();
        }
        self.flush();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.finish();
    }
}
