//! Lists what runs in some VPCs.

use std::collections::BTreeSet;

use anyhow::Result;
use aws_config::SdkConfig;
use aws_sdk_ec2::{
    Client,
    types::{Instance, InstanceNetworkInterface, Reservation},
};
use futures::future::try_join;
use serde_json::json;

use super::{
    haul::Haul,
    network::{FILTER_VALUES, PAGE, all, any_of},
    stewards,
};

pub async fn list(config: &SdkConfig, vpcs: &[String], haul: &Haul<'_>) -> Result<()> {
    let ec2 = &Client::new(config);
    try_join(instances(ec2, vpcs, haul), interfaces(ec2, vpcs, haul)).await.map(drop)
}

async fn instances(ec2: &Client, vpcs: &[String], haul: &Haul<'_>) -> Result<()> {
    let (mut taken, mut secondary) = (Vec::new(), BTreeSet::new());
    let reservations = all!(ec2.describe_instances().filters(any_of("vpc-id", vpcs)), PAGE);
    for instance in reservations.iter().flat_map(Reservation::instances) {
        taken.extend(instance_and_volumes(instance, haul));
        let addresses = instance.network_interfaces().iter().flat_map(InstanceNetworkInterface::private_ip_addresses);
        let others = addresses.filter(|address| address.primary == Some(false));
        secondary.extend(others.map(|address| (instance.instance_id(), address.private_ip_address())));
    }
    for instances in taken.chunks(FILTER_VALUES) {
        let reply = ec2.describe_addresses().filters(any_of("instance-id", instances)).send().await;
        for address in reply.map_err(kloudformation_engine::Failure::from)?.addresses() {
            let what = || format!("{} and its association", address.allocation_id().unwrap_or_default());
            if address.service_managed.is_some() {
                haul.leave_out(what(), "a service of AWS manages it");
            } else if secondary.contains(&(address.instance_id(), address.private_ip_address())) {
                haul.leave_out(what(), "no field stands for a secondary private address");
            } else {
                haul.add_with("EIPAssociation", "", json!({"allocationId": address.allocation_id}));
            }
        }
    }
    Ok(())
}

async fn interfaces(ec2: &Client, vpcs: &[String], haul: &Haul<'_>) -> Result<()> {
    for interface in all!(ec2.describe_network_interfaces().filters(any_of("vpc-id", vpcs)), PAGE) {
        let is_primary =
            interface.attachment().is_some_and(|at| at.instance_id.is_some() && at.device_index == Some(0));
        let sort = interface.interface_type().map(|sort| sort.as_str().replace('_', "").to_lowercase());
        if !is_primary && !matches!(sort.as_deref(), Some("natgateway" | "vpcendpoint")) {
            let (id, about) = (interface.network_interface_id(), interface.description());
            let what = format!("{} {}", id.unwrap_or_default(), about.unwrap_or_default());
            haul.leave_out(what.trim_end(), "no kind stands for a network interface");
        }
    }
    Ok(())
}

/// Returns the instance's ID, if it is taken.
fn instance_and_volumes(instance: &Instance, haul: &Haul<'_>) -> Option<String> {
    let (id, state) = (instance.instance_id()?, instance.state()?.name()?.as_str());
    if ["terminated", "shutting-down"].contains(&state) {
        return None;
    }
    if let Some(group) = instance.tags().iter().find(|tag| tag.key() == Some("aws:autoscaling:groupName")) {
        haul.leave_out(id, format!("the Auto Scaling group {} runs it", group.value().unwrap_or_default()));
        return None;
    }
    let operator = instance.operator().filter(|it| it.managed == Some(true)).map(|it| it.principal().unwrap_or("AWS"));
    if let Some(steward) = operator.or(instance.tags().iter().find_map(|tag| stewards::by_tag(tag.key()?))) {
        haul.leave_out(id, format!("{steward} manages it"));
        return None;
    }
    haul.add("EC2Instance", Some(id));
    if instance.network_interfaces().len() <= 1 {
        haul.note_sole_interface(id);
    }
    let disks = instance.block_device_mappings().iter().filter(|disk| disk.device_name != instance.root_device_name);
    for disk in disks.filter_map(|disk| disk.ebs()) {
        let volume = disk.volume_id().unwrap_or_default();
        if disk.operator().is_some_and(|operator| operator.managed == Some(true)) {
            haul.leave_out(volume, "a service of AWS manages it");
            continue;
        }
        haul.add("Volume", Some(volume));
        haul.add_with("EC2VolumeAttachment", "", json!({"volumeId": volume, "instanceId": id}));
    }
    Some(id.to_owned())
}
