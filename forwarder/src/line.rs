//! The objects that wait for a turn. Namespaces take turns, so that a busy one holds up no other.

use std::collections::{BTreeMap, VecDeque};

use kloudformation_protocol::Key;

#[derive(Default)]
pub struct Line {
    namespaces: VecDeque<String>,
    waiting: BTreeMap<String, VecDeque<Key>>,
}

impl Line {
    pub fn join(&mut self, key: Key) {
        let own = self.waiting.entry(key.namespace.clone()).or_default();
        if own.is_empty() {
            self.namespaces.push_back(key.namespace.clone());
        }
        own.push_back(key);
    }

    pub fn serve(&mut self) -> Option<Key> {
        let namespace = self.namespaces.pop_front()?;
        let own = self.waiting.get_mut(&namespace)?;
        let key = own.pop_front();
        if own.is_empty() {
            self.waiting.remove(&namespace);
        } else {
            self.namespaces.push_back(namespace);
        }
        key
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quiet_namespace_does_not_wait_for_a_busy_one() {
        let mut line = Line::default();
        for (namespace, name) in [("busy", "a"), ("busy", "b"), ("busy", "c"), ("quiet", "d")] {
            line.join(Key::new("VPC", namespace, name));
        }
        assert_eq!(std::iter::from_fn(|| line.serve()).map(|key| key.name).collect::<String>(), "adbc");
    }
}
