use std::{fs, os::unix::fs::PermissionsExt, path::Path};

use k8s_openapi::api::core::v1::{ConfigMap, ServiceAccount};
use kube::{Api, ResourceExt};
use serde_json::Value;

use super::inside::Inside;
use crate::harness::{Blocking, Ran, Test, kloud, yaml};

const IT: &str = "ClusterConfig/it";
const CONFIG: &str = "
ClusterConfig/it:
  metadata: {name: ${ns}}
  availabilityZones: [us-west-2a, us-west-2b]
  vpc: {nat: {gateway: Disable}}
  addonsConfig: {disableDefaultAddons: true}
  iam:
    withOIDC: true
    serviceAccounts:
    - metadata: {namespace: shop, name: reader, labels: {team: a}}
      attachPolicy: {Version: 2012-10-17, Statement: [{Effect: Allow, Action: 's3:GetObject', Resource: '*'}]}
  karpenter: {version: 1.5.0, createServiceAccount: true}
  gitops: {flux: {gitProvider: github, flags: {owner: us, repository: 'a b; $(touch pwned)'}}}
";

/// Flux needs a Git server and running controllers. This notes its arguments, and uses its kubeconfig.
const FLUX: &str = r#"#!/bin/sh
printf '%s\n' "$@" > "$0.arguments"
exec kubectl "$1" --cache-dir "$0.cache" --namespace default create configmap flux --dry-run=server
"#;

/// Stands in for Karpenter's, and keeps the values that it was given.
fn write_chart(folder: &Path) {
    fs::create_dir_all(folder.join("karpenter/templates")).unwrap();
    fs::write(folder.join("karpenter/Chart.yaml"), "{apiVersion: v2, name: karpenter, version: 1.5.0}").unwrap();
    let template =
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: given}\ndata:\n  values: {{ toJson .Values | quote }}\n";
    fs::write(folder.join("karpenter/templates/given.yaml"), template).unwrap();
}

/// Applies the Job, and returns its arguments and a kubeconfig with only its service account's rights.
fn job(t: &Test, charts: &str, folder: &Path) -> (Vec<String>, String) {
    let printed = kloud(&["bootstrap", "it", "--job", "example.invalid/kloud", "--charts", charts], "").exits(0).stdout;
    t.kubectl(&["apply", "-f", "-"], &printed).exits(0);
    let job = yaml(&t.kubectl(&["get", "job", "it-bootstrap", "-o", "json"], "").exits(0).stdout);
    let pod = &job["spec"]["template"]["spec"];
    let token = t.kubectl(&["create", "token", pod["serviceAccountName"].as_str().unwrap()], "").exits(0).stdout;
    let mut config = yaml(&fs::read_to_string(&t.env()["KUBECONFIG"]).unwrap());
    config["users"][0]["user"] = serde_json::json!({"token": token.trim()});
    config["contexts"][0]["context"]["namespace"] = t.namespace.as_str().into();
    let path = folder.join("kubeconfig");
    fs::write(&path, config.to_string()).unwrap();
    (serde_json::from_value(pod["containers"][0]["args"].clone()).unwrap(), path.display().to_string())
}

fn message(t: &Test) -> String {
    let conditions = t.get(IT).status.conditions;
    conditions.into_iter().find(|condition| condition.r#type == "Bootstrapped").unwrap().message
}

#[test]
#[ignore = "starts an API server of its own"]
fn the_jobs_command_finishes_a_cluster_and_can_be_run_again() {
    let t = Test::new();
    t.create(CONFIG);
    assert!(!t.get(IT).is("Bootstrapped") && message(&t).contains("kloud bootstrap it"), "{}", message(&t));
    t.kloud(&["why", IT, "-n", &t.namespace], "").exits(0).says(&["kloud bootstrap it"]);
    let inside = Inside::of(&t);
    let folder = tempfile::tempdir().unwrap();
    let (folder, flux) = (folder.path(), folder.path().join("flux"));
    write_chart(folder);
    let (arguments, kubeconfig) = job(&t, folder.to_str().unwrap(), folder);
    let path = format!("{}:{}", folder.display(), t.env()["PATH"]);
    let run = |more: &[&str]| {
        Ran::of(t.command("kloud").args(&arguments).args(more).env("KUBECONFIG", &kubeconfig).env("PATH", &path), "")
    };
    let accounts = Api::<ServiceAccount>::namespaced(inside.0.clone(), "shop");
    let write_flux = |script: &str| {
        fs::write(&flux, script).and_then(|()| fs::set_permissions(&flux, fs::Permissions::from_mode(0o755))).unwrap();
    };

    run(&["--dry-run"]).exits(0).says(&[
        "would apply the service account shop/reader",
        "would run helm",
        "would run flux",
    ]);
    assert!(accounts.get_opt("reader").done().is_none());
    write_flux("#!/bin/sh\nprintf 'no \\033[2Jtoken' >&2; exit 3");
    let failed = run(&[]).exits(1).says(&["flux bootstrap github", "failed", "token"]);
    assert!(!failed.stderr.contains('\u{1b}') && !t.reconcile(IT).is("Bootstrapped"));

    write_flux(FLUX);
    run(&[]).exits(0).says(&["ClusterConfig/it is bootstrapped"]);
    t.condition(IT, "Bootstrapped");
    let account = accounts.get("reader").done();
    let role = account.annotations()["eks.amazonaws.com/role-arn"].rsplit('/').next().unwrap();
    let trust = t.iam().get_role().role_name(role).send().done().role.unwrap().assume_role_policy_document.unwrap();
    assert!(trust.contains("reader") && account.labels()["team"] == "a", "{trust}");
    let given = Api::<ConfigMap>::namespaced(inside.0.clone(), "karpenter").get("given").done().data.unwrap();
    assert_eq!(serde_json::from_str::<Value>(&given["values"]).unwrap()["settings"]["clusterName"], t.namespace);
    let noted = fs::read_to_string(folder.join("flux.arguments")).unwrap();
    let noted: Vec<_> = noted.lines().collect();
    assert_eq!(noted[1..], ["bootstrap", "github", "--owner=us", "--repository=a b; $(touch pwned)"]);
    assert!(!Path::new(noted[0].strip_prefix("--kubeconfig=").unwrap()).exists(), "the token is left on disk");

    t.patch(IT, "iam: {serviceAccounts: []}");
    assert!(!t.ready(IT).is("Bootstrapped"), "an edit asks for another run");
    run(&[]).exits(0).says(&["took its role from the service account shop/reader"]);
    t.condition(IT, "Bootstrapped");
    assert!(accounts.get("reader").done().annotations().is_empty());
    t.kloud(&["bootstrap", "absent", "-n", &t.namespace], "").exits(1).says(&["no ClusterConfig", "absent"]);
}
