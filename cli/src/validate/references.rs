//! References that lead nowhere, or round in a circle.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kloudformation_protocol::{Key, at_path};

use super::{Findings, Index, Outside, metadata::is_name};
use crate::{
    cluster::{self, Use},
    manifest::{Object, nearest},
};

/// Each search for a typo reads all the names of a kind.
const TYPOS_SOUGHT: usize = 20;

pub fn check(index: &Index, outside: Outside, findings: &mut Findings) {
    let uses = index.iter().map(|(key, object)| (key, cluster::uses(key, &object.value["spec"])));
    let mut uses: BTreeMap<_, _> = uses.collect();
    for (key, uses) in &mut uses {
        let is_no_name = |one: &mut Use| !is_name(&one.target.namespace) || !is_name(&one.target.name);
        for Use { field, .. } in uses.extract_if(.., is_no_name) {
            let references = cluster::shape_of(&key.kind).into_iter().flat_map(|shape| &shape.references);
            let id_field =
                references.filter(|one| one.name_field == field).map(|one| one.id_field).find(|id| !id.is_empty());
            let hint =
                id_field.map(|id_field| format!(": what AWS calls it belongs in spec.{id_field}")).unwrap_or_default();
            findings
                .errors
                .push(index[*key].problem(&format!("spec.{field}"), format!("is not an object's name{hint}")));
        }
    }
    for object in index.values() {
        mistaken_ids(object, findings);
    }
    if outside == Outside::Doubted {
        dangling(index, &uses, findings);
    }
    for circle in circles(&uses) {
        let (first, field) = circle[0];
        let names: Vec<_> = circle.iter().chain(&circle[..1]).map(|(key, _)| first.name_of(key)).collect();
        let message = format!("these would wait for each other: {}", names.join(" → "));
        findings.errors.push(index[first].problem(&format!("spec.{field}"), message));
    }
}

/// EC2's IDs are a prefix, a hyphen and digits. Some fields take several sorts, so the prefix is not checked.
fn mistaken_ids(object: &Object, findings: &mut Findings) {
    for reference in cluster::shape_of(object.kind()).into_iter().flat_map(|shape| &shape.references) {
        let (id_field, name_field) = (reference.id_field, reference.name_field);
        let takes_id = id_field.trim_end_matches('s').ends_with("Id")
            && cluster::shape_of(reference.kind).is_some_and(|target| target.id_prefix.ends_with('-'));
        let mut values = at_path(&object.value["spec"], id_field).into_iter().filter_map(|value| value.as_str());
        if takes_id && values.any(|value| !value.contains('-') || value.contains(['.', '_'])) {
            let message = format!("does not look like an AWS ID: an object's name belongs in spec.{name_field}");
            findings.warnings.push(object.problem(&format!("spec.{id_field}"), message));
        }
    }
}

fn dangling(index: &Index, uses: &BTreeMap<&Key, Vec<Use>>, findings: &mut Findings) {
    let composites: Vec<_> = index.keys().filter(|key| cluster::is_composite(&key.kind)).collect();
    let mut hints: HashMap<&Key, Option<&str>> = HashMap::new();
    for (key, Use { field, target }) in uses.iter().flat_map(|(key, uses)| uses.iter().map(move |one| (*key, one))) {
        if index.contains_key(target) {
            continue;
        }
        let (object, field, name): (&Object, _, _) = (index[key], format!("spec.{field}"), key.name_of(target));
        let is_alike = |other: &&Key| (&other.kind, &other.namespace) == (&target.kind, &target.namespace);
        let others = index.range(Key::new(&target.kind, &target.namespace, "")..).map(|(other, _)| other);
        let mut others = others.take_while(is_alike).map(|other| other.name.as_str()).peekable();
        let may_be_a_child =
            composites.iter().any(|whole| whole.namespace == target.namespace && target.name.starts_with(&whole.name));
        if others.peek().is_none() || may_be_a_child {
            findings.warnings.push(object.problem(&field, format!("{name} is not in these files")));
            continue;
        }
        let is_sought = hints.len() < TYPOS_SOUGHT;
        let hint = hints.entry(target).or_insert_with(|| is_sought.then(|| nearest(&target.name, others)).flatten());
        let hint = hint.map_or(" add it.".into(), |meant| format!(" did you mean {meant}?"));
        let message = format!("{name} is not in these files:{hint} If it is in the cluster, pass --partial");
        findings.errors.push(object.problem(&field, message));
    }
}

/// Each as its objects, with the field that leads on to the next. Circles that share an object count once.
pub(super) fn circles<'a>(uses: &BTreeMap<&'a Key, Vec<Use>>) -> Vec<Vec<(&'a Key, &'static str)>> {
    let (mut circles, mut visited) = (Vec::new(), BTreeSet::new());
    for (start, first) in uses {
        if !visited.insert(*start) {
            continue;
        }
        // The way from `start`: each object, the field that was followed from it, and those still to follow.
        let (mut path, mut places) = (vec![(*start, "", first.iter())], HashMap::from([(*start, 0)]));
        while let Some((key, followed, rest)) = path.last_mut() {
            let Some(Use { field, target }) = rest.next() else {
                places.remove(*key);
                path.pop();
                continue;
            };
            *followed = *field;
            let Some((target, onward)) = uses.get_key_value(target) else { continue };
            if let Some(place) = places.get(target).copied() {
                circles.push(path[place..].iter().map(|(key, field, _)| (*key, *field)).collect());
                for (key, ..) in &path[place..] {
                    places.remove(*key);
                }
            } else if visited.insert(*target) {
                places.insert(*target, path.len());
                path.push((*target, "", onward.iter()));
            }
        }
    }
    circles
}
