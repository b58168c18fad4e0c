//! Delivers messages late, twice and out of order, and runs the engine on them.

use std::{rc::Rc, time::Duration};

use async_trait::async_trait;
use kloudformation_engine::{
    Address, Engine, Error, Failure, Item, Keys, Pacer, Place, Queues, Stack, Table, Vault, Write,
};
use kloudformation_protocol::{Host, Message, Report, decode, names};
use tokio::{task::spawn_local, time::sleep};

use crate::{
    checks, fleet, forwarders,
    kinds::{Caller, Sort},
    weather::{Mishap, Process},
    world::World,
};

pub const CLUSTER: &str = "cluster";
const TIMEOUT: Duration = Duration::from_mins(1);
const VISIBILITY: Duration = Duration::from_mins(3);

pub async fn deliver(world: &Rc<World>) {
    loop {
        let (queue, body) = world.queues.receive().await;
        let weather = world.weather.get();
        let copies = 1 + usize::from(world.happens(weather.repeat));
        for copy in 0..copies {
            let is_late = copy > 0 || world.happens(weather.delay);
            let longest = if is_late { world.pick([1000, 10_000, 200_000]).unwrap_or_default() } else { 30 };
            if is_late {
                world.count(if copy > 0 { "repeated message" } else { "late message" });
            }
            let (world, queue, body) = (world.clone(), queue.clone(), body.clone());
            world.in_flight.update(|count| count + 1);
            spawn_local(async move {
                sleep(world.span(Duration::from_millis(longest))).await;
                if queue == names::STATUS_QUEUE {
                    forwarders::hand_over(&world, &body).await;
                } else {
                    while !invoke(&world, &body).await {
                        sleep(VISIBILITY).await;
                    }
                }
                world.in_flight.update(|count| count - 1);
            });
        }
    }
}

/// Nothing ends an invocation at its deadline, so one that was frozen wakes up with a lease that has run out.
async fn invoke(world: &Rc<World>, body: &str) -> bool {
    let message: Message = decode(body).expect("only our own messages are queued");
    let process = Process::new(world, &message.key().map_or_else(|| "sweep".into(), |key| key.name.clone()));
    world.log(|| format!("{}: takes {}", process.name, describe(&message)));
    let stack = Stack {
        name: "stack".into(),
        cluster: CLUSTER.into(),
        partition: "aws".into(),
        home: Place { account: "1".into(), region: "here".into() },
        call_timeout: TIMEOUT / 3,
    };
    let ports = Rc::new(process.clone());
    let (host, pacer) = (world.clone(), Pacer::with_percent(100));
    let engine = Engine { stack, table: ports.clone(), queues: ports.clone(), vault: ports, host, pacer };
    let deadline = world.now().plus(TIMEOUT);
    let caller = Caller { process: process.clone(), object: message.key().cloned(), deadline };
    let kind = if message.kind() == fleet::FLEET { fleet::bind(caller) } else { Sort::of(message.kind()).bind(caller) };
    let result = process.live(engine.handle(kind.as_ref(), &message, deadline)).await;
    if let Some(Err(error)) = &result {
        world.log(|| format!("{}: {error}", process.name));
        world.require(!error.is_permanent(), || format!("a dead letter: {error}"));
        if matches!(error, Error::LeaseLost) {
            world.count("lease lost");
        }
    }
    matches!(result, Some(Ok(())))
}

fn describe(message: &Message) -> String {
    match message {
        Message::Change(change) => {
            let input = &change.input;
            format!(
                "{} on {:?}: {:?} uid {} generation {}",
                change.id, change.base, input.want, input.uid, input.generation
            )
        }
        Message::Poke { cause, .. } => format!("{cause:?}"),
        Message::Sweep(sweep) => format!("{sweep:?}"),
    }
}

impl From<Mishap> for Error {
    fn from(_: Mishap) -> Self {
        Self::Table("no answer".into())
    }
}

#[async_trait(?Send)]
impl Table for Process {
    async fn get(&self, addresses: &[Address]) -> Result<Vec<Option<Item>>, Error> {
        if addresses.is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.call(|| self.world.table.get_now(addresses)).await?)
    }

    async fn list(&self, partition: &str, after: Option<&str>, limit: usize) -> Result<Vec<Item>, Error> {
        Ok(self.call(|| self.world.table.list_now(partition, after, limit)).await?)
    }

    async fn write(&self, writes: Vec<Write>) -> Result<bool, Error> {
        let write = || {
            let record = checks::record_in(&writes);
            let written = self.world.table.write_now(writes.clone());
            self.world.require(written.is_ok(), || format!("the table refuses {writes:?}"));
            if let (Ok(true), Some(record)) = (&written, record) {
                self.world.wrote();
                checks::after_record_write(self, &record);
            }
            written
        };
        match self.call(write).await {
            // The SDK tries again, and the second try fails against the first.
            Err(Mishap::Lost) if self.world.happens(0.7) => Ok(false),
            result => result?,
        }
    }
}

#[async_trait(?Send)]
impl Queues for Process {
    async fn send(&self, messages: Vec<Message>, delay: Duration) -> Result<(), Error> {
        for message in messages {
            self.call(|| self.world.queues.send_now(&[message], delay)).await?;
        }
        Ok(())
    }

    async fn report(&self, reports: Vec<Report>) -> Result<(), Error> {
        for report in reports {
            self.call(|| self.world.queues.report_now(&[report])).await?;
        }
        Ok(())
    }
}

/// No kind here reads a Secret.
#[async_trait(?Send)]
impl Vault for Process {
    async fn unwrap(&self, _: &[u8], _: &str, _: &str) -> Result<Vec<u8>, Failure> {
        Err(Failure::missing("data key"))
    }

    async fn account_of(&self, _: &Keys) -> Result<String, Failure> {
        Err(Failure::missing("account"))
    }
}
