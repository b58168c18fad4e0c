//! `kloud import`.

mod cluster;
mod draft;
mod groups;
mod haul;
mod naming;
mod network;
mod stacks;
mod stewards;
mod tenants;

use anyhow::{Result, ensure};
use futures::future::join3;
use kloudformation_engine::aws::stack_config;

use self::haul::Haul;
use crate::{
    convert::Format,
    manifest,
    stack::Caller,
    terminal::{self, clean, count},
};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("subject").required(true))]
pub struct Options {
    /// A VPC, with all that is in it, in the account and region of your AWS settings; may be repeated
    #[arg(long, value_name = "ID", group = "subject", value_delimiter = ',')]
    vpc: Vec<String>,
    /// An EKS cluster, with its network, node groups, roles and add-ons
    #[arg(long, value_name = "NAME", group = "subject")]
    cluster: Option<String>,
    /// With --vpc: also the instance profiles, roles and policies that the instances use
    #[arg(long, conflicts_with = "cluster")]
    roles: bool,
    /// Print objects that only observe their resources, and never write to them
    #[arg(long)]
    observe_only: bool,
    /// The namespace to put in the objects [default: none]
    #[arg(long, short, value_name = "NAME", value_parser = manifest::namespace)]
    namespace: Option<String>,
    /// The format to print
    #[arg(long, short, default_value = "yaml", value_name = "FORMAT")]
    output: Format,
}

pub async fn run(options: &Options) -> Result<()> {
    ensure!(options.vpc.len() <= network::FILTER_VALUES, "more than the limit of {} VPCs", network::FILTER_VALUES);
    let caller = Caller::find().await?;
    let config = stack_config(&caller.config);
    let haul = Haul::new(&caller, options.observe_only, options.roles || options.cluster.is_some());
    if let Some(name) = &options.cluster {
        let vpc = Box::pin(cluster::list(&config, name, &haul)).await?;
        network::list(&config, &[vpc], &haul).await?;
    } else {
        let (config, vpcs) = (&config, &options.vpc);
        let (network, tenants, groups) = Box::pin(join3(
            network::list(config, vpcs, &haul),
            tenants::list(config, vpcs, &haul),
            cluster::list_in_vpcs(config, vpcs, &haul),
        ))
        .await;
        network.and(tenants).and(groups)?;
    }
    let (things, mut left_out) = haul.read().await?;
    let mut objects = draft::objects(&things, &caller.home.region, options.observe_only, &mut left_out)?;
    if let Some(namespace) = &options.namespace {
        for object in &mut objects {
            object["metadata"]["namespace"] = namespace.as_str().into();
        }
    }
    options.output.print(&objects)?;

    for (what, why) in &left_out {
        terminal::note(clean(&format!("left out {what}: {why}")));
    }
    stacks::warnings(&config, &things).await.iter().for_each(terminal::warn);
    terminal::note(format_args!("Printed {}. Nothing was changed.", count(objects.len(), "object")));
    Ok(())
}
