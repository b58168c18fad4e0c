//! A stack that someone has installed, in place of a sandbox. This alone takes its settings from the environment.

use std::sync::Arc;

use kloudformation_protocol::names::{self, DEFAULT_STACK, STATUS_QUEUE};

use super::{Blocking, REGION, Site, Test};

pub struct Installation {
    pub account: String,
    pub caller: String,
    site: Arc<Site>,
}

impl Installation {
    /// Where the user's AWS settings and kubeconfig lead. It only reads.
    pub fn find() -> Self {
        let config = aws_config::load_from_env().wait();
        assert_eq!(config.region().map(AsRef::as_ref), Some(REGION), "the cases name this region's zones");
        let caller = aws_sdk_sts::Client::new(&config).get_caller_identity().send().done();
        let request = aws_sdk_sqs::Client::new(&config).get_queue_url();
        let url = request.queue_name(names::queue(DEFAULT_STACK, STATUS_QUEUE)).send().done().queue_url.unwrap();
        let queues = url.rsplit_once('/').unwrap().0.to_owned();
        let site = Site::of(kube::Client::try_default().done(), config.clone(), config, queues);
        Self { account: caller.account.unwrap(), caller: caller.arn.unwrap(), site: Arc::new(site) }
    }

    pub fn config(&self) -> &aws_config::SdkConfig {
        &self.site.stack
    }

    /// A new namespace. It has no logs, no controls and no record of calls.
    pub fn test(&self, image: &str) -> Test {
        let t = Test::on(self.site.clone());
        t.define("account", &self.account);
        t.define("image", image);
        t
    }
}

impl Test {
    /// False in an [`Installation`].
    pub fn has_sandbox(&self) -> bool {
        self.site.sandbox.is_some()
    }
}
