//! Names in Kubernetes and in the stack that more than one program must agree on.

pub const GROUP: &str = "kloudformation.dev";
pub const VERSION: &str = "v1alpha1";
pub const API_VERSION: &str = "kloudformation.dev/v1alpha1";
pub const CATEGORY: &str = "kloud";
pub const FINALIZER: &str = "kloudformation.dev/resource";

pub const PAUSED: &str = "kloudformation.dev/paused";
pub const PROTECTED: &str = "kloudformation.dev/protected";
pub const RECONCILE: &str = "kloudformation.dev/reconcile";
pub const RECREATE: &str = "kloudformation.dev/recreate";

/// The label on our CRDs by which the forwarder finds them.
pub const KIND_LABEL: &str = "kloudformation.dev/kind";
/// The CRD annotation that holds a [`crate::GeneratedKey`].
pub const GENERATED_KEY: &str = "kloudformation.dev/generated-key";
/// The tag on the status queue that names the one cluster a stack serves.
pub const CLUSTER_TAG: &str = "kloudformation.dev/cluster";

/// Where the forwarder runs and keeps its Lease.
pub const SYSTEM_NAMESPACE: &str = "kloudformation-system";

pub const DEFAULT_STACK: &str = "kloudformation";
/// A queue is named `<stack>-<suffix>`, where the suffix is a kind or one of these.
pub const STATUS_QUEUE: &str = "status";
pub const DEAD_LETTER_QUEUE: &str = "dead-letters";

pub fn queue(stack: &str, suffix: &str) -> String {
    format!("{stack}-{suffix}")
}
