//! Changes an instance in place.

use aws_sdk_ec2::types::IamInstanceProfileSpecification;
use kloudformation_engine::prelude::*;

use super::{Spec, describe_one, observe, outage};
use crate::{
    api::{Ec2, filled, filter},
    security_group,
};

pub async fn update(cloud: &Ec2<'_>, update: &Update<Spec>) -> Result<Progress, Failure> {
    let Update { field, wanted, found } = update;
    let (id, is_stopped) = (found.id.as_str(), outage::is_stopped(found));
    match field.split('.').next().unwrap_or_default() {
        "instanceType" | "userData" => return outage::change(cloud, update).await,
        outage::RESTART => return outage::restart(cloud, found).await,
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
            let endpoint = wanted.http_endpoint.as_deref().or(current.http_endpoint.as_deref());
            let mut request = cloud
                .write()?
                .modify_instance_metadata_options()
                .instance_id(id)
                .set_http_endpoint(endpoint.map(Into::into));
            // AWS takes the others only with the service on.
            if !wanted.is_off() {
                request = request
                    .set_http_tokens(wanted.http_tokens.or(current.http_tokens).as_deref().map(Into::into))
                    .set_http_put_response_hop_limit(
                        wanted.http_put_response_hop_limit.or(current.http_put_response_hop_limit),
                    );
            }
            request.send().await?;
        }
    }
    Ok(Progress::Done)
}

async fn set_groups(cloud: &Ec2<'_>, id: &str, mut groups: Vec<String>) -> Result<(), Failure> {
    let instance = describe_one(cloud, id).await?;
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
