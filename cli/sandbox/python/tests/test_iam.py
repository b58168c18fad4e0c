import json
from typing import Any

from .harness import TAGS, AccountTest, unique_name

# A reader decodes each document once, so `%20` survives only if the account encoded it.
STATEMENT = {"Effect": "Allow", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::a%20b"}
POLICY = {"Version": "2012-10-17", "Statement": [STATEMENT]}
TRUST = {
    "Version": "2012-10-17",
    "Statement": [
        {
            "Effect": "Allow",
            "Action": "sts:AssumeRole",
            "Principal": {"Service": "ec2.amazonaws.com"},
            "Condition": {"StringEquals": {"sts:ExternalId": "a%20b"}},
        }
    ],
}
READ_ONLY = "arn:aws:iam::aws:policy/ReadOnlyAccess"


class Iam(AccountTest):
    def setUp(self) -> None:
        super().setUp()
        self.name = unique_name()
        self.policy = self.iam.create_policy(PolicyName=self.name, PolicyDocument=json.dumps(POLICY), Tags=TAGS)[
            "Policy"
        ]["Arn"]
        self.iam.create_role(
            RoleName=self.name, AssumeRolePolicyDocument=json.dumps(TRUST), Description="old", Tags=TAGS
        )
        self.iam.create_instance_profile(InstanceProfileName=self.name, Tags=TAGS)

    def role(self) -> Any:
        return self.iam.get_role(RoleName=self.name)["Role"]

    def test_names_ignore_case(self) -> None:
        with self.refused("EntityAlreadyExists"):
            self.iam.create_role(RoleName=self.name.upper(), AssumeRolePolicyDocument=json.dumps(TRUST))
        self.holds(self.iam.get_role(RoleName=self.name.upper())["Role"], RoleName=self.name)

    def test_documents_come_back_reshaped(self) -> None:
        with self.refused("MalformedPolicyDocument"):
            self.iam.create_role(RoleName=unique_name(), AssumeRolePolicyDocument="not JSON")
        statement = {"Effect": "Allow", "Action": ["sts:AssumeRole"], "Principal": {"AWS": ["111122223333"]}}
        document = json.dumps({**TRUST, "Statement": [statement]})
        self.iam.update_assume_role_policy(RoleName=self.name, PolicyDocument=document)
        [found] = self.role()["AssumeRolePolicyDocument"]["Statement"]
        self.holds(found, Action="sts:AssumeRole", Principal={"AWS": "arn:aws:iam::111122223333:root"})

    def test_a_policy_version_is_encoded(self) -> None:
        self.holds(self.iam.get_policy_version(PolicyArn=self.policy, VersionId="v1")["PolicyVersion"], Document=POLICY)

    def test_an_update_keeps_what_it_leaves_out(self) -> None:
        self.iam.update_role(RoleName=self.name, MaxSessionDuration=7200)
        self.holds(self.role(), Description="old", MaxSessionDuration=7200)

    def test_boundaries(self) -> None:
        self.iam.put_role_permissions_boundary(RoleName=self.name, PermissionsBoundary=self.policy)
        self.holds(self.role()["PermissionsBoundary"], PermissionsBoundaryArn=self.policy)
        self.iam.delete_role_permissions_boundary(RoleName=self.name)
        self.holds(self.role(), PermissionsBoundary=None)

    def test_tags(self) -> None:
        kinds = {"role": {"RoleName": self.name}, "policy": {"PolicyArn": self.policy}}
        kinds["instance_profile"] = {"InstanceProfileName": self.name}
        for kind, name in kinds.items():
            with self.subTest(kind):
                getattr(self.iam, f"tag_{kind}")(**name, Tags=[{"Key": "new", "Value": ""}])
                getattr(self.iam, f"untag_{kind}")(**name, TagKeys=["owner"])
                self.holds(getattr(self.iam, f"list_{kind}_tags")(**name), Tags=[{"Key": "new", "Value": ""}])

    def test_authorization_details(self) -> None:
        self.iam.put_role_permissions_boundary(RoleName=self.name, PermissionsBoundary=self.policy)
        self.iam.put_role_policy(RoleName=self.name, PolicyName="inline", PolicyDocument=json.dumps(POLICY))
        self.iam.attach_role_policy(RoleName=self.name, PolicyArn=READ_ONLY)
        self.iam.add_role_to_instance_profile(RoleName=self.name, InstanceProfileName=self.name)
        self.iam.create_policy_version(PolicyArn=self.policy, PolicyDocument=json.dumps(POLICY), SetAsDefault=True)
        details = self.iam.get_account_authorization_details(Filter=["Role", "LocalManagedPolicy"])
        [role] = (role for role in details["RoleDetailList"] if role["RoleName"] == self.name)
        self.holds(role, AssumeRolePolicyDocument=TRUST)
        self.holds(role, Tags=TAGS, RolePolicyList=[{"PolicyName": "inline", "PolicyDocument": POLICY}])
        self.holds(role["PermissionsBoundary"], PermissionsBoundaryArn=self.policy)
        self.holds(role["AttachedManagedPolicies"][0], PolicyArn=READ_ONLY)
        self.holds(role["InstanceProfileList"][0], InstanceProfileName=self.name)
        self.assertFalse([policy for policy in details["Policies"] if ":aws:policy/" in policy["Arn"]])
        [policy] = (policy for policy in details["Policies"] if policy["Arn"] == self.policy)
        self.holds(policy, DefaultVersionId="v2", PolicyName=self.name)
        versions = {version["VersionId"]: version for version in policy["PolicyVersionList"]}
        self.holds(versions["v1"], IsDefaultVersion=False)
        self.holds(versions["v2"], IsDefaultVersion=True, Document=POLICY)
