//! Deletion, then the wait until all is gone.

use anyhow::Result;
use kube::{Client, ResourceExt, api::DeleteParams};

use super::{Options, Run};
use crate::{
    cluster::{self, Target},
    manifest::Object,
    wait::Goal,
};

pub async fn delete(options: &Options, objects: &[Object]) -> Result<()> {
    let (client, mut targets) = super::targets(options, objects).await?;
    targets.reverse();
    let mut run = Run::new(options, client, &targets);
    let result = async {
        // Ours go first. Without their CRD or the forwarder their resources would stay, and a namespace that is
        // being deleted could not be kept if one of them stalls.
        run.delete(Object::is_ours).await?;
        run.delete(|object| !object.is_ours()).await
    }
    .await;
    run.finish("deleted", result)
}

impl<'a> Run<'a> {
    async fn delete(&mut self, is_wanted: fn(&Object) -> bool) -> Result<()> {
        let delete = async |client: &Client, target: &Target<'a>| {
            // The reply holds the object, unless it has gone at once.
            kube::Result::Ok(target.api(client).delete(&target.key.name, &DeleteParams::background()).await?.left())
        };
        let mut goals = Vec::new();
        for (target, reply) in self.request("Deleting", self.select(is_wanted), delete).await? {
            let state = match reply {
                Ok(Some(object)) => {
                    goals.push((target, Goal::Gone { uid: object.uid().unwrap_or_default() }));
                    continue;
                }
                Ok(None) => "deleted",
                Err(error) if cluster::has_code(&error, 404) => "absent",
                Err(error) => {
                    let reasons = cluster::problems(target.object, &error).into_iter().map(|problem| problem.message);
                    goals.push((target, Goal::Refused(reasons.collect::<Vec<_>>().join("; "))));
                    continue;
                }
            };
            self.progress.tell(state, &target.key, "");
            self.record(target, state, None);
        }
        self.wait("deleted", goals).await
    }
}
