//! Empties the nodes of a group before it goes.
//!
//! The group's function drains it where it can reach the cluster's endpoint, and `kloud bootstrap` where it cannot. The
//! two meet only in the group's tags.

mod access;
mod cluster;
mod evict;
mod group;

use aws_config::SdkConfig;
pub use cluster::Cluster;
pub use evict::{Step, step};
pub use group::Group;
pub(crate) use group::scaling_tag;
use kloudformation_engine::{Cloud, prelude::*};

/// A group that goes together with its cluster has nowhere to move pods to.
const CLUSTER_KIND: &str = "EKSControlPlane";

#[derive(Clone)]
pub struct Client {
    pub(crate) eks: aws_sdk_eks::Client,
    pub(crate) autoscaling: aws_sdk_autoscaling::Client,
    sts: aws_sdk_sts::Client,
    config: SdkConfig,
}

impl Client {
    pub fn new(config: &SdkConfig) -> Self {
        Self {
            eks: aws_sdk_eks::Client::new(config),
            autoscaling: aws_sdk_autoscaling::Client::new(config),
            sts: aws_sdk_sts::Client::new(config),
            config: config.clone(),
        }
    }
}

impl AsRef<Self> for Client {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// What a kind that calls [`before_delete`] must declare. Its spec has the field `forceDelete`.
pub fn declare(shape: Shape) -> Shape {
    let actions: &[_] = if shape.service == "eks" { &access::ACTIONS_IN_EKS } else { &access::ACTIONS };
    Shape { minds_leaving: true, ..shape }.options(&["forceDelete"]).actions(actions)
}

/// Takes one step of the drain, and says why the group must still stay. With `force`, it never must.
pub async fn before_delete<C: AsRef<Client>, S>(
    cloud: &Cloud<'_, C>,
    deletion: &Deletion<S>,
    group: &Group,
    force: bool,
) -> Result<Option<String>, Failure> {
    let has_begun = Group::is_announced(&deletion.found.tags);
    let is_moot = force || group.is_empty() || matches!(deletion.found.state, State::Failed(_));
    let needs_drain = !is_moot && !Group::is_drained(&deletion.found.tags);
    if !needs_drain && !has_begun {
        return Ok(None);
    }
    let Some(cluster) = Cluster::find(cloud.read().as_ref(), &group.cluster).await? else { return Ok(None) };
    let goes_too = !cluster.is_protected && deletion.leaving.iter().any(|kind| kind == CLUSTER_KIND);
    if goes_too && !has_begun {
        return Ok(None);
    }
    if needs_drain && !goes_too {
        if !has_begun {
            group.announce(cloud.write()?.as_ref()).await?;
        }
        let api = cluster.connect(cloud.read().as_ref()).await?;
        match step(&api, group, &|| cloud.write().map(drop)).await? {
            Step::Drained => group.mark_drained(cloud.write()?.as_ref()).await?,
            Step::Busy(what) => {
                let refusal = access::narrow(cloud, &cluster.name, &api).await?;
                let remark = refusal.map(|why| format!("; the function stays an admin meanwhile ({why})"));
                return Ok(Some(format!("draining its nodes: {what}{}", remark.unwrap_or_default())));
            }
            Step::Unreachable(why) => {
                access::revoke(cloud, &cluster.name).await?;
                return Ok(Some(handed_over(&format!("{} cannot be reached ({why})", cluster.endpoint))));
            }
            Step::Refused(why) => {
                return Ok(Some(match access::grant(cloud, &cluster.name).await {
                    Ok(()) => {
                        handed_over(&format!("the cluster does not yet honour the function's access entry ({why})"))
                    }
                    Err(failure) if is_final(&failure) => {
                        handed_over(&format!("the function has no access ({failure})"))
                    }
                    Err(failure) => return Err(failure),
                }));
            }
        }
    }
    access::revoke(cloud, &cluster.name).await.map(|()| None)
}

fn is_final(failure: &Failure) -> bool {
    matches!(failure.class, Class::Permanent | Class::Denied)
}

fn handed_over(why: &str) -> String {
    format!(
        "its nodes are not drained: {why}. Run kloud bootstrap for the cluster from inside its network, or set \
         spec.forceDelete on this object to end the nodes with their pods"
    )
}
