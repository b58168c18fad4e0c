import base64
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from .harness import TAGS, AccountTest, tagged, unique_name, where


class Instances(AccountTest):
    def interfaces(self, **filters: str) -> Any:
        return self.ec2.describe_network_interfaces(Filters=where(**filters))["NetworkInterfaces"]

    def groups_of(self, instance: str) -> list[str]:
        return [group["GroupId"] for group in self.instance(instance)["SecurityGroups"]]

    def new_profile(self) -> Any:
        return self.iam.create_instance_profile(InstanceProfileName=unique_name())["InstanceProfile"]["Arn"]

    def test_a_launch_with_everything(self) -> None:
        group, profile, token = self.new_group(), self.new_profile(), unique_name()
        interface = {"DeviceIndex": 0, "SubnetId": self.subnet, "Groups": [group], "PrivateIpAddress": "10.0.0.9"}
        disk = {"VolumeSize": 20, "VolumeType": "gp3", "Iops": 4000, "Throughput": 200, "Encrypted": True}
        name = self.new_instance(
            ClientToken=token,
            NetworkInterfaces=[{**interface, "AssociatePublicIpAddress": True}],
            BlockDeviceMappings=[{"DeviceName": "/dev/xvda", "Ebs": disk}],
            MetadataOptions={"HttpTokens": "required"},
            IamInstanceProfile={"Arn": profile},
            TagSpecifications=tagged("instance", "volume", "network-interface"),
        )
        instance = self.instance(name)
        self.holds(instance, PrivateIpAddress="10.0.0.9", Tags=TAGS, ClientToken=token, RootDeviceName="/dev/xvda")
        self.holds({"groups": self.groups_of(name)}, groups=[group])
        self.holds(instance["IamInstanceProfile"], Arn=profile)
        self.holds(instance["MetadataOptions"], HttpTokens="required")
        self.assertIn("PublicIpAddress", instance)
        [root] = instance["BlockDeviceMappings"]
        self.holds(root["Ebs"], DeleteOnTermination=True)
        self.holds(self.volume(root["Ebs"]["VolumeId"]), Size=20, Iops=4000, Throughput=200, Encrypted=True, Tags=TAGS)
        for found in (
            self.interfaces(subnet_id=self.subnet),
            self.interfaces(vpc_id=self.vpc),
            self.interfaces(group_id=group),
        ):
            self.holds(found[0], TagSet=TAGS)
        self.assertEqual(len(self.ec2.describe_instances(Filters=where(client_token=token))["Reservations"]), 1)

    def test_the_default_disk_is_the_root_device(self) -> None:
        self.holds(self.instance(self.new_instance())["BlockDeviceMappings"][0], DeviceName="/dev/xvda")

    def test_what_a_launch_names_must_exist(self) -> None:
        with self.refused("InvalidGroup.NotFound"):
            self.new_instance(NetworkInterfaces=[{"DeviceIndex": 0, "SubnetId": self.subnet, "Groups": ["sg-0"]}])
        with self.refused("InvalidParameterValue"):
            self.new_instance(IamInstanceProfile={"Name": "missing"})
        with self.refused("InvalidParameterDependency"):
            self.new_instance(
                BlockDeviceMappings=[{"DeviceName": "/dev/xvda", "Ebs": {"VolumeSize": 9, "VolumeType": "io2"}}]
            )
        self.assertEqual(self.interfaces(subnet_id=self.subnet), [])

    def test_an_ended_instance_frees_what_it_held(self) -> None:
        name = self.new_instance(PrivateIpAddress="10.0.0.9")
        for _ in range(2):
            self.ec2.terminate_instances(InstanceIds=[name])
        self.holds(self.instance(name)["State"], Name="terminated")
        self.assertEqual(self.interfaces(subnet_id=self.subnet), [])
        self.new_instance(PrivateIpAddress="10.0.0.9")

    def test_groups_change(self) -> None:
        old, new = self.new_group(), self.new_group()
        name = self.new_instance(SecurityGroupIds=[old])
        self.ec2.modify_instance_attribute(InstanceId=name, Groups=[new])
        self.assertEqual(self.groups_of(name), [new])
        self.assertEqual((len(self.interfaces(group_id=old)), len(self.interfaces(group_id=new))), (0, 1))

    def test_type_and_user_data_change_only_when_stopped(self) -> None:
        name = self.new_instance(UserData="old")

        def user_data() -> bytes:
            found = self.ec2.describe_instance_attribute(InstanceId=name, Attribute="userData")
            return base64.b64decode(found["UserData"]["Value"])

        self.assertEqual(user_data(), b"old")
        with self.refused("IncorrectInstanceState"):
            self.ec2.modify_instance_attribute(InstanceId=name, InstanceType={"Value": "t3.large"})
        self.ec2.stop_instances(InstanceIds=[name])
        self.ec2.modify_instance_attribute(InstanceId=name, InstanceType={"Value": "t3.large"})
        self.holds(self.instance(name), InstanceType="t3.large")
        self.ec2.modify_instance_attribute(InstanceId=name, UserData={"Value": b"#!/bin/sh\n"})
        self.assertEqual(user_data(), b"#!/bin/sh\n")

    def test_metadata_options_change_one_at_a_time(self) -> None:
        name = self.new_instance(MetadataOptions={"HttpTokens": "required"})
        self.ec2.modify_instance_metadata_options(InstanceId=name, HttpPutResponseHopLimit=2)
        self.holds(self.instance(name)["MetadataOptions"], HttpTokens="required", HttpPutResponseHopLimit=2)

    def test_profile_associations(self) -> None:
        name, old, new = self.new_instance(), self.new_profile(), self.new_profile()

        def associations() -> Any:
            found = self.ec2.describe_iam_instance_profile_associations(Filters=where(instance_id=name))
            return found["IamInstanceProfileAssociations"]

        self.ec2.associate_iam_instance_profile(InstanceId=name, IamInstanceProfile={"Arn": old})
        first = associations()[0]["AssociationId"]
        self.ec2.replace_iam_instance_profile_association(AssociationId=first, IamInstanceProfile={"Arn": new})
        self.holds(associations()[0]["IamInstanceProfile"], Arn=new)
        self.holds(self.instance(name)["IamInstanceProfile"], Arn=new)
        self.ec2.disassociate_iam_instance_profile(AssociationId=associations()[0]["AssociationId"])
        self.assertEqual(associations(), [])
        self.holds(self.instance(name), IamInstanceProfile=None)


class Volumes(AccountTest):
    def test_a_volume_grows_and_changes_type(self) -> None:
        name = self.new_volume(VolumeType="gp2")
        self.ec2.modify_volume(VolumeId=name, VolumeType="gp3")
        self.holds(self.volume(name), VolumeType="gp3", Iops=3000, Throughput=125)
        self.ec2.modify_volume(VolumeId=name, Size=20, Iops=4000, Throughput=200)
        self.holds(self.volume(name), Size=20, Iops=4000, Throughput=200)
        with self.refused("InvalidParameterValue"):
            self.ec2.modify_volume(VolumeId=name, Size=5)

    def test_attachments(self) -> None:
        instance, name = self.new_instance(), self.new_volume()
        with self.refused("InvalidVolume.ZoneMismatch"):
            self.ec2.attach_volume(VolumeId=self.new_volume("b"), InstanceId=instance, Device="/dev/sdg")
        self.ec2.attach_volume(VolumeId=name, InstanceId=instance, Device="/dev/sdf")
        self.holds(self.volume(name)["Attachments"][0], State="attached", DeleteOnTermination=False)
        with self.refused("VolumeInUse"):
            self.ec2.attach_volume(VolumeId=name, InstanceId=instance, Device="/dev/sdf")
        self.ec2.detach_volume(VolumeId=name)
        self.holds(self.volume(name), State="available")

    def test_a_snapshot_outlives_its_volume(self) -> None:
        name = self.new_volume()
        self.ec2.create_snapshot(VolumeId=name, TagSpecifications=tagged("snapshot"))
        self.ec2.delete_volume(VolumeId=name)
        [snapshot] = self.ec2.describe_snapshots(OwnerIds=["self"], Filters=where(volume_id=name))["Snapshots"]
        self.holds(snapshot, Tags=TAGS, State="completed")


class KeyPairs(AccountTest):
    def import_key(self) -> tuple[Any, bytes]:
        key = Ed25519PrivateKey.generate().public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH)
        made = self.ec2.import_key_pair(
            KeyName=unique_name(), PublicKeyMaterial=key, TagSpecifications=tagged("key-pair")
        )
        return made, key

    def test_by_filter(self) -> None:
        (made, key), _ = self.import_key(), self.import_key()
        for filters in (where(key_name=made["KeyName"]), where(key_pair_id=made["KeyPairId"], tag_key="owner")):
            [found] = self.ec2.describe_key_pairs(Filters=filters, IncludePublicKey=True)["KeyPairs"]
            self.holds(found, PublicKey=key.decode(), Tags=TAGS, KeyType="ed25519")

    def test_by_id(self) -> None:
        (made, _), _ = self.import_key(), self.import_key()
        self.assertEqual(len(self.ec2.describe_key_pairs(KeyPairIds=[made["KeyPairId"]])["KeyPairs"]), 1)
        self.ec2.delete_key_pair(KeyPairId=made["KeyPairId"])
        with self.refused("InvalidKeyPair.NotFound"):
            self.ec2.describe_key_pairs(KeyNames=[made["KeyName"]])
