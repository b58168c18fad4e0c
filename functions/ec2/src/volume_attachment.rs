use aws_sdk_ec2::{
    Client,
    types::{self, VolumeAttachmentState},
};
use kloudformation_engine::prelude::*;

use crate::{
    api::{self, Answers, Ec2, filter, text},
    disk,
};

pub struct VolumeAttachment;

/// Attaches a volume to an instance in the same zone. A detach is never forced: it waits until the volume is unmounted
/// or the instance ends.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// The device's name, such as /dev/xvdb.
    device_path: Option<String>,
    /// Kubernetes name of the Volume.
    volume_name: Option<String>,
    /// AWS ID of a volume that is managed elsewhere.
    volume_id: Option<String>,
    /// Kubernetes name of the EC2Instance.
    ec2_instance_name: Option<String>,
    /// AWS ID of an instance that is managed elsewhere.
    instance_id: Option<String>,
}

fn id(spec: &Spec) -> String {
    format!("{}_{}", text(spec.volume_id.as_ref()), text(spec.instance_id.as_ref()))
}

impl Resource for VolumeAttachment {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        api::shape("EC2VolumeAttachment", "kvolattach", Identity::Parent, "vol-")
            .sits_on("volumeName", "Volume", "volumeId")
            .sits_on("ec2InstanceName", "EC2Instance", "instanceId")
            .gripping(Grip::UntilDeleting)
            .required(&["devicePath"])
            .fixed(&["devicePath"])
            .actions(&["AttachVolume", "DetachVolume", "DescribeVolumes"])
            .actions(&disk::KEY_ACTIONS)
            .codes(Class::Duplicate, &["VolumeInUse"])
            .code_saying(Class::Duplicate, "InvalidParameterValue", "already in use")
            .trigger(&["DetachVolume"], &["volumeId"])
    }

    fn claims(spec: &Spec) -> Vec<String> {
        let device =
            spec.device_path.iter().map(|device| format!("device/{}{device}", text(spec.instance_id.as_ref())));
        device.chain([format!("attachment/{}", id(spec))]).collect()
    }

    fn handles(_: &str, spec: &Spec) -> Vec<String> {
        spec.volume_id.iter().cloned().collect()
    }

    async fn read(cloud: &Ec2<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        let ids = lookups.iter().filter_map(|lookup| lookup.spec.volume_id.as_ref());
        let volumes = disk::describe(cloud, filter("volume-id", ids)).await?;
        Ok(lookups.iter().map(|lookup| observe(&volumes, &lookup.spec)).collect())
    }

    async fn create(cloud: &Ec2<'_>, Creation { spec, .. }: &Creation<Spec>) -> Result<String, Failure> {
        let request = cloud
            .write()?
            .attach_volume()
            .set_volume_id(spec.volume_id.clone())
            .set_instance_id(spec.instance_id.clone());
        request.set_device(spec.device_path.clone()).send().await?;
        Ok(id(spec))
    }

    async fn delete(cloud: &Ec2<'_>, Deletion { found, .. }: &Deletion<Spec>) -> Result<Progress, Failure> {
        let request = cloud.write()?.detach_volume().set_volume_id(found.spec.volume_id.clone());
        request
            .set_instance_id(found.spec.instance_id.clone())
            .set_device(found.spec.device_path.clone())
            .send()
            .await?;
        Ok(Progress::Done)
    }
}

fn observe(volumes: &[types::Volume], spec: &Spec) -> Option<Observed<Spec>> {
    let volume = volumes.iter().find(|volume| volume.volume_id == spec.volume_id)?;
    let attachment = volume.attachments().iter().find(|attachment| attachment.instance_id == spec.instance_id)?;
    let state = match attachment.state()? {
        VolumeAttachmentState::Detached => return None,
        VolumeAttachmentState::Attached => State::Ready,
        VolumeAttachmentState::Detaching | VolumeAttachmentState::Busy => State::Deleting,
        other => State::Pending(other.to_string()),
    };
    Some(Observed::new(id(spec), Spec { device_path: attachment.device.clone(), ..spec.clone() }).state(state))
}
