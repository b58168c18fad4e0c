//! A running sandbox and the clients that reach it.

use std::{
    env,
    path::Path,
    sync::{Arc, Condvar, LazyLock, Mutex},
};

use aws_config::{BehaviorVersion, Region, SdkConfig};
use aws_sdk_ec2::config::{Credentials, SharedCredentialsProvider};
use kloudformation_sandbox::{Options, Sandbox, Tether};
use kube::config::{KubeConfigOptions, Kubeconfig};

use super::{ACCOUNT, Blocking, REGION, commands::KLOUD};

/// Each is a whole control plane, so more test threads must not mean more of them.
const MOST_PRIVATE: usize = 2;
static PRIVATE: (Mutex<usize>, Condvar) = (Mutex::new(0), Condvar::new());

pub struct Site {
    /// `None` for an installed stack.
    pub sandbox: Option<Sandbox>,
    /// What each queue's URL starts with.
    pub queues: String,
    pub is_private: bool,
    pub kube: kube::Client,
    pub account: SdkConfig,
    pub stack: SdkConfig,
    pub ec2: aws_sdk_ec2::Client,
    pub iam: aws_sdk_iam::Client,
    pub sqs: aws_sdk_sqs::Client,
    pub dynamodb: aws_sdk_dynamodb::Client,
    // In this order, so that the sandbox has ended before the next one may start.
    _tether: Option<Tether>,
    _turn: Option<Turn>,
}

impl Site {
    /// It is never dropped: its tether ends it when the test process ends.
    pub fn shared() -> Arc<Self> {
        static SHARED: LazyLock<Arc<Site>> = LazyLock::new(|| match env::var_os("KLOUD_E2E_SANDBOX") {
            Some(dir) => Site::connect(Sandbox::open(dir.as_ref()).unwrap(), None, None),
            None => Site::start(|_| {}, None),
        });
        SHARED.clone()
    }

    pub fn private(adjust: impl FnOnce(&mut Options)) -> Arc<Self> {
        Self::start(adjust, Some(Turn::wait()))
    }

    fn start(adjust: impl FnOnce(&mut Options), turn: Option<Turn>) -> Arc<Self> {
        let dir = tempfile::Builder::new().prefix("kloud-e2e-").tempdir().unwrap().keep();
        let mut options = kloud::dev::sandbox_options(Path::new(&*KLOUD), &dir, REGION);
        options.parameters.insert("DriftSchedule".into(), "rate(1 day)".into());
        // A message that fails once must come again within the time that a test waits.
        options.parameters.insert("VisibilityTimeout".into(), "65".into());
        let and_remove = ["sh", "-c", r#""$@" && rm -rf "$0""#, dir.to_str().unwrap()];
        options.teardown.splice(..0, and_remove.map(String::from));
        adjust(&mut options);
        let (sandbox, tether) = Sandbox::up(&options, &|_| {}).unwrap();
        kloud::dev::grant(&sandbox, &kloudformation_engine::Grants::everything()).done();
        Self::connect(sandbox, Some(tether), turn)
    }

    fn connect(sandbox: Sandbox, tether: Option<Tether>, turn: Option<Turn>) -> Arc<Self> {
        let env = sandbox.env();
        let kubeconfig = Kubeconfig::read_from(&env["KUBECONFIG"]).unwrap();
        let mut config = kube::Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).done();
        config.proxy_url = None;
        let [account, stack] = ["AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_SQS"].map(|name| aws_config(&env[name]));
        let queues = format!("{}/{ACCOUNT}", env["AWS_ENDPOINT_URL_SQS"]);
        let site = Self::of(async { kube::Client::try_from(config) }.done(), account, stack, queues);
        Arc::new(Self { is_private: turn.is_some(), sandbox: Some(sandbox), _tether: tether, _turn: turn, ..site })
    }

    pub fn of(kube: kube::Client, account: SdkConfig, stack: SdkConfig, queues: String) -> Self {
        Self {
            is_private: false,
            kube,
            ec2: aws_sdk_ec2::Client::new(&account),
            iam: aws_sdk_iam::Client::new(&account),
            sqs: aws_sdk_sqs::Client::new(&stack),
            dynamodb: aws_sdk_dynamodb::Client::new(&stack),
            account,
            stack,
            queues,
            sandbox: None,
            _tether: None,
            _turn: None,
        }
    }
}

/// Takes nothing from the environment, and so can reach nothing but `url`.
#[allow(deprecated, reason = "later behaviour versions follow the proxy variables")]
fn aws_config(url: &str) -> SdkConfig {
    SdkConfig::builder()
        .behavior_version(BehaviorVersion::v2025_01_17())
        .endpoint_url(url)
        .region(Region::new(REGION))
        .credentials_provider(SharedCredentialsProvider::new(Credentials::new("sandbox", "sandbox", None, None, "e2e")))
        .build()
}

/// The right to run one private sandbox.
struct Turn;

impl Turn {
    fn wait() -> Self {
        *PRIVATE.1.wait_while(PRIVATE.0.lock().unwrap(), |running| *running >= MOST_PRIVATE).unwrap() += 1;
        Self
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        *PRIVATE.0.lock().unwrap() -= 1;
        PRIVATE.1.notify_one();
    }
}
