import json
import time
from typing import Any
from urllib.error import HTTPError

from botocore.exceptions import ConnectionClosedError

from .harness import AccountTest, control, unique_name, where
from .test_iam import POLICY, TRUST


class Rules(AccountTest):
    def rule(self, effect: Any, **more: Any) -> None:
        control("rules", [{"action": "CreateSubnet", "effect": effect, **more}])
        self.addCleanup(control, "rules", [])

    def subnet_count(self) -> int:
        return len(self.ec2.describe_subnets(Filters=where(vpc_id=self.vpc))["Subnets"])

    def test_a_refusal_strikes_what_it_names_as_often_as_told(self) -> None:
        self.rule({"refuse": {"code": "Denied", "message": "<no>", "status": 403}}, contains="10.0.2.", times=1)
        control("calls/reset")
        self.new_subnet("10.0.1.0/24")
        with self.refused("Denied"):
            self.new_subnet("10.0.2.0/24")
        self.new_subnet("10.0.2.0/24")
        log = control("log")
        self.assertEqual([entry["error"] for entry in log], [None, "Denied", None])
        self.holds(log[0], action="CreateSubnet", writes=True)

    def test_only_a_lost_call_is_carried_out(self) -> None:
        for effect, count in (("ignore", 1), ("lose", 2)):
            self.rule(effect)
            with self.assertRaises(ConnectionClosedError):
                self.new_subnet("10.0.1.0/24")
            self.assertEqual(self.subnet_count(), count)

    def test_a_held_call_is_answered_late(self) -> None:
        self.rule({"hold": 0.2})
        began = time.monotonic()
        self.new_subnet("10.0.1.0/24")
        self.assertGreaterEqual(time.monotonic() - began, 0.2)

    def test_a_mistyped_order_is_refused(self) -> None:
        for name, order in (("rules", [{"action": "CreateVpc", "effect": "drop"}]), ("set", {"lag": 1})):
            with self.assertRaises(HTTPError) as caught:
                control(name, order)
            self.assertEqual(caught.exception.code, 400)


class States(AccountTest):
    def test_starting_and_ending_take_time(self) -> None:
        def states() -> tuple[str, str]:
            return self.instance(instance)["State"]["Name"], self.nat(nat)["State"]

        self.weather(pending_s=60)
        instance, nat = self.new_instance(), self.new_nat()
        self.assertEqual(states(), ("pending", "pending"))
        self.weather(pending_s=0)
        self.assertEqual(states(), ("running", "available"))
        self.weather(pending_s=60)
        self.ec2.terminate_instances(InstanceIds=[instance])
        self.ec2.delete_nat_gateway(NatGatewayId=nat)
        self.assertEqual(states(), ("shutting-down", "deleting"))
        with self.refused("DependencyViolation"):
            self.ec2.delete_subnet(SubnetId=self.subnet)
        self.weather(pending_s=0)
        self.assertEqual(states(), ("terminated", "deleted"))
        self.ec2.delete_subnet(SubnetId=self.subnet)

    def test_new_ids_lag(self) -> None:
        self.weather(lag_s=60)
        gateway = self.new_gateway()
        with self.refused("InvalidInternetGatewayID.NotFound"):
            self.ec2.delete_internet_gateway(InternetGatewayId=gateway)
        listed = self.ec2.describe_internet_gateways(Filters=where(internet_gateway_id=gateway))
        self.assertEqual(listed["InternetGateways"], [])

    def test_a_token_makes_one_instance(self) -> None:
        token = unique_name()
        instance = self.new_instance(ClientToken=token)
        self.assertEqual(self.new_instance(ClientToken=token), instance)
        self.ec2.terminate_instances(InstanceIds=[instance])
        with self.refused("IdempotentInstanceTerminated"):
            self.new_instance(ClientToken=token)

    def test_the_next_nat_gateway_fails(self) -> None:
        control("fail-next-nat", {"code": "Gateway.NotAttached", "message": "no gateway"})
        failed = self.nat(self.new_nat())
        self.holds(failed, State="failed", FailureCode="Gateway.NotAttached", FailureMessage="no gateway")
        self.ec2.release_address(AllocationId=failed["NatGatewayAddresses"][0]["AllocationId"])
        self.holds(self.nat(self.new_nat()), State="available")

    def test_a_detach_stays_busy_until_told(self) -> None:
        volume = self.new_volume()
        self.ec2.attach_volume(VolumeId=volume, InstanceId=self.new_instance(), Device="/dev/sdf")
        control("busy-volumes", [volume])
        self.ec2.detach_volume(VolumeId=volume)
        self.holds(self.volume(volume)["Attachments"][0], State="busy")
        control("busy-volumes", [])
        self.holds(self.volume(volume), State="available")

    def test_aws_tags_stay(self) -> None:
        name, tag = unique_name(), {"Key": "aws:owner", "Value": "them"}
        role = self.iam.create_role(RoleName=name, AssumeRolePolicyDocument=json.dumps(TRUST))["Role"]["Arn"]
        policy = self.iam.create_policy(PolicyName=name, PolicyDocument=json.dumps(POLICY))["Policy"]["Arn"]
        for resource in (self.vpc, role, policy):
            control("tag", {"resource": resource, "key": tag["Key"], "value": tag["Value"]})
        with self.refused("InvalidParameterValue"):
            self.ec2.delete_tags(Resources=[self.vpc], Tags=[tag])
        with self.refused("InvalidInput"):
            self.iam.untag_role(RoleName=name, TagKeys=[tag["Key"]])
        self.holds(self.ec2.describe_vpcs(VpcIds=[self.vpc])["Vpcs"][0], Tags=[tag])
        self.holds(self.iam.list_role_tags(RoleName=name), Tags=[tag])
        self.holds(self.iam.list_policy_tags(PolicyArn=policy), Tags=[tag])
