//! What is particular to IAM: documents, versions, names, blockers and lag.

use kloudformation_protocol::condition::{DRIFTED, STALLED};
use serde_json::json;

use crate::{
    harness::{ACCOUNT, Blocking, Test, eventually},
    iam_account::{self as account, READ_ONLY, allowing, with_documents},
};

const KINDS: [&str; 5] = ["Role", "IAMPolicy", "IAMInstanceProfile", "IAMAttachRolePolicy", "AddRoleToInstanceProfile"];

/// A role with an inline and an attached policy, in a profile. Every object has this name.
pub fn linked_role(name: &str) -> String {
    "
Role/NAME: {assumeRolePolicyDocument: ${trustsEc2}, inlinePolicies: {own: ${getsObjects}}}
IAMPolicy/NAME: {policyDocument: ${getsObjects}}
IAMInstanceProfile/NAME: {}
IAMAttachRolePolicy/NAME: {iamRoleName: NAME, iamPolicyName: NAME}
AddRoleToInstanceProfile/NAME: {iamRoleName: NAME, iamInstanceProfileName: NAME}
"
    .replace("NAME", name)
}

#[test]
fn documents_that_come_back_reshaped_are_at_rest_and_a_real_edit_is_one_write() {
    let t = with_documents(Test::new());
    let trust = |services: [&str; 2]| {
        let principal = json!({"AWS": [ACCOUNT], "Service": services.map(|name| format!("{name}.amazonaws.com"))});
        let condition =
            json!({"StringEquals": {"sts:ExternalId": ["100%25 a+b €"]}, "Bool": {"aws:SecureTransport": true}});
        account::document(
            &json!({"Sid": "", "Effect": "Allow", "Principal": principal, "Action": ["sts:AssumeRole"], "Condition": condition}),
        )
    };
    let policy = account::document(
        &json!({"Effect": "Allow", "Action": ["s3:A", "s3:B"], "Resource": ["arn:aws:s3:::a/${aws:username}"]}),
    );
    let role = json!({"assumeRolePolicyDocument": trust(["ec2", "ecs"]), "inlinePolicies": {"own": policy}});
    t.create(&json!({"Role/app": role, "IAMPolicy/app": {"policyDocument": policy}}).to_string());
    let edit = |services| {
        t.patch("Role/app", &json!({"assumeRolePolicyDocument": trust(services)}).to_string());
        t.ready("Role/app")
    };

    t.assert_no_writes(|| {
        for _ in 0..10 {
            t.sweep_kind("Role");
            t.sweep_kind("IAMPolicy");
        }
        edit(["ecs", "ec2"]);
        assert!(!t.reconcile("IAMPolicy/app").is(DRIFTED));
    });
    assert_eq!(t.writes_during(|| edit(["ec2", "lambda"])), ["UpdateAssumeRolePolicy"]);
    let found = account::role(&t, &t.get("Role/app").id()).unwrap();
    assert!(found["trusts"].as_array().unwrap().contains(&json!("lambda.amazonaws.com")), "{found}");
}

#[test]
fn a_sweep_by_listings_finds_and_repairs_each_kind() {
    let t = with_documents(Test::new());
    t.create(&["a", "b", "c", "d"].map(linked_role).concat());
    t.patch("Role/d", "permissionsBoundaryName: d");
    let id = |object: &str| t.ready(object).id();
    let account_now = || {
        let roles = ["a", "b", "c", "d"].map(|name| account::role(&t, &id(&format!("Role/{name}"))));
        (
            roles,
            account::policy(&t, &id("IAMPolicy/a")).unwrap()["allows"].take(),
            account::profile(&t, &id("IAMInstanceProfile/b")),
        )
    };
    let before = account_now();

    account::trust(&t, &id("Role/a"), "glue");
    account::describe(&t, &id("Role/b"), "theirs");
    account::put_inline(&t, &id("Role/c"), "own", "s3:*");
    t.iam().delete_role_permissions_boundary().role_name(id("Role/d")).send().done();
    account::put_version(&t, &id("IAMPolicy/a"), "s3:*");
    account::set_role_of(&t, &id("IAMInstanceProfile/b"), None);
    account::detach(&t, &id("Role/c"), &id("IAMPolicy/c"));
    for kind in KINDS {
        t.sweep_kind(kind);
    }

    let changed =
        ["Role/a", "Role/b", "Role/c", "Role/d", "IAMPolicy/a", "AddRoleToInstanceProfile/b", "IAMAttachRolePolicy/c"];
    for object in changed {
        t.until(object, "repaired", |it| it.status.repairs == 1 && !it.is(DRIFTED));
    }
    assert_eq!(account_now(), before);
    assert_eq!(t.objects().iter().filter(|it| it.status.repairs > 0).count(), changed.len());
}

#[test]
fn foreign_tags_stay_through_an_edit_and_only_ours_goes() {
    let t = with_documents(Test::new());
    t.create("Role/app: {assumeRolePolicyDocument: ${trustsEc2}, tags: [{key: kept}, {key: dropped}]}");
    let role = t.get("Role/app").id();
    t.iam().tag_role().role_name(&role).tags(account::tag("owner", "security")).send().done();
    t.rough("tag", json!({"resource": account::role_arn(&role), "key": "aws:created-by", "value": "aws"}));

    let writes = t.writes_during(|| {
        t.patch("Role/app", "{assumeRolePolicyDocument: ${trustsLambda}, tags: [{key: kept}]}");
        assert!(!t.ready("Role/app").is(DRIFTED));
    });
    assert_eq!(writes, ["UntagRole", "UpdateAssumeRolePolicy"]);
    let found = account::role(&t, &role).unwrap();
    let keys = found["tags"].as_object().unwrap().keys().filter(|key| !key.starts_with("kloudformation.dev/"));
    assert_eq!(
        keys.map(String::as_str).collect::<std::collections::BTreeSet<_>>(),
        ["aws:created-by", "kept", "owner"].into()
    );
    assert_eq!(found["trusts"], "lambda.amazonaws.com");
}

#[test]
fn a_boundary_that_the_spec_never_had_is_left_alone() {
    let t = with_documents(Test::new());
    t.create("Role/app: {assumeRolePolicyDocument: ${trustsEc2}}");
    let (role, cap) = (t.get("Role/app").id(), account::foreign_policy(&t, "cap"));
    t.iam().put_role_permissions_boundary().role_name(&role).permissions_boundary(&cap).send().done();
    t.assert_no_writes(|| assert!(!t.reconcile("Role/app").is(DRIFTED)));
    t.patch("Role/app", "permissionsBoundary: ''");
    t.ready("Role/app");
    assert!(account::role(&t, &role).unwrap()["permissionsBoundary"].is_null());
}

#[test]
fn a_role_that_others_use_stays_whole_and_names_them_until_they_let_go() {
    let t = with_documents(Test::new());
    let objects = t.create(&linked_role("app"));
    let (role, theirs) = (t.get("Role/app").id(), t.name("theirs"));
    t.iam().create_instance_profile().instance_profile_name(&theirs).send().done();
    account::set_role_of(&t, &theirs, Some(&role));
    account::attach(&t, &role, READ_ONLY);
    account::put_inline(&t, &role, "audit", "logs:*");

    t.delete("Role/app");
    t.remove(&objects.iter().filter(|object| *object != "Role/app").collect::<Vec<_>>());
    t.reason("Role/app", "Blocked").assert_says(&[
        &format!("instance profile {theirs}"),
        READ_ONLY,
        "inline policy audit",
    ]);
    let found = account::role(&t, &role).unwrap();
    assert_eq!(found["inline"], json!({"own": "s3:GetObject", "audit": "logs:*"}));
    assert_eq!(found["attached"], json!([READ_ONLY]));

    // The field gives up the role's policies, and never someone else's profile.
    t.assert_no_writes(|| {
        t.patch("Role/app", "removeUnmanaged: true");
        t.until("Role/app", "blocked by the profile alone", |it| {
            it.message().ends_with(&format!("by instance profile {theirs}"))
        })
    });
    account::set_role_of(&t, &theirs, None);
    t.gone("Role/app");
    assert_eq!(account::role(&t, &role), None);
    assert!(account::profile(&t, &theirs).is_some());
}

#[test]
fn a_policy_keeps_its_newest_five_versions_and_goes_once_nobody_has_it() {
    let t = with_documents(Test::new());
    t.create("IAMPolicy/app: {policyDocument: ${getsObjects}}");
    let arn = t.get("IAMPolicy/app").id();
    for version in 2..=13 {
        t.patch("IAMPolicy/app", &json!({"policyDocument": allowing(&format!("s3:Get{version}"))}).to_string());
        t.ready("IAMPolicy/app");
    }
    let found = account::policy(&t, &arn).unwrap();
    assert_eq!(
        (&found["allows"], &found["versions"]),
        (&json!("s3:Get13"), &json!(["v9", "v10", "v11", "v12", "v13"]))
    );

    let theirs = account::foreign_role(&t, "theirs");
    account::attach(&t, &theirs, &arn);
    t.assert_no_writes(|| {
        t.delete("IAMPolicy/app");
        t.reason("IAMPolicy/app", "Blocked").assert_says(&[&format!("role {theirs}")]);
    });
    account::detach(&t, &theirs, &arn);
    t.gone("IAMPolicy/app");
    assert_eq!(account::policy(&t, &arn), None);
}

#[test]
fn a_profile_with_a_foreign_role_is_neither_refilled_nor_deleted() {
    let t = with_documents(Test::new());
    t.create("{IAMInstanceProfile/web: {}, Role/app: {assumeRolePolicyDocument: ${trustsEc2}}}");
    let (profile, theirs) = (t.get("IAMInstanceProfile/web").id(), account::foreign_role(&t, "theirs"));
    account::set_role_of(&t, &profile, Some(&theirs));

    t.apply("AddRoleToInstanceProfile/web: {iamInstanceProfileName: web, iamRoleName: app}");
    t.reason("AddRoleToInstanceProfile/web", "Conflict").assert_says(&[&theirs]);
    t.remove(&["AddRoleToInstanceProfile/web"]);
    t.delete("IAMInstanceProfile/web");
    t.reason("IAMInstanceProfile/web", "Blocked").assert_says(&[&format!("role {theirs}")]);
    assert_eq!(account::role_of(&t, &profile), Some(theirs));

    account::set_role_of(&t, &profile, None);
    t.gone("IAMInstanceProfile/web");
}

#[test]
fn links_take_aws_names_and_arns_and_still_hold_back_a_deletion() {
    let t = with_documents(Test::new());
    t.create("{Role/app: {roleName: ${ns}-app, assumeRolePolicyDocument: ${trustsEc2}}, IAMInstanceProfile/web: {}}");
    t.define("readOnly", &format!("'{READ_ONLY}'"));
    let links = t.create(
        "
IAMAttachRolePolicy/app: {iamRole: ${ns}-app, policyArn: ${readOnly}}
AddRoleToInstanceProfile/app: {iamRole: 'arn:aws:iam::${account}:role/${ns}-app', iamInstanceProfile: ${IAMInstanceProfile/web}}",
    );
    let (role, profile) = (t.name("app"), t.get("IAMInstanceProfile/web").id());
    assert_eq!(account::attached(&t, &role), [READ_ONLY]);
    assert_eq!(t.reconcile("Role/app").status.unmanaged, [""; 0]);

    t.assert_no_writes(|| {
        for (role, outcome) in [
            ("${ns}-app", ""),
            ("arn:aws:iam::999999999999:role/${ns}-app", "is not in the account"),
            ("${ns}-mistyped", "NoSuchEntity"),
        ] {
            t.patch("AddRoleToInstanceProfile/app", &format!("iamRole: '{role}'"));
            let link = t.until("AddRoleToInstanceProfile/app", "answered", |it| it.message().contains(outcome));
            assert_eq!(link.is("Ready"), outcome.is_empty(), "{link}");
        }
        t.delete("Role/app");
        t.reason("Role/app", "InUse").assert_says(&["IAMAttachRolePolicy/app"]);
    });
    assert_eq!(account::role_of(&t, &profile), Some(role.clone()));
    t.remove(&links);
    t.gone("Role/app");
    assert_eq!(account::role(&t, &role), None);
}

#[test]
fn a_bad_document_stalls_on_its_field_until_it_is_corrected() {
    let t = with_documents(Test::new());
    let no_statement = json!({"Version": "2012-10-17"}).to_string();
    for (spec, says) in [
        (json!({"assumeRolePolicyDocument": "{"}), ["spec.assumeRolePolicyDocument", "line 1"]),
        (
            json!({"assumeRolePolicyDocument": no_statement}),
            ["spec.assumeRolePolicyDocument", "MalformedPolicyDocument"],
        ),
        (
            json!({"assumeRolePolicyDocument": account::trusting("ec2"), "inlinePolicies": {"logs": no_statement}}),
            ["spec.inlinePolicies.logs", "MalformedPolicyDocument"],
        ),
    ] {
        t.apply(&json!({"Role/app": spec}).to_string());
        t.condition("Role/app", STALLED).assert_says(&says);
    }
    t.patch("Role/app", "inlinePolicies: {logs: ${getsObjects}}");
    assert_eq!(account::role(&t, &t.ready("Role/app").id()).unwrap()["inline"], json!({"logs": "s3:GetObject"}));

    for field in [
        "roleName: a b",
        "path: team",
        "path: /kloudformation/prod/",
        "maxSessionDuration: 60",
        "permissionsBoundary: cap",
    ] {
        let refusal = t.try_apply(&format!("Role/bad: {{assumeRolePolicyDocument: '{{}}', {field}}}")).unwrap_err();
        assert!(refusal.contains(&format!("spec.{}", field.split_once(':').unwrap().0)), "{refusal}");
    }
}

#[test]
fn a_role_that_is_made_anew_gets_its_policies_and_its_profile_back() {
    let t = with_documents(Test::new());
    t.create(&linked_role("app"));
    let role = t.get("Role/app").id();
    account::destroy_role(&t, &role);
    t.sweep_kind("Role");

    for object in ["Role/app", "IAMAttachRolePolicy/app", "AddRoleToInstanceProfile/app"] {
        t.until(object, "made anew", |it| it.is("Ready") && it.status.repairs > 0);
    }
    let found = account::role(&t, &role).unwrap();
    assert_eq!(
        (&found["inline"]["own"], &found["attached"]),
        (&json!("s3:GetObject"), &json!([t.get("IAMPolicy/app").id()]))
    );
    assert_eq!(account::role_of(&t, &t.get("IAMInstanceProfile/app").id()), Some(role));
}

#[test]
fn a_sweep_reads_by_name_what_the_listings_refuse() {
    let t = with_documents(Test::private(&[]));
    t.create(&["a", "b", "c", "d"].map(linked_role).concat());
    let throttled = json!({"refuse": {"code": "Throttling", "message": "Rate exceeded"}});
    let listings = ["GetAccountAuthorizationDetails", "ListInstanceProfiles"];
    t.rough("rules", listings.iter().map(|action| json!({"action": action, "effect": throttled})).collect());
    let [role, policy, profile] = ["Role/a", "IAMPolicy/a", "IAMInstanceProfile/a"].map(|object| t.get(object).id());
    account::trust(&t, &role, "glue");
    account::put_version(&t, &policy, "s3:*");
    account::detach(&t, &role, &policy);
    account::set_role_of(&t, &profile, None);

    let mut writes = t.writes_during(|| {
        t.sweep();
        for kind in KINDS.iter().filter(|kind| **kind != "IAMInstanceProfile") {
            t.until(&format!("{kind}/a"), "repaired", |it| it.status.repairs == 1);
        }
    });
    writes.sort();
    assert_eq!(
        writes,
        ["AddRoleToInstanceProfile", "AttachRolePolicy", "CreatePolicyVersion", "UpdateAssumeRolePolicy"]
    );
}

#[test]
fn lag_and_lost_replies_end_in_one_of_each() {
    let t = with_documents(Test::private(&[]));
    let refuse = |action, code, message| json!({"action": action, "times": 2, "effect": {"refuse": {"code": code, "message": message}}});
    let unknown =
        ["AttachRolePolicy", "AddRoleToInstanceProfile", "PutRolePolicy", "ListRolePolicies", "GetPolicyVersion"];
    let mut rules = unknown.map(|action| refuse(action, "NoSuchEntity", "It cannot be found.")).to_vec();
    rules.push(refuse("CreateRole", "MalformedPolicyDocument", "Invalid principal in policy"));
    let creates =
        ["CreateRole", "CreatePolicy", "CreateInstanceProfile", "AttachRolePolicy", "AddRoleToInstanceProfile"];
    rules.extend(creates.map(|action| json!({"action": action, "times": 1, "effect": "lose"})));
    t.rough("rules", rules.into());

    let objects = t.create(&linked_role("app"));
    assert!(t.rough("rules", json!(null)).as_array().unwrap().iter().all(|rule| rule["times"] == 0));
    let carried_out =
        |action: &str| t.writes().iter().filter(|call| call.action == action && call.error.is_none()).count();
    assert_eq!(creates.map(carried_out), [1; 5]);
    for object in &objects {
        assert!(t.events(object).iter().all(|event| event.starts_with("Ready")), "{:?}", t.events(object));
    }
    t.remove(&objects);
    eventually("an empty account", || t.inventory().values().all(|count| *count == 0).then_some(()));
}
