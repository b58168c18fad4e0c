//! EKSCluster and ClusterConfig. Only `living`, `safety`, `corpus` and `speed` need a sandbox.

mod boot_data;
mod corpus;
mod day_two;
mod fields;
mod living;
mod parity;
mod reading;
mod safety;
mod speed;
mod stage;
