//! A kind's way into one account and region.

use std::rc::Rc;

use kloudformation_protocol::{Host, Millis};
use serde::{Deserialize, Serialize};

use crate::{Class, Engine, Failure, Stack};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub account: String,
    pub region: String,
}

impl Place {
    /// The region of a service that has none.
    pub const GLOBAL: &str = "global";
}

/// A client for writing must never retry: only the engine knows whether a second try is safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Read,
    Write,
}

/// Where calls go, and until when writes may start.
#[derive(Clone)]
pub struct Access {
    pub(crate) place: Place,
    stack: Stack,
    host: Rc<dyn Host>,
    writes_until: Millis,
}

impl Engine {
    pub(crate) fn read_access(&self, place: &Place) -> Access {
        self.write_access(place, Millis(0))
    }

    pub(crate) fn write_access(&self, place: &Place, writes_until: Millis) -> Access {
        Access { place: place.clone(), stack: self.stack.clone(), host: self.host.clone(), writes_until }
    }
}

pub struct Cloud<'a, C> {
    pub(crate) access: &'a Access,
    pub(crate) clients: Rc<(C, C)>,
}

impl<C> Cloud<'_, C> {
    pub fn read(&self) -> &C {
        &self.clients.0
    }

    /// Call this for each write, right before it: it refuses once the reply could outlast the lease.
    pub fn write(&self) -> Result<&C, Failure> {
        if self.access.host.now() >= self.access.writes_until {
            return Err(Failure::new(Class::OutOfTime, "too little of the lease is left for a write"));
        }
        Ok(&self.clients.1)
    }

    pub fn place(&self) -> &Place {
        &self.access.place
    }

    pub fn stack(&self) -> &Stack {
        &self.access.stack
    }
}
