//! Takes one case through its life.

use std::cell::OnceCell;

use kloudformation_engine::{Shape, marks};
use kloudformation_lambda::registry;
use kloudformation_protocol::{condition::DRIFTED, names};
use serde_json::{Value, json};

use super::case::{Act, Case, Edit, Tampering};
use crate::harness::{Object, Test, eventually, yaml};

pub struct Life<'a> {
    pub t: Test,
    case: &'a Case,
    shape: Shape,
    object: String,
    /// The resource that no longer goes with its object.
    retained: OnceCell<String>,
}

pub fn shape_of(case: &Case) -> Shape {
    (registry::find(case.kind).expect(case.kind).shape)()
}

pub fn run(case: &Case) {
    Life::of(Test::new(), case).live();
}

impl<'a> Life<'a> {
    pub fn of(t: Test, case: &'a Case) -> Self {
        Self { t, case, shape: shape_of(case), object: format!("{}/it", case.kind), retained: OnceCell::new() }
    }

    pub fn live(&self) {
        self.t.create(self.case.given);
        (self.case.prepare)(&self.t);

        self.create();
        self.rest();
        let tags = self.case.retag.map(|retag| {
            Edit::new("tags: [{key: team, value: ours}, {key: flag}]", retag)
                .seen("tags: {team: ours, flag: '', first: null}")
                .returns_to("tags: {team: null, flag: null}")
        });
        for edit in tags.iter().chain(&self.case.edits).filter(|edit| self.t.has_sandbox() || !edit.needs_emulator) {
            self.edit(edit);
        }
        self.rest();
        self.lose();
        self.delete();

        self.create();
        let id = self.retain();
        self.observe(&id);
        self.adopt(&id);
    }

    /// Removes the object and its resource, wherever `live` has stopped.
    pub fn end(&self) {
        if self.t.find(&self.object).is_some() {
            self.t.remove(&[&self.object]);
        }
        if let Some(id) = self.retained.get().filter(|id| self.read(id).is_some()) {
            (self.case.destroy)(&self.t, id);
            self.assert_account(id, "nothing", Option::is_none);
        }
    }

    /// Only a sandbox can tell what is written meanwhile.
    #[track_caller]
    fn writing_only<T>(&self, is_allowed: fn(&str) -> bool, work: impl FnOnce() -> T) {
        if !self.t.has_sandbox() {
            return drop(work());
        }
        let writes = self.t.writes_during(work);
        assert!(writes.iter().all(|action| is_allowed(action)), "writes to the account: {writes:?}");
    }

    #[track_caller]
    fn without_writes<T>(&self, work: impl FnOnce() -> T) {
        self.writing_only(|_| false, work);
    }

    /// Applies the case's spec with `extra` in it.
    fn apply(&self, extra: &Value) -> Object {
        let mut spec = yaml(&self.t.expand(self.case.spec));
        spec.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
        self.t.apply(&json!({&self.object: spec}).to_string());
        self.t.ready(&self.object)
    }

    fn id(&self) -> String {
        self.t.get(&self.object).id()
    }

    fn read(&self, id: &str) -> Option<Value> {
        (self.case.read)(&self.t, id)
    }

    /// A sandbox shows a change at once, and AWS in the end.
    #[track_caller]
    fn assert_account(&self, id: &str, expected: &str, holds: impl Fn(&Option<Value>) -> bool) {
        let found = self.read(id);
        if !holds(&found) {
            let mismatch = format!("{expected}\nin the account, which has {}", json!(found));
            assert!(!self.t.has_sandbox(), "expected {mismatch}");
            eventually(&mismatch, || holds(&self.read(id)).then_some(()));
        }
    }

    #[track_caller]
    fn assert_account_has(&self, expected: &str) {
        let expected = yaml(&self.t.expand(expected));
        let holds = |found: &Option<Value>| found.as_ref().is_some_and(|found| includes(found, &expected));
        self.assert_account(&self.id(), &expected.to_string(), holds);
    }

    #[track_caller]
    fn assert_marked(&self, id: &str, is_marked: bool) {
        let has_marks = |found: &Value| {
            found["tags"].as_object().into_iter().flatten().any(|(key, _)| key.starts_with(marks::PREFIX))
        };
        let wanted = is_marked && self.shape.has_tags();
        let expected = format!("the resource {} our tags", if wanted { "with" } else { "without" });
        self.assert_account(id, &expected, |found| found.as_ref().map(has_marks) == Some(wanted));
    }

    fn create(&self) {
        println!("create");
        let has_tags = self.shape.has_tags();
        let object =
            self.apply(&if has_tags { json!({"tags": [{"key": "first", "value": "a b"}]}) } else { json!({}) });
        self.assert_account_has(self.case.created);
        self.assert_marked(&object.id(), true);
        if has_tags {
            self.assert_account_has("tags: {first: a b}");
        }
    }

    fn rest(&self) {
        println!("rest");
        self.without_writes(|| {
            let before = self.t.reconcile(&self.object);
            assert!(before.is("Ready") && !before.is(DRIFTED), "{before}");
            self.t.sweep_kind(self.case.kind);
            assert_eq!(self.t.get(&self.object).raw, before.raw, "a sweep wrote to the object");
        });
    }

    fn edit(&self, edit: &Edit) {
        println!("edit {}", edit.patch);
        let mut patch = yaml(&self.t.expand(&edit.patch));
        let set = set_fields(&self.shape, &patch);
        // Edits go through under Report too, and no other test's sweep can then repair too early.
        patch["driftPolicy"] = "Report".into();
        self.t.patch(&self.object, &patch.to_string());
        let edited = self.t.ready(&self.object);
        assert!(!edited.is(DRIFTED), "an edit is no drift: {edited}");
        self.assert_account_has(&edit.seen);
        match edit.tampering {
            Tampering::By(tamper) => self.drift(tamper, &set, &edit.seen),
            Tampering::Irreversible => self.t.patch(&self.object, "driftPolicy: null"),
        }
        if let Some(default) = &edit.default {
            self.t.patch(&self.object, &removal(&self.shape, &patch).to_string());
            self.t.ready(&self.object);
            self.assert_account_has(default);
        }
    }

    fn drift(&self, tamper: Act, fields: &[String], wanted: &str) {
        tamper(&self.t, &self.id());
        self.without_writes(|| {
            self.t.sweep_kind(self.case.kind);
            self.t.until(&self.object, &format!("Drifted in {fields:?}"), |it| {
                let is_reported = |field: &String| it.status.drift.iter().any(|drift| drift.field.starts_with(field));
                it.is(DRIFTED) && fields.iter().all(is_reported)
            })
        });
        self.t.patch(&self.object, "driftPolicy: null");
        self.t.until(&self.object, "repaired", |it| it.is("Ready") && !it.is(DRIFTED));
        self.assert_account_has(wanted);
    }

    fn lose(&self) {
        println!("lose");
        let before = self.t.ready(&self.object);
        let destroy = || (self.case.destroy)(&self.t, &before.id());
        if self.shape.stateful {
            destroy();
            self.without_writes(|| {
                self.t.sweep_kind(self.case.kind);
                self.t.reason(&self.object, "Lost").assert_says(&[&before.id(), names::RECREATE]);
            });
            self.t.annotate(&self.object, names::RECREATE, Some("1"));
        } else {
            destroy();
            self.t.sweep_kind(self.case.kind);
        }
        let after =
            self.t.until(&self.object, "made anew", |it| it.is("Ready") && it.status.repairs > before.status.repairs);
        self.assert_marked(&after.id(), true);
    }

    fn delete(&self) {
        println!("delete");
        let id = self.id();
        self.t.remove(&[&self.object]);
        self.assert_account(&id, "nothing", Option::is_none);
    }

    fn retain(&self) -> String {
        println!("retain");
        let id = self.retained.get_or_init(|| self.id()).clone();
        self.t.patch(&self.object, "deletionPolicy: Retain");
        self.t.remove(&[&self.object]);
        self.assert_marked(&id, false);
        id
    }

    fn observe(&self, id: &str) {
        println!("observe");
        self.without_writes(|| {
            assert_eq!(self.apply(&json!({"adopt": id, "observeOnly": true})).id(), id);
            self.t.remove(&[&self.object]);
        });
        self.assert_marked(id, false);
    }

    fn adopt(&self, id: &str) {
        println!("adopt");
        let adopt = || {
            self.writing_only(
                |action| action.contains("Tag"),
                || {
                    let object = self.apply(&json!({"adopt": id}));
                    assert!(object.status.adopted && object.id() == id, "{object}");
                },
            );
            self.assert_marked(id, true);
        };
        adopt();
        // What was adopted stays, unless the object says otherwise.
        self.t.remove(&[&self.object]);
        self.assert_marked(id, false);
        adopt();
        self.assert_account_has(self.case.created);
        self.t.patch(&self.object, "deletionPolicy: Delete");
        self.delete();
    }
}

pub fn includes(found: &Value, expected: &Value) -> bool {
    match expected {
        Value::Object(members) => members.iter().all(|(key, member)| includes(&found[key], member)),
        _ => found == expected,
    }
}

/// The state in AWS that a patch sets, by the names that drift has: an ID field for a reference, `a.b` for a nested one.
pub fn set_fields(shape: &Shape, patch: &Value) -> Vec<String> {
    let mut fields = Vec::new();
    for (name, value) in patch.as_object().unwrap() {
        let reference = shape.references.iter().find(|reference| reference.name_field == name);
        match value {
            Value::Null => {}
            _ if shape.options.contains(&name.as_str()) => {}
            Value::Object(members) if shape.keyed.contains(&name.as_str()) || !members.contains_key("Statement") => {
                let set = members.iter().filter(|(_, value)| !value.is_null());
                fields.extend(set.map(|(member, _)| format!("{name}.{member}")));
            }
            _ => fields.push(reference.map_or(name.as_str(), |reference| reference.id_field).to_owned()),
        }
    }
    fields
}

/// The patch that removes what `patch` sets, options aside.
pub fn removal(shape: &Shape, patch: &Value) -> Value {
    let fields = patch.as_object().unwrap().iter().filter(|(name, _)| !shape.options.contains(&name.as_str()));
    let nulls = |value: &Value| value.as_object().map(|members| members.keys().map(|key| (key, ())).collect::<Value>());
    fields.map(|(name, value)| (name, nulls(value))).collect()
}
