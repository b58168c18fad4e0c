//! Finds the kinds by their CRDs, and turns watches into news.

use std::{collections::BTreeMap, fmt::Debug, time::Duration};

use futures::{
    Stream, StreamExt,
    channel::mpsc::UnboundedSender,
    future::{AbortHandle, abortable},
    stream::{self, FuturesUnordered},
};
use k8s_openapi::{
    api::core::v1::Secret,
    apiextensions_apiserver::pkg::apis::apiextensions::v1::{
        CustomResourceDefinition, CustomResourceDefinitionNames, CustomResourceDefinitionStatus,
    },
};
use kloudformation_protocol::{Key, backoff, names};
use kube::{
    Api, Resource, ResourceExt,
    api::{ApiResource, DynamicObject, GroupVersionKind},
    core::PartialObjectMeta,
    runtime::watcher::{Config, Event, watcher},
};
use serde::{Deserialize, de::DeserializeOwned};

use super::{Kind, Kubernetes, children};
use crate::News;

/// A page is held whole, and one CRD can have 100 KB.
const CRD_PAGE: u32 = 8;

/// After any error the watch starts over with a list. Resumed, it would silently skip changes if etcd was restored.
fn events<K>(api: Api<K>, config: Config) -> impl Stream<Item = Event<K>> + Unpin
where
    K: Resource + Clone + DeserializeOwned + Debug + Send + 'static,
{
    let start = move || watcher(api.clone(), config.clone()).boxed();
    Box::pin(stream::unfold((start(), start), |(mut watch, start)| async move {
        for failures in 0.. {
            match watch.next().await? {
                Ok(event) => return Some((event, (watch, start))),
                Err(error) => tracing::warn!(%error, "a watch starts over"),
            }
            tokio::time::sleep(backoff(Duration::from_secs(1), Duration::from_secs(4), failures, fastrand::f64()))
                .await;
            watch = start();
        }
        None
    }))
}

/// A CRD without its schema, which would take more memory than all else in the forwarder.
type Definition = kube::core::Object<Naming, CustomResourceDefinitionStatus>;

#[derive(Clone, Debug, Deserialize)]
struct Naming {
    group: String,
    names: CustomResourceDefinitionNames,
}

fn is_established(definition: &Definition) -> bool {
    let mut conditions = definition.status.iter().flat_map(|status| &status.conditions).flatten();
    conditions.any(|condition| condition.type_ == "Established" && condition.status == "True")
}

fn kind_of(definition: &Definition) -> Kind {
    let spelling = &definition.spec.names;
    let name = GroupVersionKind::gvk(names::GROUP, names::VERSION, &spelling.kind);
    let generated_key = definition.annotations().get(names::GENERATED_KEY);
    Kind {
        resource: ApiResource::from_gvk_with_plural(&name, &spelling.plural),
        generated_key: generated_key.and_then(|text| serde_json::from_str(text).ok()),
        reads: definition
            .annotations()
            .get(names::READS)
            .and_then(|text| serde_json::from_str(text).ok())
            .unwrap_or_default(),
    }
}

impl Kubernetes {
    pub async fn watch(&self, news: &UnboundedSender<News>) {
        futures::join!(self.watch_kinds(news), self.watch_secrets(news));
    }

    async fn watch_kinds(&self, news: &UnboundedSender<News>) {
        let api =
            Api::<Definition>::all_with(self.client.clone(), &ApiResource::erase::<CustomResourceDefinition>(&()));
        let mut definitions = events(api, Config::default().labels(names::KIND_LABEL).page_size(CRD_PAGE));
        let (mut watches, mut running) = (FuturesUnordered::new(), BTreeMap::<String, AbortHandle>::new());
        let mut unlisted = Vec::new();
        loop {
            let event = tokio::select! {
                Some(_) = watches.next() => continue,
                event = definitions.next() => event,
            };
            let mut gone = Vec::new();
            match event {
                None => return,
                Some(Event::Init) => unlisted = running.keys().cloned().collect(),
                Some(Event::InitDone) => {
                    gone = std::mem::take(&mut unlisted);
                    self.listed_kinds.notify_one();
                }
                Some(Event::Delete(definition)) => gone.push(definition.spec.names.kind),
                Some(Event::Apply(definition) | Event::InitApply(definition)) => {
                    let (kind, name) = (kind_of(&definition), &definition.spec.names.kind);
                    if definition.spec.group == names::GROUP && is_established(&definition) {
                        unlisted.retain(|other| other != name);
                        self.kinds.borrow_mut().insert(name.clone(), kind.clone());
                        running.entry(name.clone()).or_insert_with(|| {
                            let (watch, handle) = abortable(self.watch_objects(kind.resource, news));
                            watches.push(watch);
                            handle
                        });
                    }
                }
            }
            for (kind, watch) in gone.iter().filter_map(|kind| running.remove_entry(kind)) {
                watch.abort();
                news.unbounded_send(News::Listed(kind, Vec::new())).ok();
            }
        }
    }

    async fn watch_objects(&self, resource: ApiResource, news: &UnboundedSender<News>) {
        let mut events = events(Api::<DynamicObject>::all_with(self.client.clone(), &resource), Config::default());
        let (kind, mut listed) = (resource.kind, Vec::new());
        while let Some(event) = events.next().await {
            let item = match event {
                Event::Init => {
                    listed.clear();
                    continue;
                }
                Event::InitApply(found) => {
                    listed.push(self.read(&kind, found));
                    continue;
                }
                Event::InitDone => News::Listed(kind.clone(), std::mem::take(&mut listed)),
                Event::Apply(found) => News::Changed(Box::new(self.read(&kind, found))),
                Event::Delete(found) => {
                    let gone = self.read(&kind, found);
                    self.readers.borrow_mut().retain(|_, readers| !(readers.remove(&gone.key) && readers.is_empty()));
                    News::Gone(gone.key, gone.uid)
                }
            };
            news.unbounded_send(item).ok();
        }
    }

    /// Sees only the metadata of Secrets, and keeps none of it.
    async fn watch_secrets(&self, news: &UnboundedSender<News>) {
        let api = Api::<PartialObjectMeta<Secret>>::all(self.client.clone());
        let mut events = events(api, Config::default());
        while let Some(event) = events.next().await {
            let (Event::Apply(secret) | Event::InitApply(secret) | Event::Delete(secret)) = event else { continue };
            let (namespace, name) = (secret.namespace().unwrap_or_default(), secret.name_any());
            let readers = self.readers.borrow_mut().remove(&(namespace.clone(), name.clone()));
            for key in readers.into_iter().flatten().chain(children::owner(&secret.metadata).map(|(key, _)| key)) {
                news.unbounded_send(News::Touched(key)).ok();
            }
            for (kind, Kind { generated_key, .. }) in self.kinds.borrow().iter() {
                if let Some(owner) = generated_key.as_ref().and_then(|key| name.strip_suffix(&key.secret_suffix)) {
                    news.unbounded_send(News::Touched(Key::new(kind, &namespace, owner))).ok();
                }
            }
        }
    }
}
