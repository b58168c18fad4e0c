//! Free ports on loopback.

use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result};
use uuid::Uuid;

/// Below the range that the kernel hands to outgoing connections, so that a part's port is still
/// free when the part starts, or starts again.
const FIRST: u16 = 10_000;
const BLOCKS: u16 = 4_000;
const BLOCK_SIZE: u16 = 5;

#[derive(Clone, Copy, Debug)]
pub struct Ports {
    pub etcd: u16,
    pub etcd_peer: u16,
    pub api_server: u16,
    pub stack: u16,
    pub account: u16,
}

impl Ports {
    pub fn free() -> Result<Self> {
        let is_free = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok();
        let random_block = Uuid::new_v4().as_fields().1 % BLOCKS;
        let first = (0..BLOCKS)
            .map(|step| FIRST + (random_block + step) % BLOCKS * BLOCK_SIZE)
            .find(|&first| (first..first + BLOCK_SIZE).all(is_free))
            .context("found no free ports on 127.0.0.1")?;
        Ok(Self { etcd: first, etcd_peer: first + 1, api_server: first + 2, stack: first + 3, account: first + 4 })
    }
}

pub fn http_url(port: u16) -> String {
    format!("http://127.0.0.1:{port}")
}
