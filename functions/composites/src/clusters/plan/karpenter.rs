//! What Karpenter needs in AWS, and the values of its chart.

use serde_json::json;

use super::{
    CONTROL_PLANE, Plan,
    nodes::NODE_POLICIES,
    roles::{PASSABLE_PATH, ROLE_ANNOTATION, Role},
};
use crate::clusters::{
    bootstrap::{BootstrapAccount, BootstrapChart},
    policies::{allow, document},
};

/// Its namespace, release and service account.
const NAME: &str = "karpenter";
const LONGEST_ROLE_NAME: usize = 64;
const CONTROLLER: &str = "ec2: CreateFleet CreateLaunchTemplate CreateTags DeleteLaunchTemplate RunInstances
    TerminateInstances DescribeAvailabilityZones DescribeCapacityReservations DescribeImages DescribeInstances
    DescribeInstanceTypeOfferings DescribeInstanceTypes DescribeLaunchTemplates DescribeSecurityGroups
    DescribeSpotPriceHistory DescribeSubnets iam: CreateServiceLinkedRole GetInstanceProfile CreateInstanceProfile
    DeleteInstanceProfile TagInstanceProfile AddRoleToInstanceProfile RemoveRoleFromInstanceProfile ListInstanceProfiles
    ListInstanceProfilesForRole eks: DescribeCluster ssm: GetParameter pricing: GetProducts";
const INTERRUPTIONS: [(&str, &str, &str); 4] = [
    ("health", "aws.health", "AWS Health Event"),
    ("spot", "aws.ec2", "EC2 Spot Instance Interruption Warning"),
    ("rebalance", "aws.ec2", "EC2 Instance Rebalance Recommendation"),
    ("state", "aws.ec2", "EC2 Instance State-change Notification"),
];

impl Plan<'_> {
    pub(super) fn karpenter(&mut self) {
        let Some(karpenter) = &self.spec.karpenter else { return };
        let (cluster, boundary) = (self.name, self.spec.iam.service_role_permissions_boundary.as_deref());
        // Users' EC2NodeClass objects name these two, so they keep eksctl's names.
        let role_name = format!("{:.LONGEST_ROLE_NAME$}", format!("eksctl-KarpenterNodeRole-{cluster}"));
        let profile = karpenter.default_instance_profile.clone();
        let profile = profile.unwrap_or_else(|| format!("eksctl-KarpenterNodeInstanceProfile-{cluster}"));
        let permissions = self.permissions().managed(&NODE_POLICIES).cni(self.spec.is_ipv6());
        let role = Role { name: Some(&role_name), path: Some(PASSABLE_PATH), boundary, tags: None, permissions };
        let nodes = self.node_role("karpenter/nodes", &role);
        self.instance_profile("karpenter/nodes", &nodes, Some(&profile));
        self.admit_nodes(&nodes, false);

        let node_arn =
            self.permissions().arn(&format!("iam::{}:role{PASSABLE_PATH}{role_name}", self.scene.place.account));
        let mut statements = vec![allow(CONTROLLER, &["*"]), allow("iam: PassRole", &[&node_arn])];
        let queue = karpenter.with_spot_interruption_queue.then(|| self.interruption_queue());
        if let Some(queue) = &queue {
            let actions = "sqs: DeleteMessage GetQueueAttributes GetQueueUrl ReceiveMessage";
            statements.push(allow(actions, &[&self.local_arn("sqs", queue)]));
        }
        let permissions = self.permissions().inline("Karpenter", &statements);
        let role = self.web_role(NAME, &format!("{NAME}:{NAME}"), &Role { boundary, permissions, ..Role::default() });

        let annotations = self.arn_of(&role).map(|arn| (ROLE_ANNOTATION.to_owned(), arn)).into_iter().collect();
        let account =
            BootstrapAccount { namespace: NAME.into(), name: NAME.into(), annotations, ..BootstrapAccount::default() };
        let mut settings = json!({"clusterName": cluster, "clusterEndpoint": self.needed(CONTROL_PLANE, "endpoint")});
        // Its settings moved, and its tags lost their v, in these releases.
        let bare = karpenter.version.trim_start_matches('v');
        let is_before =
            |minor| semver::Version::parse(bare).is_ok_and(|version| version.major == 0 && version.minor < minor);
        if is_before(33) {
            settings["defaultInstanceProfile"] = profile.into();
            settings["interruptionQueueName"] = queue.unwrap_or_default().into();
            settings = json!({"aws": settings});
        } else {
            settings["interruptionQueue"] = queue.unwrap_or_default().into();
        }
        let own_account =
            json!({"create": karpenter.create_service_account, "name": NAME, "annotations": account.annotations});
        self.inside.charts.push(BootstrapChart {
            release: NAME.into(),
            namespace: NAME.into(),
            chart: "oci://public.ecr.aws/karpenter/karpenter".into(),
            repository: None,
            version: Some(if is_before(35) { format!("v{bare}") } else { bare.into() }),
            values: json!({"settings": settings, "serviceAccount": own_account}).to_string(),
        });
        self.inside.service_accounts.extend((!karpenter.create_service_account).then_some(account));
    }

    /// Gives the queue's AWS name.
    fn interruption_queue(&mut self) -> String {
        let name = format!("{:.80}", format!("karpenter-{}", self.name));
        let mut send = allow("sqs: SendMessage", &[&self.local_arn("sqs", &name)]);
        send["Principal"] = json!({"Service": ["events.amazonaws.com", "sqs.amazonaws.com"]});
        let fields = json!({"queueName": name, "messageRetentionPeriod": 300, "policy": document(&[send])});
        let queue = self.add("SQSQueue", "karpenter/queue", fields);
        for (role, source, kind) in INTERRUPTIONS {
            let pattern = json!({"source": [source], "detail-type": [kind]}).to_string();
            self.add(
                "EventRule",
                &format!("karpenter/{role}"),
                json!({"eventPattern": pattern, "sqsQueueNames": [queue.name()]}),
            );
        }
        name
    }
}
