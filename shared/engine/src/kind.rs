//! A [`Resource`] with its types erased, so that the engine is compiled once and works on JSON.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use async_trait::async_trait;
use kloudformation_protocol::{Condition, Pool};
use serde::Serialize;
use serde_json::Value;

use crate::{
    Bearer, Class, Cloud, Creation, Deletion, Failure, Lookup, Member, Need, Observed, Progress, Purpose, Related,
    Resource, Route, Search, Shape, TagChange, Update,
    cloud::Access,
    composite::Composer,
    marks, secrets,
    spec::{Fields, parse},
};

/// Each method is that of [`Resource`].
#[async_trait(?Send)]
pub trait Kind {
    fn shape(&self) -> &Shape;
    fn composer(&self) -> Option<&dyn Composer>;
    fn canonical(&self, spec: &Fields) -> Result<Fields, Failure>;
    fn status(&self, id: Option<&str>, outputs: &BTreeMap<String, String>, ready: &Condition) -> Fields;
    async fn choose(&self, access: &Access, spec: &Fields) -> Result<Value, Failure>;
    fn warnings(&self, spec: &Fields) -> Vec<String>;
    fn irreversible(&self, field: &str, wanted: &Fields, found: &Fields) -> Option<&'static str>;
    fn claims(&self, spec: &Fields) -> Vec<String>;
    fn handles(&self, id: &str, spec: &Fields) -> Vec<String>;
    async fn needs(&self, access: &Access, spec: &Fields, related: &Related) -> Result<Vec<Need>, Failure>;
    async fn check_need(&self, access: &Access, need: &Need) -> Result<(), Failure>;
    async fn read(&self, access: &Access, lookups: Vec<Lookup<Fields>>) -> Result<Vec<Option<Found>>, Failure>;
    async fn search(&self, access: &Access, search: &Search) -> Result<Vec<Bearer>, Failure>;
    async fn locate(&self, access: &Access, spec: &Fields) -> Result<Option<String>, Failure>;
    async fn create(&self, access: &Access, creation: Creation<Fields>) -> Result<String, Failure>;
    async fn update(&self, access: &Access, update: Update<Fields>) -> Result<Progress, Failure>;
    async fn tag(&self, access: &Access, change: &TagChange) -> Result<(), Failure>;
    async fn remove_member(&self, access: &Access, id: &str, member: &Member) -> Result<(), Failure>;
    async fn delete(&self, access: &Access, deletion: Deletion<Fields>) -> Result<Progress, Failure>;
    async fn blockers(&self, access: &Access, id: &str) -> Result<Vec<String>, Failure>;
}

pub type Found = Observed<Fields>;

/// Makes a kind ready for the engine. `connect` is called when a route is first used.
pub fn bind<R: Resource>(connect: impl Fn(&Route, Purpose) -> R::Client + 'static) -> Box<dyn Kind> {
    Box::new(Bound::<R>::new(connect))
}

type Connect<C> = dyn Fn(&Route, Purpose) -> C;
type Clients<C> = BTreeMap<Route, Rc<(C, C)>>;

pub struct Bound<R: Resource> {
    shape: Shape,
    connect: Box<Connect<R::Client>>,
    clients: RefCell<Clients<R::Client>>,
    reads: Pool<Route, Lookup<Fields>, Option<Found>, Failure>,
    /// Each question is the value of an object's tag.
    searches: Pool<Route, String, Vec<Bearer>, Failure>,
    pub as_composer: fn(&Self) -> Option<&dyn Composer>,
    /// For a composite, the shapes of the kinds that its children may have.
    pub catalogue: Vec<Shape>,
}

impl<R: Resource> Bound<R> {
    pub fn new(connect: impl Fn(&Route, Purpose) -> R::Client + 'static) -> Self {
        let (connect, clients) = (Box::new(connect), RefCell::default());
        let (reads, searches) = (Pool::sharing(if_transient), Pool::sharing(if_transient));
        Self { shape: R::shape(), connect, clients, reads, searches, as_composer: |_| None, catalogue: Vec::new() }
    }

    pub fn cloud<'a>(&self, access: &'a Access) -> Cloud<'a, R::Client> {
        let connect = |purpose| (self.connect)(&access.route, purpose);
        let mut clients = self.clients.borrow_mut();
        let pair = clients.entry(access.route.clone());
        Cloud {
            access,
            clients: pair.or_insert_with(|| Rc::new((connect(Purpose::Read), connect(Purpose::Write)))).clone(),
        }
    }

    /// AWS's messages quote arguments.
    fn classify_write<T>(&self, access: &Access, result: Result<T, Failure>) -> Result<T, Failure> {
        let texts = access.secrets.iter().filter(|text| !text.is_empty());
        self.classify(result).map_err(|failure| Failure {
            message: texts.fold(failure.message.clone(), |message, text| message.replace(text, "(sealed)")),
            ..failure
        })
    }

    pub fn classify<T>(&self, result: Result<T, Failure>) -> Result<T, Failure> {
        result.map_err(|failure| {
            let message = failure.message.to_lowercase();
            let known =
                self.shape.codes.iter().rfind(|(code, text, _)| *code == failure.code && message.contains(text));
            Failure { class: known.map_or(failure.class, |(.., class)| *class), ..failure }
        })
    }

    async fn read_all(&self, access: &Access, lookups: Vec<Lookup<Fields>>) -> Result<Vec<Option<Found>>, Failure> {
        let typed = lookups.iter().map(|Lookup { id, spec }| Ok(Lookup { id: id.clone(), spec: parse(spec)? }));
        let typed = typed.collect::<Result<Vec<_>, Failure>>()?;
        let answers = self.classify(R::read(&self.cloud(access), &typed).await)?;
        if answers.len() != lookups.len() {
            return Err(Failure::new(Class::Permanent, "the kind did not answer each lookup once"));
        }
        let erase = |observed: Observed<R::Spec>, lookup: &Lookup<Fields>| {
            let mut spec = fields(&R::canonical(observed.spec.clone())?);
            secrets::align(&self.shape, &lookup.spec, &mut spec);
            Ok(observed.with_spec(spec))
        };
        answers
            .into_iter()
            .zip(&lookups)
            .map(|(answer, lookup)| answer.map(|it| erase(it, lookup)).transpose())
            .collect()
    }

    fn typed(found: Found) -> Result<Observed<R::Spec>, Failure> {
        let spec = parse(&found.spec)?;
        Ok(found.with_spec(spec))
    }
}

fn if_transient(failure: &Failure) -> Option<Failure> {
    matches!(failure.class, Class::Throttled | Class::Unanswered).then(|| failure.clone())
}

fn fields(spec: &impl Serialize) -> Fields {
    fn without_nulls(value: Value) -> Fields {
        let Value::Object(members) = value else { return Fields::new() };
        let keep = |(name, member)| match member {
            Value::Null => None,
            Value::Object(_) => Some((name, Value::Object(without_nulls(member)))),
            _ => Some((name, member)),
        };
        members.into_iter().filter_map(keep).collect()
    }
    without_nulls(serde_json::to_value(spec).expect("a spec is plain data"))
}

#[async_trait(?Send)]
impl<R: Resource> Kind for Bound<R> {
    fn shape(&self) -> &Shape {
        &self.shape
    }

    fn composer(&self) -> Option<&dyn Composer> {
        (self.as_composer)(self)
    }

    fn status(&self, id: Option<&str>, outputs: &BTreeMap<String, String>, ready: &Condition) -> Fields {
        R::status(id, outputs, ready)
    }

    async fn choose(&self, access: &Access, spec: &Fields) -> Result<Value, Failure> {
        self.classify(R::choose(&self.cloud(access), &parse(spec)?).await)
    }

    fn canonical(&self, spec: &Fields) -> Result<Fields, Failure> {
        Ok(fields(&R::canonical(parse(spec)?)?))
    }

    fn warnings(&self, spec: &Fields) -> Vec<String> {
        parse(spec).map(|spec| R::warnings(&spec)).unwrap_or_default()
    }

    fn irreversible(&self, field: &str, wanted: &Fields, found: &Fields) -> Option<&'static str> {
        R::irreversible(field, &parse(wanted).ok()?, &parse(found).ok()?)
    }

    fn claims(&self, spec: &Fields) -> Vec<String> {
        parse(spec).map(|spec| R::claims(&spec)).unwrap_or_default()
    }

    fn handles(&self, id: &str, spec: &Fields) -> Vec<String> {
        parse(spec).map(|spec| R::handles(id, &spec)).unwrap_or_default()
    }

    async fn needs(&self, access: &Access, spec: &Fields, related: &Related) -> Result<Vec<Need>, Failure> {
        self.classify(R::needs(&self.cloud(access), &parse(spec)?, related).await)
    }

    async fn check_need(&self, access: &Access, need: &Need) -> Result<(), Failure> {
        self.classify(R::check_need(&self.cloud(access), need).await)
    }

    async fn read(&self, access: &Access, lookups: Vec<Lookup<Fields>>) -> Result<Vec<Option<Found>>, Failure> {
        match &lookups[..] {
            [one] if self.shape.reads_in_bulk => {
                let read = async |all| self.read_all(access, all).await;
                Ok(vec![self.reads.ask(access.route.clone(), one.clone(), read).await?])
            }
            _ => self.read_all(access, lookups).await,
        }
    }

    async fn search(&self, access: &Access, search: &Search) -> Result<Vec<Bearer>, Failure> {
        let search_for = async |search: &Search| self.classify(R::search(&self.cloud(access), search).await);
        let for_each = async |objects: Vec<String>| {
            let bearers = search_for(&Search::Objects(objects.clone())).await?;
            let of =
                |object| bearers.iter().filter(|one| one.tags.get(marks::OBJECT) == Some(object)).cloned().collect();
            Ok(objects.iter().map(of).collect())
        };
        match search {
            Search::Objects(objects) if objects.len() == 1 && self.shape.reads_in_bulk => {
                self.searches.ask(access.route.clone(), objects[0].clone(), for_each).await
            }
            _ => search_for(search).await,
        }
    }

    async fn locate(&self, access: &Access, spec: &Fields) -> Result<Option<String>, Failure> {
        self.classify(R::locate(&self.cloud(access), &parse(spec)?).await)
    }

    async fn create(&self, access: &Access, creation: Creation<Fields>) -> Result<String, Failure> {
        let Creation { mut spec, tags, token, choices } = creation;
        secrets::unmask(&self.shape, &mut spec, &access.secrets)?;
        let creation = Creation { spec: parse(&spec)?, tags, token, choices };
        self.classify_write(access, R::create(&self.cloud(access), &creation).await)
    }

    async fn update(&self, access: &Access, update: Update<Fields>) -> Result<Progress, Failure> {
        let Update { field, mut wanted, mut found } = update;
        // A kind may write any field that differs while it has the chance, so no mask may reach it as a difference.
        if let Some((_, filled)) = self.shape.user_data.filter(|(_, filled)| secrets::is_mask(wanted.get(*filled))) {
            if wanted.get(filled) == found.spec.get(filled) {
                wanted.remove(filled);
                found.spec.remove(filled);
            }
            secrets::unmask(&self.shape, &mut wanted, &access.secrets)?;
        }
        let update = Update { field, wanted: parse(&wanted)?, found: Self::typed(found)? };
        self.classify_write(access, R::update(&self.cloud(access), &update).await)
    }

    async fn tag(&self, access: &Access, change: &TagChange) -> Result<(), Failure> {
        self.classify(R::tag(&self.cloud(access), change).await)
    }

    async fn remove_member(&self, access: &Access, id: &str, member: &Member) -> Result<(), Failure> {
        self.classify(R::remove_member(&self.cloud(access), id, member).await)
    }

    async fn delete(&self, access: &Access, deletion: Deletion<Fields>) -> Result<Progress, Failure> {
        let Deletion { found, declared, remove_unmanaged, snapshot, leaving } = deletion;
        let deletion = Deletion { found: Self::typed(found)?, declared, remove_unmanaged, snapshot, leaving };
        self.classify(R::delete(&self.cloud(access), &deletion).await)
    }

    async fn blockers(&self, access: &Access, id: &str) -> Result<Vec<String>, Failure> {
        self.classify(R::blockers(&self.cloud(access), id).await)
    }
}
