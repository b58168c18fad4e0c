//! What a volume and an instance's root volume have in common.

use aws_sdk_ec2::types::{self, DeviceType, Filter, VolumeType};
use kloudformation_engine::{Fallback, prelude::*};

use crate::api::{Ec2, filled, list};

/// The settings of an EBS volume.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Disk {
    /// The size in GiB. It can grow and cannot shrink.
    #[schemars(range(min = 1, max = 65536))]
    pub size: Option<i32>,
    /// The type of volume.
    #[schemars(extend("enum" = ["gp3", "gp2", "io1", "io2", "st1", "sc1", "standard"]))]
    pub volume_type: Option<String>,
    /// Operations a second: for gp3, where it is 3000 unless set, and for io1 and io2, which need it.
    #[schemars(range(min = 100))]
    pub iops: Option<i32>,
    /// MiB a second, for gp3, where it is 125 unless set.
    #[schemars(range(min = 125))]
    pub throughput: Option<i32>,
    /// Whether the volume is encrypted.
    pub encrypted: Option<bool>,
    /// AWS ID, ARN or alias of the KMS key. Defaults to the account's key for EBS.
    pub kms_key_id: Option<String>,
}

/// EC2 uses a customer's KMS key with the rights of whoever creates, attaches or starts the volume.
pub const KEY_ACTIONS: [&str; 5] =
    ["kms:CreateGrant", "kms:Decrypt", "kms:DescribeKey", "kms:GenerateDataKeyWithoutPlaintext", "kms:ReEncrypt*"];

/// Adds a disk's rules. `parent` is the field that holds it, or empty if its fields are the spec's own.
pub fn rules(mut shape: Shape, parent: &'static str, size_field: &'static str) -> Shape {
    let (path, optional) =
        if parent.is_empty() { (String::new(), ".?".into()) } else { (format!("{parent}."), format!(".?{parent}.?")) };
    for (field, value) in [("iops", 3000), ("throughput", 125)] {
        shape.fallbacks.push(Fallback {
            field: format!("{path}{field}"),
            value: value.into(),
            when: (format!("{path}volumeType"), "gp3"),
        });
    }
    let of_type = |types: &str| format!("self.?volumeType.orValue('gp3') in [{types}]");
    let checks = [
        ("iops", format!("!has(self.iops) || {}", of_type("'gp3', 'io1', 'io2'")), "iops is only for gp3, io1 and io2"),
        ("iops", format!("has(self.iops) || !({})", of_type("'io1', 'io2'")), "io1 and io2 need iops"),
        ("throughput", format!("!has(self.throughput) || {}", of_type("'gp3'")), "throughput is only for gp3"),
        (
            "kmsKeyId",
            "!has(self.kmsKeyId) || self.?encrypted.orValue(true)".into(),
            "kmsKeyId needs an encrypted volume",
        ),
    ];
    for (field, cel, message) in checks {
        shape =
            if parent.is_empty() { shape.check_spec(field, cel, message) } else { shape.check(parent, cel, message) };
    }
    let grows = format!("self.spec{optional}size.orValue(65536) >= oldSelf.spec{optional}size.orValue(0)");
    shape
        .check_edit(size_field, grows, "cannot shrink: make a smaller volume and copy the data")
        .actions(&["DescribeVolumes", "ModifyVolume"])
        .actions(&KEY_ACTIONS)
        .codes(Class::Blocked, &["IncorrectModificationState"])
        .codes(Class::Quota, &["VolumeModificationRateExceeded"])
}

pub fn cannot_shrink(wanted: &Disk, found: &Disk) -> Option<&'static str> {
    (wanted.size < found.size).then_some("a volume cannot shrink")
}

pub async fn describe(cloud: &Ec2<'_>, filter: Filter) -> Result<Vec<types::Volume>, Failure> {
    Ok(list!(cloud.read().describe_volumes().filters(filter)))
}

/// The root among the EBS devices of an image or an instance. Some name /dev/sda1 as their root and map only /dev/sda.
pub fn root_of<'a, T>(
    root_type: Option<&DeviceType>,
    root_name: Option<&str>,
    disks: impl Iterator<Item = (&'a str, T)>,
) -> Option<(&'a str, T)> {
    disks.filter(|_| root_type != Some(&DeviceType::InstanceStore)).min_by_key(|(name, _)| Some(*name) != root_name)
}

impl Disk {
    /// AWS gives the key's ARN, however it was asked for. An alias cannot be compared with that, and is believed.
    pub fn of(volume: &types::Volume, asked_key: Option<&String>) -> Self {
        let key = filled(volume.kms_key_id());
        let is_asked =
            |asked: &&String| key.as_ref().is_some_and(|arn| asked.contains("alias/") || arn.ends_with(asked.as_str()));
        let volume_type = volume.volume_type().map(ToString::to_string);
        Self {
            size: volume.size,
            iops: volume.iops.filter(|_| matches!(volume_type.as_deref(), Some("gp3" | "io1" | "io2"))),
            throughput: volume.throughput.filter(|_| volume_type.as_deref() == Some("gp3")),
            volume_type,
            encrypted: volume.encrypted,
            kms_key_id: asked_key.filter(is_asked).cloned().or(key),
        }
    }

    /// With no type given, one that does not take the given iops or throughput gives way to gp3.
    pub fn type_to_send(&self, present: Option<&str>) -> Option<VolumeType> {
        let takes_iops = matches!(present, Some("io1" | "io2"));
        let needs_gp3 = self.throughput.is_some() || (self.iops.is_some() && !takes_iops);
        self.volume_type.as_deref().or(needs_gp3.then_some("gp3")).map(Into::into)
    }

    /// All that differs goes in one call, because AWS allows a volume only four changes a day.
    pub async fn modify(&self, cloud: &Ec2<'_>, id: &str, found: &Self) -> Result<Progress, Failure> {
        let request = (cloud.write()?.modify_volume().volume_id(id))
            .set_size(self.size.filter(|_| self.size > found.size))
            .set_volume_type(self.type_to_send(found.volume_type.as_deref()))
            .set_iops(self.iops)
            .set_throughput(self.throughput);
        request.send().await?;
        Ok(Progress::Done)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_root_is_the_named_device_or_else_the_first() {
        let root = |kind, name| root_of(Some(&kind), Some(name), [("/dev/sda", 1), ("/dev/sdb", 2)].into_iter());
        assert_eq!(root(DeviceType::Ebs, "/dev/sdb"), Some(("/dev/sdb", 2)));
        assert_eq!(root(DeviceType::Ebs, "/dev/sda1"), Some(("/dev/sda", 1)));
        assert_eq!(root(DeviceType::InstanceStore, "/dev/sda1"), None);
    }

    #[test]
    fn iops_with_no_type_mean_gp3_unless_the_present_type_takes_them() {
        let disk = Disk { iops: Some(4000), ..Disk::default() };
        assert_eq!(disk.type_to_send(Some("gp2")), Some(VolumeType::Gp3));
        assert_eq!(disk.type_to_send(Some("io2")), None);
        assert_eq!(Disk::default().type_to_send(Some("gp2")), None);
    }
}
