//! What the demo shows, with the same code as the commands that it names.

use std::{collections::BTreeMap, io, path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use aws_sdk_ec2::{
    Client,
    types::{Filter, Tag},
};
use console::style;
use kloudformation_engine::{Failure, marks};
use kloudformation_protocol::{Key, names};
use kloudformation_sandbox::Sandbox;

use super::heading;
use crate::{
    change,
    command::Exit,
    drift,
    manifest::Manifests,
    stack::StackOptions,
    terminal::{self, Output, clean},
};

const FILE: &str = "examples/demo.yaml";
const OBJECTS: &[u8] = include_bytes!("../../../examples/demo.yaml");
const NAMESPACE: &str = "default";
const TIMEOUT: Duration = Duration::from_mins(5);

pub async fn tour(dir: &Path) -> Result<()> {
    let sandbox = Sandbox::open(dir)?;
    let is_set = |(name, value): (&String, &String)| std::env::var(name).is_ok_and(|found| found == *value);
    let account = sandbox.env().get("AWS_ENDPOINT_URL").filter(|_| sandbox.env().iter().all(is_set));
    let account = account.context("the tour runs only inside a sandbox: use kloud demo")?;
    std::thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        std::process::exit(1)
    });

    let objects = Manifests::parse(FILE, OBJECTS)?.objects;
    let options = change::Options { timeout: TIMEOUT, ..change::Options::default() };
    step("Creating a network, an instance and a role", &format!("kloud apply -f {FILE}"));
    change::apply(&options, &objects).await?;
    let created = inventory(account)?;
    let counts: Vec<_> = created.iter().map(|(what, number)| format!("{} {number}", what.replace('_', " "))).collect();
    terminal::say(clean(&format!("The account holds: {}", counts.join(", "))));

    heading("Someone changes two things in AWS by hand");
    meddle(&Client::new(&aws_config::load_from_env().await)).await?;
    step("Finding the drift", "kloud drift");
    ensure!(drift(false).await? == Exit::Differences, "the drift was not found");
    step("Repairing it, as the stack would at its next scheduled sweep", "kloud drift --repair");
    ensure!(drift(true).await? == Exit::Done, "the drift was not repaired");

    step("Deleting all of it, in reverse order of references", &format!("kloud delete -f {FILE}"));
    change::delete(&options, &objects).await?;
    let left = inventory(account)?;
    ensure!(left.is_empty(), "the account still holds {left:?}");
    terminal::say("The account is empty.");
    Ok(())
}

fn step(title: &str, command: &str) {
    heading(title);
    terminal::say(style(format!("$ {command}")).cyan());
}

async fn drift(repair: bool) -> Result<Exit> {
    let stack = StackOptions { stack: names::DEFAULT_STACK.into() };
    drift::run(&drift::Options { stack, namespace: None, repair, timeout: TIMEOUT, output: Output::Text }).await
}

fn inventory(account: &str) -> Result<BTreeMap<String, u32>> {
    let reply = ureq::get(format!("{account}/rough/inventory")).config().proxy(None).build().call();
    Ok(reply.context("the account does not answer")?.body_mut().read_json()?)
}

/// Deletes the route to the internet, and renames the VPC.
async fn meddle(ec2: &Client) -> Result<()> {
    let object = marks::object_value(&Key::new("RouteTable", NAMESPACE, "demo"));
    let filter = Filter::builder().name(format!("tag:{}", marks::OBJECT)).values(object).build();
    let listing = ec2.describe_route_tables().filters(filter).send().await.map_err(Failure::from)?;
    let table = listing.route_tables().first().and_then(|table| table.route_table_id().zip(table.vpc_id()));
    let (table, vpc) = table.context("the route table is not in the account")?;

    terminal::say(
        style(format!("$ aws ec2 delete-route --route-table-id {table} --destination-cidr-block 0.0.0.0/0")).cyan(),
    );
    ec2.delete_route().route_table_id(table).destination_cidr_block("0.0.0.0/0").send().await.map_err(Failure::from)?;
    terminal::say(style(format!("$ aws ec2 create-tags --resources {vpc} --tags Key=Name,Value=oops")).cyan());
    let name = Tag::builder().key("Name").value("oops").build();
    ec2.create_tags().resources(vpc).tags(name).send().await.map_err(Failure::from)?;
    Ok(())
}
