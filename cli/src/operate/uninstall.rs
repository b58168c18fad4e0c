//! `kloud uninstall`. It deletes nothing that an object made.

use anyhow::{Result, anyhow, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use kloudformation_protocol::names;

use super::{
    bucket::Bucket,
    consent::Consent,
    formation::{Deployed, Formation},
    keys::{self, User},
    kinds::{self, Definition},
    leftovers,
    release::{Release, home},
    some_of,
};
use crate::{
    cluster::{CONCURRENCY, ClusterOptions},
    command::Exit,
    generate::chart::Values,
    stack::{Caller, StackOptions},
    terminal::{self, clean, count},
};

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    stack: StackOptions,
    #[command(flatten)]
    cluster: ClusterOptions,
    /// Go on although objects remain. They and their AWS resources stay, and a later install takes them up again
    #[arg(long)]
    leave_resources: bool,
    /// Leave the chart to Helm or GitOps
    #[arg(long)]
    stack_only: bool,
    /// The cluster is gone, so nothing can be checked or removed there
    #[arg(long, requires = "leave_resources", conflicts_with_all = ["kubeconfig", "context", "stack_only"])]
    no_cluster: bool,
    #[command(flatten)]
    consent: Consent,
}

/// What was found in the cluster.
struct Inside {
    release: Release,
    definitions: Vec<Definition>,
    objects: usize,
    secret: String,
}

pub async fn run(options: &Options) -> Result<Exit> {
    let (caller, name) = (Caller::find().await?, &options.stack.stack);
    let (formation, bucket) = (Formation::new(&caller, name), Bucket::of(&caller, name));
    let (deployed, has_bucket) = (formation.settled().await?, bucket.exists().await?);
    // The bucket goes last, so it shows an uninstall that is not finished. Without either, the settings may be wrong.
    ensure!(deployed.is_some() || has_bucket, caller.has_no_stack(name));
    let inside = if options.no_cluster { None } else { Some(look_inside(options, &caller, deployed.as_ref()).await?) };

    let mut plan = vec![format!("In {}:", home(&caller))];
    plan.extend(deployed.as_ref().map(|deployed| match deployed.version() {
        Some(_) => format!("  delete the stack {name}, but keep its table, key and boundary policy"),
        None => format!("  delete the stack {name} and its table"),
    }));
    plan.extend(has_bucket.then(|| format!("  delete the bucket {}", bucket.name)));
    if let Some(inside) = &inside {
        plan.push(format!("In the cluster {}:", inside.release.id));
        plan.extend(
            (!options.stack_only).then(|| "  delete the forwarder, the roles and the admission policies".into()),
        );
        plan.push(format!("  keep the CRDs, and {} with their AWS resources", count(inside.objects, "object")));
    }
    if !options.consent.to(&plan)? {
        return Ok(Exit::Differences);
    }

    if let Some(inside) = inside.as_ref().filter(|_| !options.stack_only) {
        terminal::note("Removing the forwarder");
        keys::withdraw(&inside.release.client, &inside.secret).await?;
        inside.release.remove().await?;
        let_all_go(inside).await?;
    }
    if let Some(deployed) = &deployed {
        terminal::note("Deleting the stack");
        if let Some(user) = User::of(&caller, deployed) {
            user.revoke().await?;
        }
        formation.delete().await?;
    }
    if has_bucket {
        bucket.remove().await?;
    }
    say_what_stays(&caller, name, inside.is_some()).await.map(|()| Exit::Done)
}

async fn look_inside(options: &Options, caller: &Caller, deployed: Option<&Deployed>) -> Result<Inside> {
    let advise = |error| anyhow!("{error:#}\n  pass --context, or --no-cluster if the stack's cluster is gone");
    let release = Release::connect(&options.cluster).await.map_err(advise)?;
    if let Some(deployed) = deployed {
        release.require_served_by(deployed).map_err(advise)?;
    }
    let memo = release.memo(caller, &options.stack.stack).await?;
    // With no stack to say which cluster is its own, only the memo does.
    let is_ours = deployed.is_some() || !memo.stack.is_empty() || release.deployment().await?.is_none();
    ensure!(is_ours, "the stack is gone, and this cluster's forwarder may be another's: pass --no-cluster");
    if !options.stack_only {
        release.require_unmanaged().await?;
    }
    let definitions = kinds::installed(&release.client).await?;
    let objects = kinds::objects(&release.client, &definitions).await?;
    ensure!(
        objects.is_empty() || options.leave_resources,
        "the cluster still has {}: {}\n  delete them and their resources first, or pass --leave-resources",
        count(objects.len(), "object"),
        some_of(&objects)
    );
    let secret = Values::default().overlaid(&memo.values.into())?.environment_secret;
    Ok(Inside { release, definitions, objects: objects.len(), secret })
}

/// With nothing left to remove them, our finalizers would hold up every namespace's deletion.
async fn let_all_go(Inside { release, definitions, .. }: &Inside) -> Result<()> {
    for definition in definitions {
        let keys = definition.objects(&release.client).await?;
        let requests = keys.iter().map(|key| kinds::let_go(&release.client, &definition.resource, key));
        stream::iter(requests).buffer_unordered(CONCURRENCY).try_collect::<()>().await?;
    }
    Ok(())
}

async fn say_what_stays(caller: &Caller, name: &str, has_cluster: bool) -> Result<()> {
    let mut lines = vec!["Uninstalled. A later install takes back what stays. These commands remove it:".to_owned()];
    lines.extend(leftovers::find(caller, name).await?.iter().map(|leftover| format!("  {}", leftover.removal)));
    if has_cluster {
        lines.push(format!("  kubectl delete crd --selector {}", names::KIND_LABEL));
        lines.push(format!("  kubectl delete namespace {}", names::SYSTEM_NAMESPACE));
    }
    for line in &lines {
        terminal::say(clean(line));
    }
    Ok(())
}
