//! The cluster, through its API server.

mod children;
mod keys;
mod secrets;
mod watch;

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use async_trait::async_trait;
use k8s_openapi::{
    api::{
        core::v1::{Namespace, ObjectReference},
        events::v1::Event,
    },
    apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition,
    apimachinery::pkg::apis::meta::v1::MicroTime,
    jiff::Timestamp,
};
use kloudformation_protocol::{Child, Controls, Ending, GeneratedKey, Key, KeyMaterial, Pool, Reads, Status, names};
use kube::{
    Api, Client, ResourceExt,
    api::{ApiResource, DynamicObject, ObjectMeta, Patch, PatchParams, PostParams},
    core::PartialObjectMeta,
};
use serde_json::json;
use tokio::sync::Notify;

use crate::{Cluster, Error, Inheritance, Note, Object, ReadSecret};

const CONTROLLER: &str = "kloudformation.dev/forwarder";
/// The API server's limit, in bytes.
const LONGEST_NOTE: usize = 1024;
const CALL_TIMEOUT: Duration = Duration::from_secs(20);

/// What a CRD says of its kind.
#[derive(Clone)]
struct Kind {
    resource: ApiResource,
    generated_key: Option<GeneratedKey>,
    reads: Reads,
}

pub struct Kubernetes {
    client: Client,
    /// A kind stays here after its CRD has gone.
    kinds: RefCell<BTreeMap<String, Kind>>,
    listed_kinds: Notify,
    /// By a Secret's namespace and name, the objects that have read it since it last changed.
    readers: RefCell<BTreeMap<(String, String), BTreeSet<Key>>>,
    /// By a CRD's name. Every deletion asks whether it is ending, and the API server decodes it whole each time.
    endings: Pool<String, (), bool, Error>,
}

impl Kubernetes {
    pub fn new(client: Client) -> Self {
        let (kinds, listed_kinds, readers, endings) = Default::default();
        Self { client, kinds, listed_kinds, readers, endings }
    }

    pub async fn kinds_are_known(&self) {
        self.listed_kinds.notified().await;
    }

    fn kind(&self, name: &str) -> Option<Kind> {
        self.kinds.borrow().get(name).cloned()
    }

    fn api(&self, key: &Key) -> Result<Api<DynamicObject>, Error> {
        let kind = self.kind(&key.kind).ok_or(Error::Outdated)?;
        Ok(Api::namespaced_with(self.client.clone(), &key.namespace, &kind.resource))
    }

    fn keys<'a>(&self, object: &'a Object) -> Option<keys::Keys<'a>> {
        keys::Keys::of(object, self.kind(&object.key.kind)?.generated_key?, &self.client)
    }
}

/// A call that hangs would keep its object from ever getting another turn.
async fn call<T>(request: impl Future<Output = kube::Result<T>>) -> Result<T, Error> {
    match tokio::time::timeout(CALL_TIMEOUT, request).await {
        Ok(Ok(reply)) => Ok(reply),
        Ok(Err(kube::Error::Api(status))) if [404, 409].contains(&status.code) => Err(Error::Outdated),
        Ok(Err(kube::Error::Api(status))) if [400, 403, 422].contains(&status.code) => {
            Err(Error::Refused(status.message))
        }
        Ok(Err(error)) => Err(Error::Failed(error.to_string())),
        Err(_) => Err(Error::Failed("the API server did not answer".into())),
    }
}

impl Kubernetes {
    fn read(&self, kind: &str, mut found: DynamicObject) -> Object {
        let (lineage, mut spec) = (children::lineage(&found), found.data["spec"].take());
        if let (Some(kind), Some(fields)) = (self.kinds.borrow().get(kind), spec.as_object_mut()) {
            let labels =
                kind.reads.labels.iter().filter_map(|(label, field)| Some((field, found.labels().get(label)?)));
            for (field, value) in labels {
                fields.entry(field).or_insert(value.as_str().into());
            }
        }
        Object {
            key: Key::new(kind, found.namespace().unwrap_or_default(), found.name_any()),
            uid: found.uid().unwrap_or_default(),
            generation: found.metadata.generation.unwrap_or_default(),
            version: found.resource_version().and_then(|version| version.parse().ok()).unwrap_or_default(),
            controls: Controls::from_annotations(found.annotations()),
            is_deleting: found.metadata.deletion_timestamp.is_some(),
            finalizers: found.finalizers().to_vec(),
            status: serde_json::from_value(found.data["status"].take()).unwrap_or_default(),
            spec,
            lineage,
        }
    }
}

#[async_trait(?Send)]
impl Cluster for Kubernetes {
    async fn get(&self, key: &Key) -> Result<Option<Object>, Error> {
        let Ok(api) = self.api(key) else { return Ok(None) };
        Ok(call(api.get_opt(&key.name)).await?.map(|found| self.read(&key.kind, found)))
    }

    async fn write_finalizers(&self, object: &Object, finalizers: Vec<String>) -> Result<Object, Error> {
        let metadata =
            json!({"uid": object.uid, "resourceVersion": object.version.to_string(), "finalizers": finalizers});
        let (key, patch) = (&object.key, Patch::Merge(json!({"metadata": metadata})));
        let parameters = PatchParams { field_manager: Some(CONTROLLER.into()), ..PatchParams::default() };
        Ok(self.read(&key.kind, call(self.api(key)?.patch(&key.name, &parameters, &patch)).await?))
    }

    async fn write_status(&self, object: &Object, status: &Status) -> Result<Object, Error> {
        let key = &object.key;
        let kind = self.kind(&key.kind).ok_or(Error::Outdated)?;
        let mut next = DynamicObject::new(&key.name, &kind.resource).data(json!({"status": status}));
        next.metadata.uid = Some(object.uid.clone());
        next.metadata.resource_version = Some(object.version.to_string());
        let parameters = PostParams { field_manager: Some(CONTROLLER.into()), dry_run: false };
        Ok(self.read(&key.kind, call(self.api(key)?.replace_status(&key.name, &parameters, &next)).await?))
    }

    async fn is_kind_ending(&self, kind: &str) -> Result<bool, Error> {
        let Some(kind) = self.kind(kind) else { return Ok(true) };
        let definitions = Api::<PartialObjectMeta<CustomResourceDefinition>>::all(self.client.clone());
        let name = format!("{}.{}", kind.resource.plural, names::GROUP);
        let read = async |askers: Vec<()>| {
            let found = call(definitions.get_opt(&name)).await?;
            Ok(vec![found.is_none_or(|definition| definition.metadata.deletion_timestamp.is_some()); askers.len()])
        };
        self.endings.ask(name.clone(), (), read).await
    }

    async fn key_material(&self, object: &Object) -> Result<Option<KeyMaterial>, Error> {
        let Some(keys) = self.keys(object) else { return Ok(None) };
        keys.public_half().await.map(Some)
    }

    async fn release_key(&self, object: &Object, ending: Ending) -> Result<(), Error> {
        let Some(keys) = self.keys(object) else { return Ok(()) };
        keys.release(ending).await
    }

    async fn is_namespace_ending(&self, namespace: &str) -> Result<bool, Error> {
        let found = call(Api::<Namespace>::all(self.client.clone()).get_opt(namespace)).await?;
        Ok(found.is_some_and(|namespace| namespace.metadata.deletion_timestamp.is_some()))
    }

    async fn secrets(&self, object: &Object) -> Result<Vec<ReadSecret>, Error> {
        self.read_secrets(object).await
    }

    async fn children(&self, parent: &Object) -> Result<Vec<Object>, Error> {
        self.list_children(parent).await
    }

    async fn write_child(&self, parent: &Object, child: &Child, existing: Option<&Object>) -> Result<(), Error> {
        self.put_child(parent, child, existing).await
    }

    async fn write_inheritance(&self, child: &Object, inherited: Inheritance) -> Result<(), Error> {
        self.put_inheritance(child, inherited).await
    }

    async fn prune(&self, child: &Object) -> Result<(), Error> {
        self.prune_child(child).await
    }

    async fn write_secrets(&self, parent: &Object, secrets: &[&Child], prunes: bool) -> Result<(), Error> {
        self.put_secrets(parent, secrets, prunes).await
    }

    async fn note(&self, object: &Object, Note { is_warning, reason, mut message }: Note) {
        let Key { kind, namespace, name } = object.key.clone();
        message.truncate(message.floor_char_boundary(LONGEST_NOTE));
        let api = Api::namespaced(self.client.clone(), &namespace);
        let event = Event {
            metadata: ObjectMeta { generate_name: Some(format!("{}-", kind.to_lowercase())), ..ObjectMeta::default() },
            regarding: Some(ObjectReference {
                api_version: Some(names::API_VERSION.into()),
                kind: Some(kind),
                namespace: Some(namespace),
                name: Some(name),
                uid: Some(object.uid.clone()),
                ..ObjectReference::default()
            }),
            type_: Some(if is_warning { "Warning" } else { "Normal" }.into()),
            reason: Some(reason),
            note: Some(message),
            action: Some("Reconcile".into()),
            event_time: Some(MicroTime(Timestamp::now())),
            reporting_controller: Some(CONTROLLER.into()),
            reporting_instance: Some("forwarder".into()),
            ..Event::default()
        };
        // A namespace that is being deleted takes no Events.
        if let Err(error) = call(api.create(&PostParams::default(), &event)).await {
            tracing::debug!(object = %object.key, %error, "an Event was not recorded");
        }
    }
}
