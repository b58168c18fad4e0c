//! From what was read to objects that adopt it and change nothing. No I/O.
//!
//! An adopted resource keeps whatever its spec leaves out, so any field may be dropped.

use std::collections::BTreeMap;

use anyhow::Result;
use kloudformation_engine::{Shape, marks};
use kloudformation_protocol::names;
use serde_json::{Value, json};

use super::{
    groups::CLUSTER_TAG,
    haul::{Fields, LeftOut, Thing, texts},
    naming,
};
use crate::{
    change::depth,
    cluster::SHAPES,
    convert,
    manifest::{Manifests, Problem},
    validate::{self, Outside},
};

/// By kind and by ID or output, the name of the object.
type Names = BTreeMap<(&'static str, String), String>;

fn is_blank(value: &Value) -> bool {
    *value == "" || *value == -1 || *value == json!([]) || *value == json!({})
}

/// The fields that are worth declaring.
fn trimmed(Thing { shape, found }: &Thing, left_out: &mut LeftOut) -> Fields {
    let mut spec = found.spec.clone();
    if let Some(Value::Object(tags)) = spec.get_mut("autoScalingGroupTags") {
        let cluster = found.id.split('/').next().unwrap_or_default();
        let autoscaler = |end: &str| format!("k8s.io/cluster-autoscaler/{end}");
        let of_eks = [format!("{CLUSTER_TAG}{cluster}"), autoscaler(cluster), autoscaler("enabled")];
        tags.retain(|key, _| !of_eks.contains(key));
    }
    let says_nothing = |path: &str, value: &Value| is_blank(value) || shape.resets.get(path) == Some(value);
    for (field, members) in spec.iter_mut().filter(|(field, _)| !shape.keyed.contains(&field.as_str())) {
        members.as_object_mut().into_iter().for_each(|members| {
            members.retain(|member, value| !says_nothing(&format!("{field}.{member}"), value));
        });
    }
    spec.retain(|field, value| {
        !says_nothing(field, value) && ![&shape.options, &shape.yielding].iter().any(|list| list.contains(&&**field))
    });
    // AWS shows some things in two ways, of which a spec may give one.
    for choice in &shape.choices {
        let given: Vec<_> = choice.fields.iter().filter(|field| spec.contains_key(**field)).collect();
        given.into_iter().skip(1).for_each(|field| drop(spec.remove(*field)));
    }
    let unsaid = [
        ("userData", "it may hold secrets"),
        (shape.boundary_field.unwrap_or_default(), "the namespace's grant decides which a spec may name"),
    ];
    for (field, why) in unsaid {
        if spec.remove(field).is_some() {
            // A repair would make a lost one anew without the field. What has state waits for its owner in any case.
            let policy = if shape.stateful { "" } else { ", and driftPolicy is Report until you add it" };
            spec.extend((!shape.stateful).then(|| ("driftPolicy".into(), "Report".into())));
            left_out.insert((format!("{field} of {}", found.id), format!("{why}. It stays as it is{policy}")));
        }
    }
    // A pinned release would stand in the way of the next upgrade, and a custom image takes no version.
    spec.remove("releaseVersion");
    if spec.get("amiType").is_some_and(|sort| sort == "CUSTOM") {
        spec.remove("version");
    }
    spec
}

fn refer_by_name(shape: &Shape, spec: &mut Fields, names: &Names) {
    // Of two name fields for one list, the later is the list.
    for reference in shape.references.iter().rev() {
        let Some(value) = spec.get(reference.id_field).cloned() else { continue };
        let name_of = |id: &str| names.get(&(reference.kind, id.to_owned()));
        let named: Vec<_> = texts(Some(&value)).filter_map(name_of).collect();
        let others: Vec<_> = texts(Some(&value)).filter(|id| name_of(id).is_none()).collect();
        let Some(first) = named.first() else { continue };
        spec.insert(reference.name_field.into(), if value.is_array() { json!(named) } else { json!(first) });
        match others[..] {
            [] => spec.remove(reference.id_field),
            _ => spec.insert(reference.id_field.into(), json!(others)),
        };
    }
}

fn object(Thing { shape, found }: &Thing, name: &str, mut spec: Fields, region: &str, observes: bool) -> Value {
    let is_regional = |kind: &str| SHAPES.iter().any(|shape| shape.kind == kind && !shape.global);
    let inherits = shape.references.iter().any(|one| spec.contains_key(one.name_field) && is_regional(one.kind));
    if !shape.global && !inherits {
        spec.insert("region".into(), region.into());
    }
    let own = found.tags.iter().filter(|(key, _)| !key.starts_with("aws:") && !key.starts_with(marks::PREFIX));
    let tags: Vec<_> = own.map(|(key, value)| json!({"key": key, "value": value})).collect();
    spec.extend((!tags.is_empty()).then(|| ("tags".into(), tags.into())));
    spec.insert("adopt".into(), found.id.as_str().into());
    spec.extend([if observes {
        ("observeOnly".into(), true.into())
    } else {
        ("deletionPolicy".into(), "Retain".into())
    }]);
    json!({"apiVersion": names::API_VERSION, "kind": shape.kind, "metadata": {"name": name}, "spec": spec})
}

/// Takes out each field that admission would refuse, since AWS holds more than a spec may ask for. An object that is
/// refused even so goes as a whole.
fn make_valid(objects: &mut Vec<Value>, left_out: &mut LeftOut) -> Result<()> {
    loop {
        let text = serde_json::to_vec(&convert::list(objects))?;
        let Manifests { objects: read, mut errors, .. } = Manifests::parse_despite_errors("import", &text);
        errors.extend(validate::check(&read, None, Outside::Trusted).errors);
        let mut by_object: BTreeMap<_, _> = errors.into_iter().map(|one| (one.object.clone(), one)).collect();
        let mut has_changed = false;
        objects.retain_mut(|object| {
            let [kind, name, id] = [&object["kind"], &object["metadata"]["name"], &object["spec"]["adopt"]]
                .map(|text| text.as_str().unwrap_or_default().to_owned());
            let Some(Problem { field, message, .. }) = by_object.remove(&format!("{kind}/{name}")) else { return true };
            let top = field.split(['.', '[']).nth(1).filter(|top| *top != "adopt").unwrap_or_default();
            let is_mended = object["spec"].as_object_mut().is_some_and(|spec| spec.remove(top).is_some());
            let what = if is_mended { format!("{top} of {id}") } else { format!("{kind} {id}") };
            left_out.insert((what, format!("no spec can say it ({field}: {message})")));
            has_changed = true;
            is_mended
        });
        if !has_changed {
            return Ok(());
        }
    }
}

/// What others refer to comes first. `things` are in the order of their IDs.
pub fn objects(things: &[Thing], region: &str, observes: bool, left_out: &mut LeftOut) -> Result<Vec<Value>> {
    let mut shapes: Vec<_> = SHAPES.iter().collect();
    shapes.sort_by_cached_key(|shape| depth(shape, SHAPES.len()));
    let taken_outputs: Vec<_> =
        SHAPES.iter().flat_map(|shape| &shape.references).filter_map(|one| one.output).collect();
    let (mut names, mut objects) = (Names::new(), Vec::new());
    for shape in shapes {
        let mut drafts = Vec::new();
        for thing in things.iter().filter(|thing| thing.shape.kind == shape.kind) {
            let mut spec = trimmed(thing, left_out);
            refer_by_name(shape, &mut spec, &names);
            drafts.push((thing, spec));
        }
        let mut named: Vec<_> = naming::of(&drafts).into_iter().zip(drafts).collect();
        named.sort_by(|a, b| a.0.cmp(&b.0));
        for (name, (thing, spec)) in named {
            let outputs = taken_outputs.iter().filter_map(|output| thing.found.outputs.get(*output));
            names.extend(outputs.chain([&thing.found.id]).map(|id| ((shape.kind, id.clone()), name.clone())));
            objects.push(object(thing, &name, spec, region, observes));
        }
    }
    make_valid(&mut objects, left_out)?;
    Ok(objects)
}
