//! Faults, and the process that meets them at each call it makes.

use std::{rc::Rc, time::Duration};

use tokio::{sync::Notify, time::sleep};

use crate::world::World;

/// Well past a lease.
const LONGEST_FREEZE: Duration = Duration::from_secs(150);

/// Likelihoods, for each call or message. The default is fair weather.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    pub kill: f64,
    pub freeze: f64,
    /// A call is refused, and not carried out.
    pub refuse: f64,
    /// A call is carried out, and its reply is lost.
    pub lose: f64,
    /// A call takes seconds.
    pub dawdle: f64,
    pub repeat: f64,
    pub delay: f64,
    /// How long AWS may take to show a change.
    pub lag: Duration,
}

impl Weather {
    /// Each fault is absent from some storms, so that none of them hides another.
    pub fn storm(world: &World) -> Self {
        let up_to = |most: f64| world.pick([0.0, most / 4.0, most]).unwrap_or_default();
        Self {
            kill: up_to(0.02),
            freeze: up_to(0.02),
            refuse: up_to(0.06),
            lose: up_to(0.08),
            dawdle: up_to(0.2),
            repeat: up_to(0.3),
            delay: up_to(0.3),
            lag: Duration::from_secs(world.pick([0, 2, 10, 60]).unwrap_or_default()),
        }
    }
}

/// One invocation of a function, or one life of a forwarder.
#[derive(Clone)]
pub struct Process {
    pub world: Rc<World>,
    pub name: String,
    death: Rc<Notify>,
}

/// Why a call has no result.
pub enum Mishap {
    Refused,
    Lost,
}

impl Process {
    pub fn new(world: &Rc<World>, name: &str) -> Self {
        Self { world: world.clone(), name: format!("{name}#{}", world.serial()), death: Rc::default() }
    }

    /// `None` if the process is killed on the way.
    pub async fn live<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            () = self.death.notified() => None,
            result = work => Some(result),
        }
    }

    pub fn kill(&self) {
        self.death.notify_one();
    }

    /// A call to the table, a queue or the cluster, which may take effect any time after it was sent.
    pub async fn call<T>(&self, effect: impl FnOnce() -> T) -> Result<T, Mishap> {
        self.hazard().await;
        self.call_in_time(1.0, effect).await
    }

    /// A call that takes effect within its time limit or never. `risk` scales the chance of losing the reply.
    pub async fn call_in_time<T>(&self, risk: f64, effect: impl FnOnce() -> T) -> Result<T, Mishap> {
        let (world, weather) = (&self.world, self.world.weather.get());
        sleep(world.span(Duration::from_millis(if world.happens(weather.dawdle) { 2000 } else { 20 }))).await;
        if self.meets("refusal", weather.refuse) {
            return Err(Mishap::Refused);
        }
        let result = effect();
        self.hazard().await;
        if self.meets("lost reply", weather.lose * risk) { Err(Mishap::Lost) } else { Ok(result) }
    }

    async fn hazard(&self) {
        let weather = self.world.weather.get();
        if self.meets("kill", weather.kill) {
            self.kill();
            std::future::pending::<()>().await;
        }
        if self.meets("freeze", weather.freeze) {
            sleep(self.world.span(LONGEST_FREEZE)).await;
        }
    }

    fn meets(&self, fault: &'static str, likelihood: f64) -> bool {
        let meets = self.world.happens(likelihood);
        if meets {
            self.world.count(fault);
            self.world.log(|| format!("{}: {fault}", self.name));
        }
        meets
    }
}
