use aws_sdk_ec2::{
    operation::{
        modify_instance_attribute::builders::ModifyInstanceAttributeFluentBuilder as ModifyInstance,
        modify_volume::builders::ModifyVolumeFluentBuilder as ModifyVolume,
    },
    primitives::Blob,
    types::{AttributeValue, HttpTokensState, InstanceMetadataEndpointState, SecureBlobAttributeValue, VolumeType},
};

use super::case::{Case, Edit};
use crate::{
    ec2::account::{self, filter},
    harness::{Blocking, Test, eventually},
};

cases![instance, volume, volume_attachment, address, address_association];

const TWO_INSTANCES: &str = "
    VPC/main: {cidrBlock: 10.0.0.0/16}
    Subnet/main: {vpcName: main, cidrBlock: 10.0.1.0/24, availabilityZone: ${zone}}
    InternetGateway/main: {}
    InternetGatewayAttachment/main: {vpcName: main, internetGatewayName: main}
    EC2Instance/a: {subnetName: main, imageId: ${image}, instanceType: t3.micro}
    EC2Instance/b: {subnetName: main, imageId: ${image}, instanceType: t3.micro}
    Volume/main: {availabilityZone: ${zone}, size: 1}
    EIP/main: {}";

fn while_stopped(t: &Test, id: &str, change: impl FnOnce(ModifyInstance) -> ModifyInstance) {
    t.ec2().stop_instances().instance_ids(id).send().done();
    eventually("the instance to stop", || account::instance(t, id).filter(|found| found["state"] == "stopped"));
    change(t.ec2().modify_instance_attribute().instance_id(id)).send().done();
    t.ec2().start_instances().instance_ids(id).send().done();
}

fn modify_root_volume(t: &Test) -> ModifyVolume {
    t.ec2().modify_volume().volume_id(&t.get("EC2Instance/it").status.outputs["rootVolumeId"])
}

pub fn join_group_a(t: &Test, id: &str) {
    t.ec2().modify_instance_attribute().instance_id(id).groups(t.get("EC2SecurityGroup/a").id()).send().done();
}

pub fn lose_profile(t: &Test, id: &str) {
    let request = t.ec2().describe_iam_instance_profile_associations().filters(filter("instance-id", id));
    let association = request.send().done().iam_instance_profile_associations.unwrap().remove(0);
    t.ec2().disassociate_iam_instance_profile().set_association_id(association.association_id).send().done();
}

fn instance_edits() -> Vec<Edit> {
    vec![
        Edit::new("{instanceType: t3.large, allowStop: true}", |t, id| {
            while_stopped(t, id, |request| request.instance_type(AttributeValue::builder().value("t3.nano").build()));
        })
        .seen("{instanceType: t3.large, state: running}"),
        Edit::new("userData: two", |t, id| {
            let data = SecureBlobAttributeValue::builder().value(Blob::new("theirs")).build();
            while_stopped(t, id, |request| request.user_data(data));
        })
        .seen("{userDataBase64: dHdv, state: running}")
        .returns_to("{userDataBase64: '', state: running}"),
        Edit::new("{ec2SecurityGroupName: null, ec2SecurityGroupNames: [b, c]}", join_group_a)
            .seen("groups: {a: null, b: true, c: true}")
            .returns_to("groups: {default: true, b: null, c: null}"),
        Edit::new("iamInstanceProfileName: b", lose_profile).seen("profile: ${ns}-b").returns_to("profile: null"),
        Edit::new("metadataOptions: {httpTokens: optional, httpPutResponseHopLimit: 1}", |t, id| {
            let request = t.ec2().modify_instance_metadata_options().instance_id(id).http_put_response_hop_limit(9);
            request.http_tokens(HttpTokensState::Required).send().done();
        })
        .returns_to("metadataOptions: {httpTokens: required, httpPutResponseHopLimit: 2}"),
        Edit::new("metadataOptions: {httpEndpoint: disabled}", |t, id| {
            let request = t.ec2().modify_instance_metadata_options().instance_id(id);
            request.http_endpoint(InstanceMetadataEndpointState::Enabled).send().done();
        })
        .returns_to("metadataOptions: {httpEndpoint: enabled, httpTokens: required}"),
        Edit::irreversible("rootVolume: {size: 30}"),
        // AWS limits how often a volume is modified.
        Edit::new("rootVolume: {volumeType: gp3}", |t, _| {
            modify_root_volume(t).volume_type(VolumeType::Standard).send().done();
        })
        .only_emulated(),
        Edit::new("rootVolume: {iops: 4000, throughput: 200}", |t, _| {
            modify_root_volume(t).iops(5000).throughput(300).send().done();
        })
        .returns_to("rootVolume: {iops: 3000, throughput: 125}")
        .only_emulated(),
    ]
}

pub fn instance() -> Case {
    Case {
        given: "
            VPC/main: {cidrBlock: 10.0.0.0/16}
            Subnet/main: {vpcName: main, cidrBlock: 10.0.1.0/24}
            InternetGateway/main: {}
            InternetGatewayAttachment/main: {vpcName: main, internetGatewayName: main}
            EC2SecurityGroup/a: {vpcName: main, ec2SecurityGroupName: a}
            EC2SecurityGroup/b: {vpcName: main, ec2SecurityGroupName: b}
            EC2SecurityGroup/c: {vpcName: main, ec2SecurityGroupName: c}
            EC2KeyPair/main: {ec2KeyPairName: ${ns}-key}
            IAMInstanceProfile/a: {iamInstanceProfileName: ${ns}-a}
            IAMInstanceProfile/b: {iamInstanceProfileName: ${ns}-b}",
        spec: "{imageId: ${image}, instanceType: t3.micro, subnetName: main, ec2KeyPair: main, userData: one,
                ec2SecurityGroupName: a, ec2SecurityGroupNames: [b], iamInstanceProfileName: a,
                privateIpAddress: 10.0.1.10, associatePublicIpAddress: true, rootVolume: {size: 20, volumeType: gp2}}",
        read: account::instance,
        created: "{imageId: ${image}, instanceType: t3.micro, subnetId: ${Subnet/main}, keyName: ${ns}-key,
                   userDataBase64: b25l, groups: {a: true, b: true, default: null}, profile: ${ns}-a,
                   privateIpAddress: 10.0.1.10, isPublic: true, state: running,
                   rootVolume: {size: 20, volumeType: gp2, encrypted: true}, metadataOptions: {httpTokens: required}}",
        edits: instance_edits(),
        unedited: &[("userDataSecret.name", "it only fills userData")],
        retag: Some(account::retag),
        destroy: |t, id| drop(t.ec2().terminate_instances().instance_ids(id).send().done()),
        ..Case::of("EC2Instance")
    }
}

pub fn volume() -> Case {
    Case {
        spec: "{availabilityZone: ${zone}, size: 10}",
        read: account::volume,
        created: "{availabilityZone: ${zone}, size: 10, volumeType: gp3, iops: 3000, throughput: 125, encrypted: true}",
        edits: vec![
            Edit::irreversible("size: 20"),
            Edit::new("{iops: 4000, throughput: 200}", |t, id| {
                t.ec2().modify_volume().volume_id(id).iops(5000).throughput(300).send().done();
            })
            .returns_to("{iops: 3000, throughput: 125}")
            .only_emulated(),
            Edit::new("{volumeType: io2, iops: 500}", |t, id| {
                t.ec2().modify_volume().volume_id(id).volume_type(VolumeType::Gp2).send().done();
            })
            .returns_to("{volumeType: gp3, iops: 3000}")
            .only_emulated(),
        ],
        retag: Some(account::retag),
        destroy: |t, id| drop(t.ec2().delete_volume().volume_id(id).send().done()),
        ..Case::of("Volume")
    }
}

pub fn volume_attachment() -> Case {
    Case {
        given: TWO_INSTANCES,
        spec: "{volumeName: main, ec2InstanceName: a, devicePath: /dev/xvdf}",
        read: |t, id| {
            Some(account::volume(t, id.split_once('_')?.0)?["attachment"].take()).filter(|found| !found.is_null())
        },
        created: "{instanceId: ${EC2Instance/a}, devicePath: /dev/xvdf}",
        destroy: |t, _| drop(t.ec2().detach_volume().volume_id(t.get("Volume/main").id()).send().done()),
        ..Case::of("EC2VolumeAttachment")
    }
}

pub fn address() -> Case {
    Case {
        read: account::address,
        created: "domain: vpc",
        retag: Some(account::retag),
        destroy: |t, id| drop(t.ec2().release_address().allocation_id(id).send().done()),
        ..Case::of("EIP")
    }
}

pub fn address_association() -> Case {
    let move_back = |t: &Test, _: &str| {
        let request = t.ec2().associate_address().allocation_id(t.get("EIP/main").id()).allow_reassociation(true);
        request.instance_id(t.get("EC2Instance/a").id()).send().done();
    };
    Case {
        given: TWO_INSTANCES,
        prepare: |t| t.define("interface", &account::new_interface(t, "${Subnet/main}")),
        spec: "{allocationName: main, ec2InstanceName: a}",
        read: |t, id| {
            let mut address = account::address_where(t, "association-id", id)?;
            address["tags"].take();
            Some(address)
        },
        created: "{allocationId: ${EIP/main}, instanceId: ${EC2Instance/a}}",
        edits: vec![
            Edit::new("ec2InstanceName: b", move_back).seen("instanceId: ${EC2Instance/b}"),
            Edit::new("{ec2InstanceName: null, networkInterfaceId: ${interface}}", move_back),
        ],
        destroy: |t, id| drop(t.ec2().disassociate_address().association_id(id).send().done()),
        ..Case::of("EIPAssociation")
    }
}
