//! The object that the command is about, and the way into its cluster.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use aws_config::Region;
use kloudformation_composites::clusters::Bootstrap;
use kloudformation_eks::drain::{self, Cluster};
use kloudformation_engine::aws::stack_config;
use kloudformation_protocol::names;
use kube::{
    Api,
    api::{DynamicObject, Patch, PatchParams},
};
use serde_json::{Value, json};

use super::Options;
use crate::cluster::{self, describe, has_code};

/// A composite comes before a child that might share its name.
pub const KINDS: [&str; 3] = ["ClusterConfig", "EKSCluster", "EKSControlPlane"];
const TRIES: u32 = 3;
const BETWEEN_TRIES: Duration = Duration::from_secs(2);

pub struct Subject {
    /// `Kind/name`
    pub title: String,
    kind: &'static str,
    name: String,
    api: Api<DynamicObject>,
    generation: Option<i64>,
    status: Value,
}

impl Subject {
    pub async fn find(client: &kube::Client, options: &Options) -> Result<Self> {
        let (name, namespace) = (&options.name, options.namespace.as_deref().unwrap_or(client.default_namespace()));
        for shape in KINDS.into_iter().filter_map(cluster::shape_of) {
            let (api, title) =
                (cluster::api(client, &cluster::resource_of(shape), namespace), format!("{}/{name}", shape.kind));
            match api.get(name).await {
                Ok(object) => {
                    let (generation, status) = (object.metadata.generation, object.data["status"].clone());
                    return Ok(Self { title, kind: shape.kind, name: name.clone(), api, generation, status });
                }
                Err(error) if has_code(&error, 404) => {}
                Err(error) => bail!("cannot read {title}: {}", describe(&error)),
            }
        }
        bail!(
            "the namespace {namespace} has no ClusterConfig, EKSCluster or EKSControlPlane named {name}: use the \
             kubeconfig of the cluster that holds the object, not of the EKS cluster"
        )
    }

    /// The endpoint comes from AWS, so that nothing in a status can send the caller's token elsewhere.
    pub async fn door(&self) -> Result<Door> {
        let arn = self.status["outputs"]["arn"].as_str();
        let arn = arn.with_context(|| format!("{} has no cluster yet: see kloud why {}", self.title, self.title))?;
        let parts = arn.split(':').nth(3).zip(arn.split_once(":cluster/"));
        let (region, (_, name)) = parts.with_context(|| format!("{arn} is not a cluster's ARN"))?;
        let config = aws_config::from_env().region(Region::new(region.to_owned())).load().await;
        let aws = drain::Client::new(&stack_config(&config));
        let found = Cluster::find(&aws, name).await.with_context(|| format!("cannot describe the cluster {name}"))?;
        let cluster = found.filter(|cluster| cluster.arn == arn).with_context(|| {
            format!(
                "your AWS credentials show no running cluster {arn}: use credentials of its account, once it is active"
            )
        })?;
        Ok(Door { cluster, aws })
    }

    /// `None` for a kind that has nothing to set up.
    pub fn work(&self) -> Result<Option<Bootstrap>> {
        if !cluster::is_composite(self.kind) {
            return Ok(None);
        }
        ensure!(
            self.status["observedGeneration"].as_i64() == self.generation,
            "the status of {} does not show its latest edit yet: run this again in a moment",
            self.title
        );
        let work = serde_json::from_value::<Option<Bootstrap>>(self.status["bootstrap"].clone());
        Ok(Some(work.with_context(|| format!("cannot read status.bootstrap of {}", self.title))?.unwrap_or_default()))
    }

    /// Whether its status lists all that there is to set up.
    pub fn is_settled(&self) -> bool {
        let mut conditions = self.status["conditions"].as_array().into_iter().flatten();
        conditions.any(|condition| condition["type"] == "Ready" && condition["status"] == "True")
    }

    pub async fn report(&self, work: &Bootstrap) -> Result<()> {
        let patch = Patch::Merge(json!({"metadata": {"annotations": {names::RECONCILE: work.receipt()}}}));
        self.api.patch(&self.name, &PatchParams::default(), &patch).await.map_err(|error| anyhow!(describe(&error)))?;
        Ok(())
    }
}

pub struct Door {
    pub cluster: Cluster,
    pub aws: drain::Client,
}

impl Door {
    /// A client with a new token, once the cluster has answered it.
    pub async fn open(&self) -> Result<kube::Client> {
        let api = self.cluster.connect(&self.aws).await?;
        let mut tries = 1;
        loop {
            match api.apiserver_version().await {
                Ok(_) => return Ok(api),
                Err(error) if has_code(&error, 401) => bail!(self.refusal(&describe(&error))),
                Err(error) if tries == TRIES => bail!(self.silence(&describe(&error))),
                Err(_) => tries += 1,
            }
            tokio::time::sleep(BETWEEN_TRIES).await;
        }
    }

    pub fn refusal(&self, why: &str) -> String {
        format!(
            "the cluster {} refuses you ({why}): your AWS principal needs an access entry that makes it an admin",
            self.cluster.name
        )
    }

    pub fn silence(&self, why: &str) -> String {
        format!(
            "cannot reach {} ({why}): run this inside the cluster's network, or as a Job there with --job",
            self.cluster.endpoint
        )
    }
}
