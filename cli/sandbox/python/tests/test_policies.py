"""What the generated policies allow and refuse, by the evaluator that holds the functions to them."""

import json
import tempfile
import unittest
from pathlib import Path
from typing import Any

from authorization.callers import FORWARDER, FUNCTION_KEY, HOME_ACCOUNT, Authority, Caller, Rights
from authorization.demand import STACK_TAG, Demand, pass_role
from authorization.template import key_arn

from .harness import REGION

INFRA = Path(__file__).parents[4] / "infra"
STACK, MEMBER = "prod", "222222222222"
OURS, THEIRS = {STACK_TAG: STACK}, {STACK_TAG: "other"}
ROLE, OWN_ROLE = (f"arn:aws:iam::{HOME_ACCOUNT}:role/{name}" for name in ("app", "kloudformation/prod/prod-VPC"))
BOUNDARY = f"arn:aws:iam::{HOME_ACCOUNT}:policy/kloudformation/prod/prod-boundary"
KEY = key_arn(REGION, HOME_ACCOUNT, STACK)
ADMINISTRATOR = {"Statement": [{"Effect": "Allow", "Action": "*", "Resource": "*"}]}
SEALED = {"kms:EncryptionContext:stack": STACK, "kms:EncryptionContext:namespace": "team"}


def arn(service: str, name: str) -> str:
    return f"arn:aws:{service}:{REGION}:{HOME_ACCOUNT}:{name}"


def authority(**parameters: str) -> Authority:
    """With the template's own defaults, and not the sandbox's."""
    settings = {
        "name": STACK,
        "template_file": str(INFRA / "template.yaml"),
        "member_file": str(INFRA / "member.yaml"),
        "parameters": {"UnboundedRoles": "false", "OtherMemberRoles": ""} | parameters,
    }
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(json.dumps(settings))
        file.flush()
        return Authority(Path(file.name), REGION)


def caller(name: str) -> Caller:
    return Caller(name, STACK, FUNCTION_KEY)


def role_of(name: str, **parameters: str) -> Any:
    return authority(**parameters).rights(caller(name))


def bounded(action: str, boundary: str, role: str = ROLE) -> Demand:
    return Demand(action, role, OURS, OURS, {"iam:PermissionsBoundary": boundary})


class Policies(unittest.TestCase):
    def expect(self, rights: Rights, allowed: list[Demand], refused: list[Demand]) -> None:
        self.assertEqual([demand for demand in allowed if not rights.allows(demand)], [])
        self.assertEqual([demand for demand in refused if rights.allows(demand)], [])

    def test_a_kind_makes_and_changes_only_what_has_the_stacks_tag(self) -> None:
        vpc = arn("ec2", "vpc/vpc-1")
        self.expect(
            role_of("VPC"),
            allowed=[
                Demand("ec2:CreateVpc", vpc, {}, OURS),
                Demand("ec2:DeleteVpc", vpc, OURS),
                Demand("ec2:CreateTags", vpc, {}, OURS),
                Demand("ec2:CreateTags", vpc, OURS, {"team": "a"}),
            ],
            refused=[
                Demand("ec2:CreateVpc", vpc),
                Demand("ec2:DeleteVpc", vpc),
                Demand("ec2:DeleteVpc", vpc, THEIRS),
                Demand("ec2:CreateTags", vpc, {}, {"team": "a"}),
                Demand("ec2:CreateTags", vpc, THEIRS, OURS),
                Demand("ec2:DeleteTags", vpc, THEIRS),
                Demand("ec2:CreateTags", arn("ec2", "instance/i-1"), {}, OURS),
                Demand("ec2:DeleteSubnet", arn("ec2", "subnet/subnet-1"), OURS),
            ],
        )

    def test_a_route_goes_in_any_table_but_another_stacks(self) -> None:
        routes = [Demand("ec2:CreateRoute", arn("ec2", "route-table/rtb-1"), tags) for tags in (OURS, {}, THEIRS)]
        self.expect(role_of("Route"), routes[:2], routes[2:])

    def test_a_machine_puts_only_the_users_tags_on_volumes(self) -> None:
        volume, team = arn("ec2", "volume/vol-1"), {"team": "a"}
        allowed = [Demand(action, volume, {}, team) for action in ("ec2:CreateTags", "ec2:DeleteTags")]
        refused = [Demand("ec2:CreateTags", volume, {}, OURS), Demand("ec2:CreateTags", volume, THEIRS, team)]
        self.expect(role_of("Machine"), allowed, refused)

    def test_only_a_role_with_a_boundary_is_empowered(self) -> None:
        other = f"arn:aws:iam::{HOME_ACCOUNT}:policy/teams/a"
        unbounded = [
            Demand("iam:CreateRole", ROLE, {}, OURS),
            Demand("iam:PutRolePolicy", ROLE, OURS),
            Demand("iam:UpdateAssumeRolePolicy", ROLE, OURS),
            bounded("iam:DeleteRolePermissionsBoundary", BOUNDARY),
        ]
        elsewhere = [bounded("iam:CreateRole", other), bounded("iam:PutRolePermissionsBoundary", other)]
        inside = [bounded("iam:CreateRole", BOUNDARY), bounded("iam:PutRolePolicy", BOUNDARY)]
        self.expect(role_of("Role"), inside, unbounded + elsewhere)
        self.expect(role_of("Role", OtherBoundaries="arn:aws:iam::*:policy/teams/*"), inside + elsewhere, unbounded)
        self.expect(role_of("Role", UnboundedRoles="true"), unbounded, [bounded("iam:TagRole", BOUNDARY, OWN_ROLE)])
        edits = [Demand("iam:CreatePolicyVersion", policy, OURS) for policy in (f"{other}-not", other, BOUNDARY)]
        self.expect(role_of("IAMPolicy", OtherBoundaries=other), edits[:1], edits[1:])

    def test_roles_are_passed_only_to_the_kinds_service(self) -> None:
        refused = [pass_role(ROLE, "lambda"), pass_role(OWN_ROLE, "ec2")]
        self.expect(role_of("EC2Instance"), [pass_role(ROLE, "ec2")], refused)
        narrowed = role_of("EC2Instance", PassableRoles="arn:aws:iam::*:role/nodes/*")
        self.expect(narrowed, [pass_role(ROLE.replace("app", "nodes/a"), "ec2")], [pass_role(ROLE, "ec2")])

    def test_a_function_cannot_change_the_grants_or_the_stack(self) -> None:
        def put(partition: str) -> Demand:
            return Demand(
                "dynamodb:PutItem", arn("dynamodb", "table/prod"), context={"dynamodb:LeadingKeys": [partition]}
            )

        member = f"arn:aws:iam::{MEMBER}:role/"
        self.expect(
            role_of("VPC"),
            allowed=[
                put("record/VPC"),
                Demand("kms:Decrypt", KEY, context=SEALED),
                Demand("sts:AssumeRole", f"{member}kloudformation/prod/prod-member"),
            ],
            refused=[
                put("settings"),
                Demand("kms:Decrypt", KEY),
                Demand("sts:AssumeRole", f"{member}OrganizationAccountAccessRole"),
                Demand("sqs:ReceiveMessage", arn("sqs", "prod-Role")),
                Demand("sqs:SendMessage", arn("sqs", "prod-2-VPC")),
            ],
        )

    def test_the_forwarder_only_sends_receives_statuses_and_seals(self) -> None:
        self.expect(
            role_of(FORWARDER),
            allowed=[
                Demand("sqs:SendMessage", arn("sqs", "prod-VPC")),
                Demand("sqs:ReceiveMessage", arn("sqs", "prod-status")),
                Demand("kms:GenerateDataKey", KEY, context=SEALED),
            ],
            refused=[
                Demand("sqs:ReceiveMessage", arn("sqs", "prod-VPC")),
                Demand("sqs:SendMessage", arn("sqs", "prod-status")),
                Demand("kms:Decrypt", KEY, context=SEALED),
                Demand("dynamodb:GetItem", arn("dynamodb", "table/prod")),
                Demand("ec2:DescribeVpcs"),
            ],
        )

    def test_the_boundary_leaves_nodes_their_work_and_closes_iam_and_the_stack(self) -> None:
        boundary = authority().home(STACK).policy("Boundary")
        self.expect(
            Rights(caller("node"), HOME_ACCOUNT, [ADMINISTRATOR], [boundary]),
            allowed=[
                Demand("ec2:CreateFleet", request_tags={"karpenter.sh/nodepool": "a"}),
                Demand("iam:CreateInstanceProfile", f"arn:aws:iam::{HOME_ACCOUNT}:instance-profile/nodes"),
                Demand("iam:CreateServiceLinkedRole", f"arn:aws:iam::{HOME_ACCOUNT}:role/aws-service-role/elb"),
                Demand("sqs:ReceiveMessage", arn("sqs", "karpenter")),
                Demand("kms:Decrypt", arn("kms", "key/1"), context={"kms:ResourceAliases": ["alias/aws/ssm"]}),
                Demand("sts:AssumeRole", f"arn:aws:iam::{MEMBER}:role/app"),
                *map(Demand, ["ssmmessages:OpenDataChannel", "eks-auth:AssumeRoleForPodIdentity", "s3:GetObject"]),
                pass_role(ROLE.replace("app", "kloudformation-nodes/a"), "ec2"),
            ],
            refused=[
                *(Demand(f"iam:{name}", ROLE) for name in ("CreateRole", "PutRolePolicy", "CreateAccessKey")),
                Demand("iam:CreatePolicyVersion", BOUNDARY),
                Demand("sts:AssumeRole", ROLE),
                Demand("sts:AssumeRole", f"arn:aws:iam::{MEMBER}:role/kloudformation/prod/prod-member"),
                Demand("dynamodb:PutItem", arn("dynamodb", "table/prod")),
                Demand("sqs:SendMessage", arn("sqs", "prod-Role")),
                Demand("lambda:UpdateFunctionCode", arn("lambda", "function:prod-Role")),
                Demand("kms:Decrypt", KEY, context={"kms:ResourceAliases": ["alias/prod"]}),
                Demand("ec2:CreateTags", request_tags=OURS),
                *map(
                    Demand, ["cloudformation:UpdateStack", "eks:CreateAccessEntry", "organizations:LeaveOrganization"]
                ),
                pass_role(ROLE, "ec2"),
                pass_role(ROLE, "lambda"),
                pass_role(OWN_ROLE, "ec2"),
                Demand("s3:PutObject", f"arn:aws:s3:::kloudformation-0a1b-{ROLE.split(':')[4]}-us-west-2/code.zip"),
            ],
        )

    def test_the_boundary_keeps_a_role_from_seizing_what_objects_made(self) -> None:
        seizing = ["ec2:TerminateInstances", "ec2:ModifyInstanceAttribute", "ec2:CreateSnapshot", "ec2:DeleteVpc"]
        seizing += ["ec2:ReplaceIamInstanceProfileAssociation", "ssm:SendCommand", "eks:DeleteCluster"]
        work = ["ec2:AttachVolume", "ec2:AuthorizeSecurityGroupIngress", "ec2:RunInstances", "ssm:PutParameter"]
        work += ["autoscaling:SetDesiredCapacity", "eks:DescribeCluster", "sqs:DeleteMessage"]
        self.expect(
            Rights(caller("node"), HOME_ACCOUNT, [ADMINISTRATOR], [authority().home(STACK).policy("Boundary")]),
            allowed=[*(Demand(action, "*", OURS) for action in work), *map(Demand, seizing)],
            refused=[Demand(action, "*", tags) for action in seizing for tags in (OURS, THEIRS)],
        )

    def test_the_documented_statements_confine_a_role_to_its_namespace(self) -> None:
        example = (INFRA.parent / "docs/hardening.md").read_text().split("```json")[1].split("```")[0]
        boundary = {"Statement": ADMINISTRATOR["Statement"] + json.loads(example)}

        def of(namespace: str) -> list[Demand]:
            token = arn("ssm", f"parameter/kloudformation/{STACK}/swarms/{namespace}/web/1/workers/token")
            tags = OURS | {"kloudformation.dev/object": f"Volume/{namespace}/team-a"}
            return [Demand("ec2:DetachVolume", arn("ec2", "volume/vol-1"), tags), Demand("ssm:GetParameter", token)]

        self.expect(
            Rights(caller("node"), HOME_ACCOUNT, [ADMINISTRATOR], [boundary]),
            allowed=[*of("team-a"), Demand("s3:GetObject")],
            refused=[*of("team-b"), *of("team-a2"), Demand("ssm:GetParametersByPath", arn("ssm", "parameter/"))],
        )

    def test_a_session_in_a_member_account_has_only_its_kinds_rights(self) -> None:
        policy = f"arn:aws:iam::{MEMBER}:policy/kloudformation/prod/prod-VPC"
        vpc, subnet = arn("ec2", "vpc/vpc-1"), arn("ec2", "subnet/subnet-1")
        own = Demand("ec2:DeleteVpc", vpc, OURS)
        others = [Demand("ec2:DeleteVpc", vpc), Demand("ec2:DeleteSubnet", subnet, OURS)]
        self.expect(authority().session_rights(caller("VPC"), MEMBER, (policy,)), [own], others)
        self.expect(authority().session_rights(caller("VPC"), MEMBER, (f"{policy}-typo",)), [], [own])
