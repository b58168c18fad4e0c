//! The cluster's half of an installation: the chart's objects, applied so that Helm can take them over.

use anyhow::{Context, Result, bail, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use k8s_openapi::api::{
    apps::v1::Deployment,
    core::v1::{ConfigMap, Secret},
};
use kloudformation_protocol::names::SYSTEM_NAMESPACE;
use kube::{
    Api, Client,
    api::{ApiResource, DeleteParams, DynamicObject, GroupVersionKind, ListParams, Patch, PatchParams, TypeMeta},
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{cannot, formation::Deployed};
use crate::{
    cluster::{self, ClusterOptions},
    generate::chart::{self, NAME, Values},
    orphans::namespace_uid,
    stack::Caller,
};

/// Helm's own, so that its first upgrade meets no conflict and removes the fields that the chart has dropped.
const FIELD_MANAGER: &str = "helm";
const GITOPS_MANAGERS: [&str; 2] = ["argocd-controller", "kustomize-controller"];
const MEMO: &str = "kloudformation-install";
const APPLIES_AT_ONCE: usize = 4;

pub struct Release {
    pub client: Client,
    /// The cluster's.
    pub id: String,
}

/// What the last `kloud install` was told, kept in a ConfigMap for the next.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memo {
    pub stack: String,
    /// The stack's account and region.
    pub home: String,
    pub image: String,
    pub values: Map<String, Value>,
}

impl Release {
    pub async fn connect(options: &ClusterOptions) -> Result<Self> {
        let client = options.connect().await?;
        Ok(Self { id: namespace_uid(&client, "kube-system").await?.unwrap_or_default(), client })
    }

    pub fn require_served_by(&self, stack: &Deployed) -> Result<()> {
        let served = stack.parameter("ClusterId");
        ensure!(served == self.id, "the stack serves the cluster {served}, and this is {}", self.id);
        Ok(())
    }

    /// Fails if the cluster's forwarder is another stack's.
    pub async fn memo(&self, caller: &Caller, stack: &str) -> Result<Memo> {
        let found = Api::<ConfigMap>::namespaced(self.client.clone(), SYSTEM_NAMESPACE).get_opt(MEMO).await;
        let text =
            found.map_err(cannot(format!("read the ConfigMap {MEMO}")))?.and_then(|map| map.data?.remove("json"));
        let Some(text) = text else { return Ok(Memo::default()) };
        let memo: Memo = serde_json::from_str(&text).with_context(|| format!("cannot read the ConfigMap {MEMO}"))?;
        ensure!(memo.stack == stack, "this cluster was installed with the stack {0}: pass --stack {0}", memo.stack);
        ensure!(
            memo.home == home(caller),
            "this cluster's stack is in {}, and your AWS settings lead to {}. If that stack is gone, delete the ConfigMap {SYSTEM_NAMESPACE}/{MEMO}",
            memo.home,
            home(caller)
        );
        Ok(memo)
    }

    pub async fn deployment(&self) -> Result<Option<Deployment>> {
        let api = Api::<Deployment>::namespaced(self.client.clone(), SYSTEM_NAMESPACE);
        api.get_opt(NAME).await.map_err(cannot("read the forwarder's Deployment"))
    }

    /// Two owners would undo each other's changes.
    pub async fn require_unmanaged(&self) -> Result<()> {
        let secrets = Api::<Secret>::namespaced(self.client.clone(), SYSTEM_NAMESPACE);
        let releases = secrets.list_metadata(&ListParams::default().labels(&format!("owner=helm,name={NAME}"))).await;
        let helm = releases.map_err(cannot("list Helm's releases"))?.items.first().map(|_| "Helm".to_owned());
        let fields = self.deployment().await?.and_then(|deployment| deployment.metadata.managed_fields);
        let mut managers = fields.into_iter().flatten().filter_map(|entry| entry.manager);
        match helm.or_else(|| managers.find(|name| GITOPS_MANAGERS.contains(&name.as_str()))) {
            Some(owner) => bail!("{owner} manages the chart in this cluster: pass --stack-only"),
            None => Ok(()),
        }
    }

    /// Finds a cluster that is too old, or a user with too few rights, before anything is made in AWS.
    pub async fn rehearse(&self, values: &Values) -> Result<()> {
        let objects = chart::foundation(&Values { families: Vec::new(), ..values.clone() });
        for object in objects.iter().filter(|object| object["metadata"]["namespace"].is_null()) {
            let tried = self.apply(object, true).await;
            tried.context("the chart needs Kubernetes 1.30 or later, and a cluster administrator")?;
        }
        Ok(())
    }

    pub async fn has_namespace(&self, name: &str) -> Result<bool> {
        Ok(namespace_uid(&self.client, name).await?.is_some())
    }

    pub async fn install(&self, values: &Values, memo: &Memo) -> Result<()> {
        let (mut first, mut pods): (Vec<_>, Vec<_>) =
            chart::render(values).into_iter().map(adoptable).partition(|object| object["kind"] != "Deployment");
        first.insert(0, memo_object(memo));
        // A forwarder that starts before its rights would only crash.
        for objects in [&mut first, &mut pods] {
            let requests = stream::iter(objects.iter().map(|object| self.apply(object, false)));
            requests.buffered(APPLIES_AT_ONCE).try_collect::<()>().await?;
        }
        Ok(())
    }

    /// All but the CRDs and the namespace, the pods first.
    pub async fn remove(&self) -> Result<()> {
        let at_home = json!({"name": NAME, "namespace": SYSTEM_NAMESPACE});
        let lease = json!({"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": at_home});
        let objects = chart::render(&Values { families: Vec::new(), ..Values::default() });
        for object in objects.iter().rev().chain([&lease, &memo_object(&Memo::default())]) {
            let (api, name, title) = self.locate(object)?;
            api.delete_opt(name, &DeleteParams::default()).await.map_err(cannot(format!("delete {title}")))?;
        }
        Ok(())
    }

    /// Whether each of the chart's objects exists, the CRDs aside.
    pub async fn is_whole(&self, values: &Values) -> Result<bool> {
        for object in chart::render(&Values { families: Vec::new(), ..values.clone() }) {
            if !self.has(&object).await? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub async fn has(&self, object: &Value) -> Result<bool> {
        let (api, name, title) = self.locate(object)?;
        Ok(api.get_metadata_opt(name).await.map_err(cannot(format!("read {title}")))?.is_some())
    }

    pub async fn apply(&self, object: &Value, is_dry_run: bool) -> Result<()> {
        let (api, name, title) = self.locate(object)?;
        let parameters = PatchParams { dry_run: is_dry_run, ..PatchParams::apply(FIELD_MANAGER).force() };
        let reply = api.patch_metadata(name, &parameters, &Patch::Apply(object)).await;
        reply.map_err(cannot(format!("apply {title}"))).map(drop)
    }

    fn locate<'a>(&self, object: &'a Value) -> Result<(Api<DynamicObject>, &'a str, String)> {
        let kind = GroupVersionKind::try_from(TypeMeta::deserialize(object)?)?;
        let [namespace, name] =
            ["namespace", "name"].map(|field| object["metadata"][field].as_str().unwrap_or_default());
        let api = cluster::api(&self.client, &ApiResource::from_gvk(&kind), namespace);
        Ok((api, name, format!("{}/{name}", kind.kind)))
    }
}

pub fn home(caller: &Caller) -> String {
    format!("account {}, {}", caller.home.account, caller.home.region)
}

/// Helm takes over an object that says that it belongs to its release.
fn adoptable(mut object: Value) -> Value {
    let metadata = &mut object["metadata"];
    metadata["labels"]["app.kubernetes.io/managed-by"] = "Helm".into();
    metadata["annotations"]["meta.helm.sh/release-name"] = NAME.into();
    metadata["annotations"]["meta.helm.sh/release-namespace"] = SYSTEM_NAMESPACE.into();
    object
}

fn memo_object(memo: &Memo) -> Value {
    let metadata = json!({"name": MEMO, "namespace": SYSTEM_NAMESPACE});
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"json": json!(memo).to_string()}})
}
