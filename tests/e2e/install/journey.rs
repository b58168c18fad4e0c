//! From an empty account and cluster to a Ready VPC, and back.

use kloudformation_protocol::names::DEFAULT_STACK;

use super::VPC;
use crate::harness::{Blocking, Test};

const INSTALL: &str =
    "install --families ec2 --image i --identity keys --grant ${ns} --parameter 'DriftSchedule=rate(1 day)'";
/// CloudFormation refuses the alias, and rolls back.
const FAILING: &str = "
Parameters: {ClusterId: {Type: String, Default: CLUSTER}, DriftSchedule: {Type: String, Default: none}}
Resources: {Alias: {Type: AWS::KMS::Alias, Properties: {AliasName: alias/aws/reserved, TargetKeyId: none}}}";

#[test]
fn an_install_is_finished_after_a_failure_and_undone_without_loss() {
    let t = Test::empty();
    t.operate("doctor", "").exits(1).says(&["has no stack named", "no forwarder is installed", "run kloud install"]);
    t.operate("install --yes", "").exits(1).says(&["--identity pod-identity"]);
    t.operate("install --yes --identity none", "").exits(1).says(&["--image", "docker build"]);
    t.operate("install --yes --identity none --image i", "").exits(1).says(&["--grant"]);
    t.operate(&format!("{INSTALL} --parameter Concurency=9"), "").exits(1).says(&["did you mean Concurrency?"]);
    t.operate(&format!("{INSTALL} --dry-run"), "").exits(3).says(&["create the stack"]);
    t.operate(INSTALL, "no\n").exits(1).says(&[
        "create the stack",
        &format!("+ {}", t.namespace),
        "nothing was changed",
    ]);
    assert_eq!((t.stack_status(), t.at_home("kubectl", "get crd -o name")), (None, String::new()));

    assert_eq!(t.deploy_by_hand(FAILING), "ROLLBACK_COMPLETE");
    t.operate(INSTALL, "y\n")
        .exits(0)
        .says(&["delete the stack kloudformation, which is in ROLLBACK_COMPLETE", "is installed"]);
    assert_eq!(t.writes().len(), 0, "the round trip wrote to the account");
    let crds = t.at_home("kubectl", "get crd -o name");
    assert!(crds.contains("vpcs.") && !crds.contains("roles."), "{crds}");
    let key_id = || t.at_home("kubectl", "get secret kloudformation-environment -o jsonpath={.data.AWS_ACCESS_KEY_ID}");
    let first_key = key_id();
    assert_ne!(first_key, "");
    t.operate("install --dry-run", "").exits(0);
    t.operate("install --dry-run --image newer", "").exits(3);
    let doubtful = "namespaces:\n  ${ns}: {regions: [eu-wset-1], boundary: none}\n  team-b:";
    let warnings = ["+ team-b", "did you mean eu-west-1?", "UnboundedRoles=true"];
    t.operate("install --dry-run --grants -", doubtful).exits(3).says(&warnings);
    t.operate("grants set --dry-run -f -", doubtful).exits(3).says(&warnings);

    t.create(VPC);
    let id = t.get("VPC/main").id();
    assert!(t.has_vpc(&id));
    let ungranted = t.neighbour();
    ungranted.apply(VPC);
    ungranted.condition("VPC/main", "Stalled").assert_says(&["has no grant"]);
    let again = t.operate(&format!("install --yes --grant {}", ungranted.namespace), "");
    again.exits(0).says(&["which is up to date"]);
    ungranted.ready("VPC/main");
    ungranted.remove(&["VPC/main"]);
    assert_eq!(key_id(), first_key);

    let object = format!("VPC/{}/main", t.namespace);
    t.operate("uninstall --yes", "").exits(1).says(&[&object, "--leave-resources"]);
    t.operate("uninstall --dry-run --leave-resources", "").exits(3);
    t.assert_no_writes(|| {
        t.operate("uninstall --yes --leave-resources", "").exits(0).says(&["delete-table", "delete-policy"]);
        assert_eq!((t.stack_status(), key_id()), (None, String::new()));
        assert_eq!(t.at_home("kubectl", "get deployments,serviceaccounts,configmaps -o name"), "");
        assert!(t.get("VPC/main").raw.metadata.finalizers.unwrap_or_default().is_empty());
        t.dynamodb().describe_table().table_name(DEFAULT_STACK).send().done();

        // The grants are in the table.
        let reinstall = t.operate("install --yes --families ec2 --image i --identity none", "");
        reinstall.exits(0).says(&["take back kloudformation,", "take back alias/", "-boundary", &t.namespace]);
        assert_eq!(t.reconcile("VPC/main").id(), id);
    });
    t.remove(&["VPC/main"]);
    assert!(!t.has_vpc(&id));
}
