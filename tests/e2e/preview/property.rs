//! A plan lists exactly what the apply then does. The kinds and their edits are those of the lifecycle suite.

use std::{collections::BTreeMap, panic::catch_unwind};

use kloudformation_engine::marks;
use serde_json::{Value, json};

use super::{assert_empty_plan, changes, manifest, on};
use crate::{
    harness::{Test, yaml},
    lifecycle::{
        FILES,
        case::Case,
        run::{includes, removal, shape_of},
    },
};

const SEED: u64 = 8;
const RANDOM_TAGS: [&str; 3] = ["a", "b", "c"];

type Leaves = BTreeMap<String, Value>;

/// As a JSON merge patch.
fn merge(value: &mut Value, patch: &Value) {
    let Some(members) = patch.as_object().filter(|_| value.is_object() || value.is_null()) else {
        return *value = patch.clone();
    };
    for (name, member) in members {
        merge(&mut value[name], member);
        value.as_object_mut().unwrap().retain(|_, member| !member.is_null());
    }
}

/// The resource's ID, and each field as the function last read it from the account.
fn in_effect(t: &Test, kind: &str) -> (String, Leaves) {
    let is_it =
        |record: &kloudformation_engine::record::Record| record.key.namespace == t.namespace && record.key.name == "it";
    let mut held = t.records(kind).into_iter().find(is_it).unwrap().work.holding.unwrap();
    held.applied.retain(|field, _| !field.contains(marks::PREFIX));
    // A field that another's write has taken along is null for a while, though the last read showed it as wanted.
    let spec = Value::from(held.spec);
    for (field, value) in held.applied.iter_mut().filter(|(_, value)| value.is_null()) {
        *value = field.splitn(2, '.').fold(&spec, |holder, name| &holder[name]).clone();
    }
    (held.id, held.applied)
}

fn step(t: &Test, case: &Case, spec: &Value) {
    let file = manifest(&json!({format!("{}/it", case.kind): spec}));
    let ((id, before), mut planned) = (in_effect(t, case.kind), Vec::new());
    let resource = (case.read)(t, &id);
    t.assert_no_writes(|| planned = changes(t, &[], &file));
    on(t, &["apply"], &file).exits(0);
    let (new_id, after) = in_effect(t, case.kind);
    assert!(planned.iter().all(|change| change["name"] == "it" && change["obstacle"].is_null()), "{planned:?}");
    assert_eq!(planned.is_empty(), (case.read)(t, &new_id) == resource, "{planned:?} for {spec}");

    let plan = planned.pop().unwrap_or_default();
    let has_tags = shape_of(case).has_tags();
    assert!(!has_tags || (plan["action"] == "replace") == (id != new_id), "{plan}");
    let fields: BTreeMap<_, _> =
        plan["fields"].as_array().into_iter().flatten().map(|one| (one["field"].as_str().unwrap(), one)).collect();
    for (field, change) in fields.iter().filter(|(field, _)| **field != "userData" && plan["action"] != "replace") {
        assert_eq!(change["to"], after.get(*field).cloned().unwrap_or_default(), "{field} in {plan}");
        assert!(before.get(*field).is_none_or(|old| old.is_null() || *old == change["from"]), "{field} in {plan}");
    }
    for (field, old) in before.iter().filter(|(_, old)| !old.is_null()) {
        let is_changed = after.get(field).map_or(field.starts_with("tags."), |new| !new.is_null() && new != old);
        assert!(!is_changed || fields.contains_key(field.as_str()), "{field} changed, and the plan was {plan}");
    }
    assert_empty_plan(t, &file);
}

fn life(case: &Case, random: &mut fastrand::Rng) {
    let (t, object) = (&Test::new(), format!("{}/it", case.kind));
    t.create(case.given);
    (case.prepare)(t);
    let mut spec = yaml(&t.expand(case.spec));
    let file = manifest(&json!({&object: spec}));
    t.assert_no_writes(|| {
        let planned = changes(t, &[], &file);
        assert!(planned.len() == 1 && planned[0]["action"] == "create", "{planned:?}");
    });
    on(t, &["apply"], &file).exits(0);

    // Each edit builds on the one before, so chance chooses only which go together, and the tags.
    let mut patches = Vec::new();
    for edit in &case.edits {
        let patch = yaml(&t.expand(&edit.patch));
        let undoing =
            edit.default.as_ref().map(|default| (removal(&shape_of(case), &patch), random.bool(), Some(default)));
        patches.push((patch, undoing.is_some() || random.bool(), None));
        patches.extend(undoing);
    }
    patches.push((json!({}), true, None));
    for (patch, is_applied, default) in patches {
        merge(&mut spec, &patch);
        // The API server refuses to apply a group of fields as `{}` if it had some.
        let keyed = shape_of(case).keyed;
        spec.as_object_mut().unwrap().retain(|field, value| *value != json!({}) || keyed.contains(&field.as_str()));
        if case.retag.is_some() {
            let tag = |key| random.bool().then(|| json!({"key": key, "value": random.u8(..2).to_string()}));
            let mut of_edits = spec["tags"].as_array().cloned().unwrap_or_default();
            of_edits.retain(|tag| RANDOM_TAGS.iter().all(|key| tag["key"] != *key));
            spec["tags"] = RANDOM_TAGS.into_iter().filter_map(tag).chain(of_edits).collect();
        }
        if is_applied {
            step(t, case, &spec);
        }
        if let Some(default) = default.filter(|_| is_applied) {
            let (mut expected, found) = (yaml(&t.expand(default)), (case.read)(t, &t.get(&object).id()).unwrap());
            // The lifecycle suite's count includes its tampering and the repair.
            expected.as_object_mut().unwrap().remove("versions");
            assert!(includes(&found, &expected), "{expected} is not in {found}");
        }
    }
    let (file, id) = (manifest(&json!({&object: spec})), t.get(&object).id());
    t.assert_no_writes(|| {
        let planned = changes(t, &["--delete"], &file);
        assert!(planned.len() == 1 && planned[0]["action"] == "delete", "{planned:?}");
    });
    t.remove(&[&object]);
    assert_eq!((case.read)(t, &id), None);
}

/// Goes on after a kind has failed, since a run is long.
fn check(is_chosen: impl Fn(usize, &Case) -> bool) {
    let mut failed = Vec::new();
    for (index, make) in FILES.concat().into_iter().enumerate().filter(|(index, make)| is_chosen(*index, &make())) {
        let passed = catch_unwind(|| life(&make(), &mut fastrand::Rng::with_seed(SEED + index as u64))).is_ok();
        println!("{}: {}", make().kind, if passed { "as planned" } else { "FAILED" });
        failed.extend((!passed).then(|| make().kind));
    }
    assert!(failed.is_empty(), "{failed:?}");
}

/// `KLOUD_E2E_KINDS` narrows a run to some kinds, with commas between.
fn is_asked_for(case: &Case) -> bool {
    std::env::var("KLOUD_E2E_KINDS").ok().is_none_or(|kinds| kinds.split(',').any(|kind| kind == case.kind))
}

#[test]
fn a_plan_is_what_the_apply_does_for_a_role() {
    check(|_, case| case.kind == "Role");
}

#[test]
#[ignore = "half of all kinds"]
fn a_plan_is_what_the_apply_does_for_the_even_kinds() {
    check(|index, case| index % 2 == 0 && is_asked_for(case));
}

#[test]
#[ignore = "half of all kinds"]
fn a_plan_is_what_the_apply_does_for_the_odd_kinds() {
    check(|index, case| index % 2 == 1 && is_asked_for(case));
}
