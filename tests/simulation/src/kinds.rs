//! Four small kinds, one for each way of identifying a resource.

use kloudformation_engine::{Cloud, Kind, bind, marks, prelude::*};
use kloudformation_protocol::{Host, Key, Millis};

use crate::{
    account::{Account, Version},
    checks::{self, Deed},
    weather::{Mishap, Process},
};

pub const NAMES: [&str; 5] = ["Network", "Server", "Badge", "Link", crate::fleet::FLEET];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// Known only by its tags, like a VPC.
    Network,
    /// Made with a client token, slow, and never replaced unasked, like an instance.
    Server,
    /// Has a unique name, like a role.
    Badge,
    /// Has no tags, sits in a network's slot and leads to a server, like a route.
    Link,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    pub name: Option<String>,
    pub network_id: Option<String>,
    pub server_id: Option<String>,
    pub level: Option<u64>,
}

impl Sort {
    pub const ALL: [Self; 4] = [Self::Network, Self::Server, Self::Badge, Self::Link];

    pub fn kind(self) -> &'static str {
        NAMES[self as usize]
    }

    pub fn of(kind: &str) -> Self {
        Self::ALL.into_iter().find(|sort| sort.kind() == kind).expect("one of the four kinds")
    }

    pub fn natural_id(self, spec: &Spec) -> Option<String> {
        match self {
            Self::Network | Self::Server => None,
            Self::Badge => spec.name.clone(),
            Self::Link => Some(format!("{}_{}", spec.network_id.as_ref()?, spec.name.as_ref()?)),
        }
    }

    pub fn bind(self, caller: Caller) -> Box<dyn Kind> {
        let connect = move |_: &_, _| caller.clone();
        match self {
            Self::Network => bind::<Toy<0>>(connect),
            Self::Server => bind::<Toy<1>>(connect),
            Self::Badge => bind::<Toy<2>>(connect),
            Self::Link => bind::<Toy<3>>(connect),
        }
    }
}

/// An invocation, as the account sees it.
#[derive(Clone)]
pub struct Caller {
    pub process: Process,
    pub object: Option<Key>,
    pub deadline: Millis,
}

impl Caller {
    pub async fn call<T>(
        &self,
        risk: f64,
        effect: impl FnOnce(&mut Account) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        match self.process.call_in_time(risk, || effect(&mut self.process.world.account.borrow_mut())).await {
            Ok(result) => result,
            Err(Mishap::Refused) => Err(Failure::new(Class::Throttled, "slow down")),
            Err(Mishap::Lost) => Err(Failure::new(Class::Unanswered, "timed out")),
        }
    }

    async fn write<T: std::fmt::Debug>(
        &self,
        deed: Deed<'_>,
        effect: impl FnOnce(&mut Account) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let world = &self.process.world;
        let checked = |account: &mut Account| {
            checks::before_account_write(self, account, deed);
            world.wrote();
            let result = effect(account);
            world.log(|| {
                format!("{}: {deed:?} -> {:?}", self.process.name, result.as_ref().map_err(|error| &error.message))
            });
            result
        };
        // Lost replies to writes are what makes twins, so there are more of them.
        self.call(4.0, checked).await
    }

    async fn edit(&self, id: &str, edit: impl Fn(&mut Version), needs: &Spec) -> Result<(), Failure> {
        let world = &self.process.world;
        let effect = |account: &mut Account| {
            account.require_parents(needs, world.now())?;
            account.find(id, world.now()).map(|thing| thing.edit(world, edit))
        };
        self.write(Deed::Edit(id), effect).await
    }
}

struct Toy<const INDEX: usize>;

impl<const INDEX: usize> Toy<INDEX> {
    const SORT: Sort = Sort::ALL[INDEX];
}

type Toys<'a> = Cloud<'a, Caller>;

impl<const INDEX: usize> Resource for Toy<INDEX> {
    type Spec = Spec;
    type Client = Caller;

    fn shape() -> Shape {
        let shape = Shape { kind: Self::SORT.kind(), ..Shape::default() }.fixed(&["name"]).default_to("level", 0);
        let on_network = |shape: Shape| shape.sits_on("networkName", "Network", "networkId");
        match Self::SORT {
            Sort::Network => Shape { identity: Identity::Tags, ..shape },
            Sort::Server => on_network(Shape { identity: Identity::Token, stateful: true, copyable: true, ..shape })
                .limited("Server", (1.0, 0.5), (1.0, 0.5)),
            Sort::Badge => Shape { identity: Identity::Name, name_field: Some("name"), ..shape },
            Sort::Link => {
                on_network(Shape { identity: Identity::Parent, ..shape }).refers("serverName", "Server", "serverId")
            }
        }
    }

    fn claims(spec: &Spec) -> Vec<String> {
        Self::SORT.natural_id(spec).into_iter().collect()
    }

    async fn read(cloud: &Toys<'_>, lookups: &[Lookup<Spec>]) -> Result<Vec<Option<Observed<Spec>>>, Failure> {
        let view = cloud.read().call(1.0, |account| Ok(account.view(&cloud.read().process.world, Self::SORT))).await?;
        let observe = |Lookup { id, spec }: &Lookup<Spec>| {
            let id = if Self::SORT == Sort::Link { Self::SORT.natural_id(spec)? } else { id.clone() };
            let Version { spec, tags, state } = view.get(&id)?.clone();
            Some(Observed::new(id, spec).tags(tags).state(state))
        };
        Ok(lookups.iter().map(observe).collect())
    }

    async fn search(cloud: &Toys<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        let view = cloud.read().call(1.0, |account| Ok(account.view(&cloud.read().process.world, Self::SORT))).await?;
        let matches = |version: &Version| match (search, version.tags.get(marks::OBJECT)) {
            (Search::Objects(objects), Some(object)) => objects.contains(object),
            (_, object) => object.is_some(),
        };
        let living = view.into_iter().filter(|(_, version)| version.state != State::Deleting && matches(version));
        Ok(living.map(|(id, version)| Bearer { id, tags: version.tags }).collect())
    }

    async fn locate(_: &Toys<'_>, spec: &Spec) -> Result<Option<String>, Failure> {
        Ok(spec.name.clone())
    }

    async fn create(cloud: &Toys<'_>, Creation { spec, tags, token, .. }: &Creation<Spec>) -> Result<String, Failure> {
        let (caller, version) =
            (cloud.write()?, Version { spec: spec.clone(), tags: tags.clone(), state: State::Ready });
        let world = &caller.process.world;
        caller
            .write(Deed::Create, |account| account.create(world, Self::SORT, version, token, caller.object.clone()))
            .await
    }

    async fn update(cloud: &Toys<'_>, Update { field, wanted, found }: &Update<Spec>) -> Result<Progress, Failure> {
        let caller = cloud.write()?;
        if field == "serverId" {
            caller.edit(&found.id, |version| version.spec.server_id = wanted.server_id.clone(), wanted).await?;
        } else {
            caller.edit(&found.id, |version| version.spec.level = wanted.level, &Spec::default()).await?;
        }
        Ok(Progress::Done)
    }

    async fn tag(cloud: &Toys<'_>, change: &TagChange) -> Result<(), Failure> {
        let retag = |version: &mut Version| {
            version.tags.extend(change.set.clone());
            version.tags.retain(|key, _| !change.remove.contains(key));
        };
        cloud.write()?.edit(&change.id, retag, &Spec::default()).await
    }

    async fn delete(cloud: &Toys<'_>, deletion: &Deletion<Spec>) -> Result<Progress, Failure> {
        let (caller, id) = (cloud.write()?, &deletion.found.id);
        caller.write(Deed::Delete(id), |account| account.delete(&caller.process.world, id)).await?;
        Ok(if Self::SORT == Sort::Server { Progress::Done } else { Progress::Removed })
    }
}
