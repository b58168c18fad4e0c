//! Changes an instance in place.

use aws_sdk_ec2::{
    primitives::Blob,
    types::{self, AttributeValue, IamInstanceProfileSpecification, SecureBlobAttributeValue},
};
use kloudformation_engine::prelude::*;

use super::{Spec, describe, observe};
use crate::{
    api::{self, Ec2, filled, filter, text},
    security_group,
};

/// On an instance that we stopped and owe a start. It is kept in AWS so that no crash can forget it.
pub const STOPPED_BY_US: &str = "kloudformation.dev/stopped-for-change";
pub const RESTART: &str = "the start after a change";

pub async fn update(cloud: &Ec2<'_>, Update { field, wanted, found }: &Update<Spec>) -> Result<Progress, Failure> {
    let (id, is_stopped) = (found.id.as_str(), found.outputs.get("state").is_some_and(|state| state == "stopped"));
    match field.split('.').next().unwrap_or_default() {
        "instanceType" | "userData" if !is_stopped => return stop(cloud, wanted, found).await,
        "instanceType" => {
            let value = AttributeValue::builder().set_value(wanted.instance_type.clone()).build();
            cloud.write()?.modify_instance_attribute().instance_id(id).instance_type(value).send().await?;
        }
        "userData" => {
            let value = SecureBlobAttributeValue::builder().value(Blob::new(text(wanted.user_data.as_ref()))).build();
            cloud.write()?.modify_instance_attribute().instance_id(id).user_data(value).send().await?;
        }
        RESTART if is_stopped => {
            cloud.write()?.start_instances().instance_ids(id).send().await?;
            return Ok(Progress::Waiting(format!("starting {id}")));
        }
        RESTART => api::remove_tags(cloud, id, &[STOPPED_BY_US.into()]).await?,
        "securityGroupIds" => set_groups(cloud, id, wanted.security_group_ids.clone().unwrap_or_default()).await?,
        "iamInstanceProfile" => {
            set_profile(cloud, id, filled(wanted.iam_instance_profile.as_deref()), is_stopped).await?;
        }
        "rootVolume" => {
            let volume = found
                .outputs
                .get("rootVolumeId")
                .ok_or_else(|| Failure::new(Class::Permanent, "the root device is no EBS volume"))?;
            let [wanted, current] = [wanted, &found.spec].map(|spec| spec.root_volume.clone().unwrap_or_default());
            return wanted.modify(cloud, volume, &current).await;
        }
        _ => {
            let [wanted, current] = [wanted, &found.spec].map(|spec| spec.metadata_options.clone().unwrap_or_default());
            let request = (cloud.write()?.modify_instance_metadata_options().instance_id(id))
                .set_http_tokens(wanted.http_tokens.or(current.http_tokens).as_deref().map(Into::into))
                .set_http_endpoint(wanted.http_endpoint.or(current.http_endpoint).as_deref().map(Into::into))
                .set_http_put_response_hop_limit(
                    wanted.http_put_response_hop_limit.or(current.http_put_response_hop_limit),
                );
            request.send().await?;
        }
    }
    Ok(Progress::Done)
}

async fn instance(cloud: &Ec2<'_>, id: &str) -> Result<types::Instance, Failure> {
    describe(cloud, filter("instance-id", [id]))
        .await?
        .pop()
        .ok_or_else(|| Failure::new(Class::Lag, format!("AWS does not show {id}")))
}

async fn stop(cloud: &Ec2<'_>, wanted: &Spec, found: &Observed<Spec>) -> Result<Progress, Failure> {
    let id = &found.id;
    if wanted.allow_stop != Some(true) {
        let message =
            format!("this change needs {id} stopped: set spec.allowStop to true, or stop the instance yourself");
        return Err(Failure::new(Class::NeedsConsent, message));
    }
    if let Some(new_type) = wanted.instance_type.as_deref().filter(|_| wanted.instance_type != found.spec.instance_type)
    {
        check_type(cloud, id, new_type).await.map_err(|failure| failure.on("instanceType"))?;
    }
    api::set_tags(cloud, id, &[(STOPPED_BY_US.into(), "true".into())].into()).await?;
    cloud.write()?.stop_instances().instance_ids(id).send().await?;
    Ok(Progress::Waiting(format!("stopping {id}")))
}

/// A mistyped type must not cost an outage.
async fn check_type(cloud: &Ec2<'_>, id: &str, new_type: &str) -> Result<(), Failure> {
    let offered = cloud.read().describe_instance_types().instance_types(new_type.into()).send().await?;
    let architecture =
        instance(cloud, id).await?.architecture.map(|architecture| architecture.to_string()).unwrap_or_default();
    let mut supported = offered
        .instance_types()
        .iter()
        .filter_map(|info| info.processor_info())
        .flat_map(types::ProcessorInfo::supported_architectures);
    if supported.any(|supported| supported.as_str() == architecture) {
        return Ok(());
    }
    Err(Failure::new(Class::Permanent, format!("{new_type} cannot run this instance, which is {architecture}")))
}

async fn set_groups(cloud: &Ec2<'_>, id: &str, mut groups: Vec<String>) -> Result<(), Failure> {
    let instance = instance(cloud, id).await?;
    if groups.is_empty() {
        let filters = vec![filter("vpc-id", instance.vpc_id()), filter("group-name", ["default"])];
        groups.extend(security_group::describe(cloud, filters).await?.into_iter().filter_map(|group| group.group_id));
    }
    // AWS refuses the instance's own attribute once it has a second interface.
    match observe::primary_interface(&instance).filter(|_| instance.network_interfaces().len() > 1) {
        Some(primary) => {
            let request = cloud
                .write()?
                .modify_network_interface_attribute()
                .set_network_interface_id(primary.network_interface_id.clone());
            request.set_groups(Some(groups)).send().await?;
        }
        None => drop(cloud.write()?.modify_instance_attribute().instance_id(id).set_groups(Some(groups)).send().await?),
    }
    Ok(())
}

async fn set_profile(cloud: &Ec2<'_>, id: &str, name: Option<String>, is_stopped: bool) -> Result<(), Failure> {
    let mut current =
        observe::profile_associations(cloud, &[id]).await?.pop().and_then(|association| association.association_id);
    // Only a running instance can swap its profile in one step.
    if let Some(association) = current.take_if(|_| name.is_none() || is_stopped) {
        cloud.write()?.disassociate_iam_instance_profile().association_id(association).send().await?;
    }
    let Some(profile) = name.map(|name| IamInstanceProfileSpecification::builder().name(name).build()) else {
        return Ok(());
    };
    match current {
        Some(association) => {
            cloud
                .write()?
                .replace_iam_instance_profile_association()
                .association_id(association)
                .iam_instance_profile(profile)
                .send()
                .await?;
        }
        None => drop(
            cloud
                .write()?
                .associate_iam_instance_profile()
                .instance_id(id)
                .iam_instance_profile(profile)
                .send()
                .await?,
        ),
    }
    Ok(())
}
