//! The forwarder's part in a dry run: objects become changes, and a composite's render becomes objects.

use std::collections::{BTreeMap, BTreeSet};

use kloudformation_protocol::{
    Change, Child, Controls, Entries, Input, Key, KeyMaterial, Parent, Sealed, SecretValue, Seen, Want, at_path, digest,
};

use super::{Secrets, Wish, account::Account, surroundings::local_key};
use crate::{Engine, Error, Kind, Shape, record::Record};

pub struct Relay<'a> {
    engine: &'a Engine,
    kinds: &'a BTreeMap<&'a str, &'a dyn Kind>,
    account: &'a Account,
    secrets: &'a dyn Secrets,
    /// By namespace and name, the Secrets that have been read or rendered.
    known_secrets: BTreeMap<(String, String), Result<Entries, String>>,
    changes: BTreeMap<Key, Change>,
    /// The digest of what each child was last sent as.
    sent: BTreeMap<Key, String>,
    /// The real record of each object that has had a part in the run.
    pub before: BTreeMap<Key, Option<Record>>,
    /// By parent, why a child could not be written.
    pub refusals: BTreeMap<Key, String>,
}

fn living(record: Option<&Record>) -> Option<&Input> {
    record?.input.as_ref().filter(|input| input.want == Want::Live)
}

impl<'a> Relay<'a> {
    pub fn new(
        engine: &'a Engine,
        kinds: &'a BTreeMap<&'a str, &'a dyn Kind>,
        account: &'a Account,
        secrets: &'a dyn Secrets,
    ) -> Self {
        let (known_secrets, changes, sent, before, refusals) = Default::default();
        Self { engine, kinds, account, secrets, known_secrets, changes, sent, before, refusals }
    }

    pub fn take_changes(&mut self) -> BTreeMap<Key, Change> {
        std::mem::take(&mut self.changes)
    }

    /// Returns the records as they are now. Those that are new to the run are kept for the summary.
    pub async fn meet(&mut self, keys: &[Key]) -> Result<Vec<Option<Record>>, Error> {
        let records = self.engine.records(keys).await?;
        for (key, record) in keys.iter().zip(&records) {
            if self.kinds.contains_key(key.kind.as_str()) {
                self.before.entry(key.clone()).or_insert_with(|| record.clone());
            }
        }
        Ok(records)
    }

    pub async fn wish(&mut self, wishes: &[Wish]) -> Result<(), Error> {
        let records = self.meet(&wishes.iter().map(|wish| wish.key.clone()).collect::<Vec<_>>()).await?;
        for (wish, record) in wishes.iter().zip(records) {
            let input = Input {
                uid: wish.uid.clone(),
                want: if wish.is_deleted { Want::Delete } else { Want::Live },
                spec: wish.spec.clone(),
                controls: Controls::from_annotations(&wish.annotations),
                parent: living(record.as_ref()).and_then(|input| input.parent.clone()),
                ..Input::default()
            };
            self.send(&wish.key, input, &wish.labels, Seen::from(&wish.status), record.as_ref()).await;
        }
        Ok(())
    }

    /// Writes and prunes the children of the composites among `keys`.
    pub async fn rear(&mut self, keys: &[Key]) -> Result<(), Error> {
        let parents: Vec<_> =
            keys.iter().filter(|key| self.shape(key).is_some_and(|it| it.composite)).cloned().collect();
        for parent in self.engine.records(&parents).await?.into_iter().flatten() {
            let render = parent.work.composition.as_ref().and_then(crate::composite::state::Composition::render);
            let (Some(render), Some(input)) = (render, &parent.input) else { continue };
            if input.want == Want::Orphan || render.is_teardown != (input.want == Want::Delete) {
                continue;
            }
            let (secrets, wanted): (Vec<_>, Vec<_>) = render.children.iter().partition(|child| child.is_secret());
            for Child { name, spec, .. } in secrets {
                let entries = serde_json::from_value(spec.clone()).unwrap_or_default();
                self.known_secrets.insert((parent.key.namespace.clone(), name.clone()), Ok(entries));
            }
            let wanted: BTreeMap<_, _> = wanted.into_iter().map(|child| (child.key(&parent.key), child)).collect();
            let earlier = self.before.get(&parent.key).into_iter().flatten().flat_map(Record::children);
            let keys: Vec<_> =
                parent.children().into_iter().chain(earlier).collect::<BTreeSet<_>>().into_iter().collect();
            for (key, record) in keys.iter().zip(self.meet(&keys).await?) {
                match wanted.get(key) {
                    Some(child) => self.write_child(&parent.key, input, child, record.as_ref()).await,
                    None if render.is_complete => self.prune(&parent.key, input, record.as_ref()),
                    None => {}
                }
            }
        }
        Ok(())
    }

    fn shape(&self, key: &Key) -> Option<&'a Shape> {
        self.kinds.get(key.kind.as_str()).map(|kind| Kind::shape(*kind))
    }

    /// A child's pause and protection are its parent's, unless it had them without its parent.
    fn pass_down(&self, parent: &Key, asked: &Controls, own: &mut Controls) {
        let had = living(self.before.get(parent).and_then(Option::as_ref)).map(|input| input.controls.clone());
        let had = had.unwrap_or_default();
        own.paused = asked.paused || (own.paused && !had.paused);
        own.protected = asked.protected || (own.protected && !had.protected);
    }

    async fn write_child(&mut self, parent: &Key, of_parent: &Input, child: &Child, record: Option<&Record>) {
        let (key, rendered, existing) = (child.key(parent), digest(child), living(record));
        if existing.is_some_and(|input| input.parent.as_ref().is_none_or(|other| other.key != *parent)) {
            let why = format!("{}: an object of that name exists, and is not this one's child", parent.name_of(&key));
            self.refusals.insert(parent.clone(), why);
            return;
        }
        let is_leaving = record.is_some_and(|record| record.want() == Want::Delete && !record.has_ended());
        if is_leaving || (existing.is_some() && self.sent.get(&key) == Some(&rendered)) {
            return;
        }
        let (named, mut controls) = (
            Controls::from_annotations(&child.annotations),
            existing.map(|it| it.controls.clone()).unwrap_or_default(),
        );
        self.pass_down(parent, &of_parent.controls, &mut controls);
        (controls.recreate, controls.refresh) =
            (named.recreate.or(controls.recreate.take()), named.refresh.or(controls.refresh.take()));
        (controls.paused, controls.protected) =
            (controls.paused || named.paused, controls.protected || named.protected);
        let input = Input {
            uid: existing.map_or_else(|| self.engine.host.unique(), |input| input.uid.clone()),
            want: Want::Live,
            spec: child.spec.clone(),
            controls,
            parent: Some(Parent { key: parent.clone(), rendered: rendered.clone() }),
            ..Input::default()
        };
        self.send(&key, input, &child.labels, Seen::default(), record).await;
        self.sent.insert(key, rendered);
    }

    fn prune(&mut self, parent: &Key, of_parent: &Input, record: Option<&Record>) {
        let Some((record, input)) = record.filter(|it| it.parent() == Some(parent)).zip(living(record)) else { return };
        let revives = self.shape(&record.key).is_some_and(|shape| shape.composite);
        let mut input = Input { want: Want::Delete, revives, ..input.clone() };
        self.pass_down(parent, &of_parent.controls, &mut input.controls);
        if of_parent.spec["deletionPolicy"] == "Retain" {
            input.spec["deletionPolicy"] = "Retain".into();
        }
        self.queue(&record.key, input, Seen::default(), Some(record));
    }

    /// Adds what the forwarder reads besides the spec.
    async fn send(
        &mut self,
        key: &Key,
        mut input: Input,
        labels: &BTreeMap<String, String>,
        seen: Seen,
        record: Option<&Record>,
    ) {
        let Some(shape) = self.shape(key) else { return };
        let reads = shape.reads();
        for (field, value) in reads.labels.iter().filter_map(|(label, field)| Some((field, labels.get(label)?))) {
            input.spec.as_object_mut().map(|spec| spec.entry(field).or_insert(value.as_str().into()));
        }
        for usage in reads.secrets {
            let name = at_path(&input.spec, &usage.field).pop().and_then(|name| name.as_str()).unwrap_or_default();
            if !name.is_empty() {
                let value = self.sealed(&key.namespace, name, &usage.entries).await;
                input.secrets.insert(usage.field, value.map_or_else(SecretValue::Unusable, SecretValue::Sealed));
            }
        }
        if let Some(generated) = &shape.generated_key
            && input.spec[&generated.public_field].is_null()
            && input.spec["adopt"].is_null()
            && !seen.adopted
        {
            let held = record.and_then(|record| record.work.holding.as_ref()?.spec.get(&generated.public_field));
            let public = held.and_then(|key| key.as_str()).map(str::to_owned);
            let public = public.unwrap_or_else(|| self.account.unknowns.make(key, "generated key", ""));
            let known = living(record).and_then(|input| input.key_material.clone());
            input.key_material = known.or(Some(KeyMaterial::Public(public)));
        }
        input.revives = shape.composite && input.want == Want::Delete;
        self.queue(key, input, seen, record);
    }

    async fn sealed(&mut self, namespace: &str, name: &str, wanted: &[String]) -> Result<Sealed, String> {
        let secret = (namespace.to_owned(), name.to_owned());
        if !self.known_secrets.contains_key(&secret) {
            self.known_secrets.insert(secret.clone(), self.secrets.entries(namespace, name).await);
        }
        let mut entries = self.known_secrets[&secret].clone()?;
        entries.retain(|entry, _| wanted.contains(entry));
        let sealed = Sealed::new(digest(&entries), &entries, &local_key(), &self.engine.stack.name, namespace);
        let lack = || format!("the Secret {name} has no entry {}", wanted.join(" or "));
        sealed.filter(|_| !entries.is_empty()).ok_or_else(lack)
    }

    fn queue(&mut self, key: &Key, mut input: Input, seen: Seen, record: Option<&Record>) {
        // With a new generation, a read that fails cannot leave the object Ready as if nothing differed.
        input.generation = record.and_then(|record| record.input.as_ref()).map_or(1, |input| input.generation + 1);
        let (cluster, id) = (self.engine.stack.cluster.clone(), self.engine.host.unique());
        let base = record.map(|record| record.head.clone());
        self.changes
            .insert(key.clone(), Change { key: key.clone(), cluster, id, base, input, supersedes: false, seen });
    }
}
