//! Clusters like five of eksctl's examples, against eksctl at its commit 99984ad.
//! docs/from-eksctl.md lists the differences.

mod expectations;
mod source;

use serde_json::Value;

use super::stage::Stage;

const ZONES: [&str; 3] = ["us-west-2a", "us-west-2b", "us-west-2c"];
const NODE_POLICIES: [&str; 4] = [
    "AmazonEC2ContainerRegistryPullOnly",
    "AmazonEKSWorkerNodePolicy",
    "AmazonEKS_CNI_Policy",
    "AmazonSSMManagedInstanceCore",
];

fn sorted(mut lines: Vec<String>) -> Vec<String> {
    lines.sort();
    lines
}

impl Stage {
    /// For each child of a kind, those of these fields that it has. A reference shows as its target's role.
    fn lines(&self, kind: &str, fields: &[&str]) -> Vec<String> {
        let word = |field: &str, value: &Value| match value {
            _ if field.ends_with("Name") => self.role_of(value).trim_start_matches("net/").to_owned(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let line = |spec: &Value| {
            fields.iter().filter_map(|field| Some(word(field, spec.get(field)?))).collect::<Vec<_>>().join(" ")
        };
        sorted(self.specs(kind).into_iter().map(line).collect())
    }

    fn routes(&self) -> Vec<String> {
        let targets = ["gatewayName", "natGatewayName", "egressOnlyInternetGatewayName"];
        self.lines(
            "Route",
            &[&["routeTableName", "destinationCidrBlock", "destinationIpv6CidrBlock"][..], &targets].concat(),
        )
    }

    fn rules(&self) -> Vec<String> {
        let sources = ["sourceSecurityGroupName", "sourceSecurityGroupId", "sourceCidrIp", "sourceCidrIpv6"];
        let own = ["ec2SecurityGroupName", "securityGroupId", "ipProtocol", "fromPort", "toPort"];
        self.lines("AuthorizeEC2SecurityGroupIngress", &[&own[..], &sources].concat())
    }

    fn attached(&self, role: &str) -> Vec<String> {
        let own =
            self.specs("IAMAttachRolePolicy").into_iter().filter(|spec| self.role_of(&spec["iamRoleName"]) == role);
        sorted(own.map(|spec| spec["policyArn"].as_str().unwrap().rsplit('/').next().unwrap().to_owned()).collect())
    }

    /// The first statement of a role's trust policy, and the sorted actions of its inline policies.
    fn documents(&self, role: &str) -> (Value, Vec<String>) {
        let spec = &self.scene.child(role).unwrap().spec;
        let statements = |text: &Value| {
            serde_json::from_str::<Value>(text.as_str().unwrap()).unwrap()["Statement"].as_array().unwrap().clone()
        };
        let inline = spec["inlinePolicies"].as_object().into_iter().flatten().flat_map(|(_, text)| statements(text));
        let mut actions = sorted(
            inline.flat_map(|one| serde_json::from_value::<Vec<String>>(one["Action"].clone()).unwrap()).collect(),
        );
        actions.dedup();
        (statements(&spec["assumeRolePolicyDocument"]).remove(0), actions)
    }
}
