//! A composite's children in the API server. They get only the labels and annotations that the render names.

use futures::future::try_join_all;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use kloudformation_protocol::{Child, Controls, Key, digest, names};
use kube::{
    Api, ResourceExt,
    api::{DeleteParams, DynamicObject, ListParams, ObjectMeta, PostParams, Preconditions},
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{CONTROLLER, Kubernetes, call};
use crate::{Error, Inheritance, Lineage, Object, Tie};

/// A child's own status writes change its version all the time.
const TRIES: usize = 5;

/// The annotation on a child.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stamp {
    kind: String,
    name: String,
    uid: String,
    rendered: String,
    /// A digest of the spec and of `labels`, as the API server stored them.
    stored: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    labels: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    annotations: Vec<String>,
    member: bool,
    /// The UID, so that a copy from a backup does not count as pruned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pruned: Option<String>,
}

impl Stamp {
    fn of(object: &DynamicObject) -> Option<Self> {
        serde_json::from_str(object.annotations().get(names::CHILD)?).ok()
    }

    fn digest_of(&self, object: &DynamicObject) -> String {
        let labels: Vec<_> = self.labels.iter().map(|label| object.labels().get(label)).collect();
        digest(&(&object.data["spec"], labels))
    }

    fn put_on(&self, object: &mut DynamicObject) {
        object.annotations_mut().insert(names::CHILD.into(), json!(self).to_string());
    }
}

pub fn owner(metadata: &ObjectMeta) -> Option<(Key, String)> {
    let is_ours = |owner: &&OwnerReference| owner.controller == Some(true) && owner.api_version == names::API_VERSION;
    let owner = metadata.owner_references.iter().flatten().find(is_ours)?;
    Some((Key::new(&owner.kind, metadata.namespace.as_ref()?, &owner.name), owner.uid.clone()))
}

pub fn lineage(object: &DynamicObject) -> Lineage {
    let tie = |stamp: Stamp| Tie {
        is_edited: stamp.stored != stamp.digest_of(object),
        is_pruned: stamp.pruned.is_some() && stamp.pruned == object.uid(),
        is_member: stamp.member,
        parent: Key::new(stamp.kind, object.namespace().unwrap_or_default(), stamp.name),
        parent_uid: stamp.uid,
        rendered: stamp.rendered,
    };
    let is_inherited = |name| object.annotations().get(name).is_some_and(|value| value == names::INHERITED);
    let inherited = Inheritance { paused: is_inherited(names::PAUSED), protected: is_inherited(names::PROTECTED) };
    Lineage { owner: owner(&object.metadata), tie: Stamp::of(object).map(tie), inherited }
}

/// Makes `parent` the one owner among our objects.
pub fn hand_to(parent: &Object, metadata: &mut ObjectMeta) {
    let owners = metadata.owner_references.get_or_insert_default();
    owners.retain(|owner| owner.api_version != names::API_VERSION);
    owners.push(OwnerReference {
        api_version: names::API_VERSION.into(),
        kind: parent.key.kind.clone(),
        name: parent.key.name.clone(),
        uid: parent.uid.clone(),
        controller: Some(true),
        block_owner_deletion: Some(true),
    });
    let label = names::parent_label(&parent.key.name);
    metadata.labels.get_or_insert_default().insert(names::PARENT_LABEL.into(), label.into());
}

pub fn of_parent(parent: &Object) -> ListParams {
    ListParams::default().labels(&format!("{}={}", names::PARENT_LABEL, names::parent_label(&parent.key.name)))
}

/// An annotation that the child's owner has set stays as it is.
fn inherit(object: &mut DynamicObject, inherited: Inheritance) {
    let own = Controls::from_annotations(object.annotations());
    let catches =
        [(names::PAUSED, inherited.paused, own.paused), (names::PROTECTED, inherited.protected, own.protected)];
    for (name, is_wanted, is_on) in catches {
        if is_wanted && !is_on {
            object.annotations_mut().insert(name.into(), names::INHERITED.into());
        } else if !is_wanted {
            object.annotations_mut().retain(|key, value| key != name || value != names::INHERITED);
        }
    }
}

fn shape(object: &mut DynamicObject, parent: &Object, child: &Child) {
    let earlier = Stamp::of(object).unwrap_or_default();
    object.labels_mut().retain(|label, _| !earlier.labels.contains(label));
    object.annotations_mut().retain(|annotation, _| !earlier.annotations.contains(annotation));
    object.labels_mut().extend(child.labels.clone());
    object.annotations_mut().extend(child.annotations.clone());
    object.data["spec"] = child.spec.clone();
    hand_to(parent, &mut object.metadata);
    inherit(object, Inheritance { paused: parent.controls.paused, protected: parent.controls.protected });
    let mut stamp = Stamp {
        kind: parent.key.kind.clone(),
        name: parent.key.name.clone(),
        uid: parent.uid.clone(),
        rendered: digest(child),
        labels: child.labels.keys().cloned().chain([names::PARENT_LABEL.into()]).collect(),
        annotations: child.annotations.keys().cloned().collect(),
        member: child.is_member,
        ..Stamp::default()
    };
    stamp.stored = stamp.digest_of(object);
    stamp.put_on(object);
}

pub fn as_forwarder() -> PostParams {
    PostParams { field_manager: Some(CONTROLLER.into()), dry_run: false }
}

impl Kubernetes {
    pub(super) async fn list_children(&self, parent: &Object) -> Result<Vec<Object>, Error> {
        let has_children = self.kind(&parent.key.kind).is_some_and(|kind| kind.reads.children);
        let kinds: Vec<_> = self.kinds.borrow().values().filter(|_| has_children).cloned().collect();
        let lists = kinds.iter().map(async |kind| {
            let api = Api::<DynamicObject>::namespaced_with(self.client.clone(), &parent.key.namespace, &kind.resource);
            match call(api.list(&of_parent(parent))).await {
                // Its CRD has gone.
                Err(Error::Outdated) => Ok(Vec::new()),
                list => Ok(list?.into_iter().map(|found| self.read(&kind.resource.kind, found)).collect()),
            }
        });
        Ok(try_join_all(lists)
            .await?
            .into_iter()
            .flatten()
            .filter(|child: &Object| child.is_owned_by(parent))
            .collect())
    }

    /// Edits the child as it is now, if it is still the same object with the same owner.
    async fn edit_child(&self, known: &Object, edit: impl Fn(&mut DynamicObject)) -> Result<DynamicObject, Error> {
        let (api, name) = (self.api(&known.key)?, &known.key.name);
        for _ in 0..TRIES {
            let mut object = call(api.get(name)).await?;
            if object.uid().as_ref() != Some(&known.uid) || owner(&object.metadata) != known.lineage.owner {
                return Err(Error::Outdated);
            }
            edit(&mut object);
            match call(api.replace(name, &as_forwarder(), &object)).await {
                Err(Error::Outdated) => {}
                result => return result,
            }
        }
        Err(Error::Failed(format!("{} keeps changing", known.key)))
    }

    pub(super) async fn put_child(
        &self,
        parent: &Object,
        child: &Child,
        existing: Option<&Object>,
    ) -> Result<(), Error> {
        let key = child.key(&parent.key);
        let written = if let Some(existing) = existing {
            // A new owner would turn the garbage collector's deletion into a meant one.
            let unless_deleting = |object: &mut DynamicObject| {
                if object.metadata.deletion_timestamp.is_none() {
                    shape(object, parent, child);
                }
            };
            self.edit_child(existing, unless_deleting).await?
        } else {
            let kind = self.kind(&child.kind).ok_or(Error::Outdated)?;
            let mut object = DynamicObject::new(&child.name, &kind.resource).data(json!({}));
            shape(&mut object, parent, child);
            call(self.api(&key)?.create(&as_forwarder(), &object)).await?
        };
        // What admission made of it, by a default or a webhook, is no edit to put back.
        if let Some(mut stamp) = Stamp::of(&written)
            .filter(|stamp| written.metadata.deletion_timestamp.is_none() && stamp.stored != stamp.digest_of(&written))
        {
            stamp.stored = stamp.digest_of(&written);
            self.edit_child(&self.read(&child.kind, written), |object| stamp.put_on(object)).await?;
        }
        Ok(())
    }

    pub(super) async fn put_inheritance(&self, child: &Object, inherited: Inheritance) -> Result<(), Error> {
        self.edit_child(child, |object| inherit(object, inherited)).await.map(drop)
    }

    pub(super) async fn prune_child(&self, child: &Object) -> Result<(), Error> {
        let api = self.api(&child.key)?;
        let only_this = DeleteParams::background()
            .preconditions(Preconditions { uid: Some(child.uid.clone()), resource_version: None });
        // A child that may not be deleted must not bear the mark, which would make any later deletion a meant one.
        if child.controls.protected && !child.is_deleting {
            return Err(Error::Refused(format!("it is to be deleted, and has the annotation {}", names::PROTECTED)));
        }
        let mark = |object: &mut DynamicObject| {
            Stamp { pruned: object.uid(), ..Stamp::of(object).unwrap_or_default() }.put_on(object);
        };
        self.edit_child(child, mark).await?;
        call(api.delete(&child.key.name, &only_this)).await.map(drop)
    }
}
