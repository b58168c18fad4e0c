//! What an end-to-end test works with.
//!
//! ```ignore
//! let t = Test::new();
//! t.apply("VPC/main: {cidrBlock: 10.0.0.0/16}");
//! let id = t.ready("VPC/main").id();
//! assert_eq!(t.ec2().describe_vpcs().vpc_ids(&id).send().done().vpcs().len(), 1);
//! t.assert_no_writes(|| t.reconcile("VPC/main"));
//! ```
//!
//! | Variable | Effect |
//! |---|---|
//! | `KLOUD_E2E_SANDBOX` | The directory of a running `kloud dev up`, to serve as the shared sandbox |
//! | `KLOUD_E2E_BINARY` | Another `kloud` to test, such as a release build |
//! | `KLOUD_E2E_PATIENCE` | The seconds after which a wait fails; 120 unless set |

mod account;
mod commands;
mod installed;
mod objects;
mod site;
mod stack;
mod waiting;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::PathBuf,
    sync::{Arc, Mutex},
    thread,
};

pub use account::{ACCOUNT, Call, IMAGE, REGION, ZONE};
pub use commands::{KLOUD, Ran, kloud, repository};
pub use installed::Installation;
use k8s_openapi::api::core::v1::Namespace;
use kloudformation_lambda::registry;
use kloudformation_sandbox::Sandbox;
pub use kloudformation_sandbox::{Options, Part};
use kube::{
    Api,
    api::{DeleteParams, ObjectMeta, PostParams},
};
pub use objects::{Object, yaml};
use site::Site;
pub use waiting::{Blocking, eventually};

const LOG_LINES_SHOWN: usize = 30;

/// One test's namespace in a sandbox. If the test fails, its objects' statuses and the logs' tails are printed.
pub struct Test {
    /// Also a prefix that makes AWS names unique.
    pub namespace: String,
    site: Arc<Site>,
    placeholders: Mutex<BTreeMap<String, String>>,
    /// The AWS IDs that this test's objects have had, by which its calls are told from other tests'.
    ids: Mutex<BTreeSet<String>>,
    /// Those of our kinds of which the namespace may have objects. Listing every kind is slow.
    kinds: Mutex<BTreeSet<&'static str>>,
    expects_denials: bool,
}

impl Test {
    /// A new namespace in the sandbox that all ordinary tests share. Any of them may start a sweep at any time.
    pub fn new() -> Self {
        Self::on(Site::shared())
    }

    /// A sandbox of its own, for a test that stops parts, changes the weather or counts everything.
    /// No scheduled sweep comes unless `parameters` has a `DriftSchedule`.
    pub fn private(parameters: &[(&str, &str)]) -> Self {
        Self::private_with(|options| {
            options.parameters.extend(parameters.iter().map(|(name, value)| ((*name).into(), (*value).into())));
        })
    }

    pub fn private_with(adjust: impl FnOnce(&mut Options)) -> Self {
        Self::on(Site::private(adjust))
    }

    /// Any other test fails if a function or the forwarder has made a call outside its policy, even one that it passed over.
    pub fn expecting_denials(mut self) -> Self {
        assert!(self.site.is_private, "this would fail other tests: use Test::private");
        self.expects_denials = true;
        self
    }

    /// A stack's own roles are denied to everyone, and a test in any sandbox may try one.
    fn assert_no_denials(&self) {
        let logs = ["account", "stack"].map(|part| self.log(part)).concat();
        let is_denial = |line: &&str| line.starts_with("denied:") && !line.contains(":role/kloudformation/");
        assert_eq!(logs.lines().filter(is_denial).collect::<BTreeSet<_>>(), [].into());
    }

    /// Another namespace in the same sandbox.
    pub fn neighbour(&self) -> Self {
        Self::on(self.site.clone())
    }

    fn on(site: Arc<Site>) -> Self {
        let namespace = format!("t{}", &uuid::Uuid::new_v4().simple().to_string()[..10]);
        let metadata = ObjectMeta { name: Some(namespace.clone()), ..ObjectMeta::default() };
        let object = Namespace { metadata, ..Namespace::default() };
        Api::all(site.kube.clone()).create(&PostParams::default(), &object).done();
        let placeholders = [("ns", namespace.as_str()), ("image", IMAGE), ("zone", ZONE), ("account", ACCOUNT)];
        let placeholders = Mutex::new(placeholders.map(|(name, value)| (name.into(), value.into())).into());
        Self { namespace, site, placeholders, ids: Mutex::default(), kinds: Mutex::default(), expects_denials: false }
    }

    /// An AWS name that no other test uses: `<namespace>-<suffix>`.
    pub fn name(&self, suffix: &str) -> String {
        format!("{}-{suffix}", self.namespace)
    }

    /// To stop, kill and start parts. Only a private sandbox allows it.
    pub fn sandbox(&self) -> &Sandbox {
        assert!(self.site.is_private, "this would disturb other tests: use Test::private");
        self.site.sandbox.as_ref().unwrap()
    }

    /// What the sandbox's `env` file exports.
    pub fn env(&self) -> &BTreeMap<String, String> {
        self.site.sandbox.as_ref().unwrap().env()
    }

    /// The log of a part, such as `forwarder`, or of the `functions`.
    pub fn log(&self, name: &str) -> String {
        let logs: BTreeMap<_, PathBuf> = self.site.sandbox.iter().flat_map(|one| one.logs().unwrap()).collect();
        logs.get(name).map(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()).unwrap_or_default()
    }

    /// Asks for the namespace's deletion, and does not wait.
    pub fn delete_namespace(&self) {
        self.namespaces().delete(&self.namespace, &DeleteParams::default()).done();
    }

    pub fn namespace_gone(&self) {
        eventually("the namespace to go", || self.namespaces().get_opt(&self.namespace).done().is_none().then_some(()));
    }

    fn kinds_in_use(&self) -> BTreeSet<&'static str> {
        self.kinds.lock().unwrap().clone()
    }

    fn namespaces(&self) -> Api<Namespace> {
        Api::all(self.kube())
    }

    fn print_evidence(&self) {
        eprintln!("\nobjects in {}:", self.namespace);
        self.try_objects().unwrap_or_default().iter().for_each(|object| eprintln!("  {object}"));
        for name in ["forwarder", "functions"] {
            let log = self.log(name);
            let is_relevant = |line: &&str| {
                !line.contains("CloudWatchMetrics") && (self.site.is_private || line.contains(&self.namespace))
            };
            let lines: Vec<_> = log.lines().filter(is_relevant).collect();
            eprintln!("{name} log:\n  {}", lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n  "));
        }
    }
}

fn all_kinds() -> BTreeSet<&'static str> {
    registry::KINDS.iter().map(|kind| (kind.shape)().kind).collect()
}

impl Drop for Test {
    fn drop(&mut self) {
        if thread::panicking() {
            return self.print_evidence();
        }
        if !self.expects_denials {
            self.assert_no_denials();
        }
        if !self.site.is_private {
            // What is left would slow every later sweep. The test may have deleted the namespace itself.
            let _ = self.namespaces().delete(&self.namespace, &DeleteParams::default()).wait();
        }
    }
}
