//! Decides what an install will do, and says so. Nothing here writes.

use anyhow::{Result, ensure};
use kloudformation_engine::{Grant, Grants};
use serde_json::{Map, Value};

use super::{
    Identity, Options, Survey,
    parameters::{self, IDENTITY},
};
use crate::{
    generate::{self, chart::Values},
    operate::{
        VERSION, bucket,
        document::Document,
        formation::{Parameters, families},
        grants,
        keys::User,
        kinds::{self, Differences},
        leftovers,
        release::{Memo, home},
        some_of,
    },
    terminal::count,
};

pub struct Plan {
    pub template: String,
    pub parameters: Parameters,
    /// False if the stack already has this template, code and parameters.
    pub deploys: bool,
    has_new_code: bool,
    pub grants: Grants,
    pub memo: Memo,
    pub values: Values,
    pub crds: Differences,
    pub new_namespaces: Vec<String>,
}

impl Plan {
    pub async fn make(options: &Options, survey: &Survey) -> Result<Self> {
        let parameters = parameters::choose(options, survey).await?;
        let memo = memo(options, survey)?;
        let values = Values {
            image: memo.image.clone(),
            stack: memo.stack.clone(),
            region: survey.caller.home.region.clone(),
            families: families(&parameters),
            ..Values::default().overlaid(&memo.values.clone().into())?
        };
        let crds = kinds::compare(&survey.definitions, &values.families);
        let is_dropped = |kind: &str| crds.surplus.iter().any(|definition| definition.resource.kind == kind);
        let stranded: Vec<_> = survey.objects.iter().filter(|key| is_dropped(&key.kind)).collect();
        ensure!(
            stranded.is_empty(),
            "no function would serve these objects, so delete them first: {}",
            some_of(&stranded)
        );
        let grants = choose_grants(options, survey)?;

        let mut new_namespaces = Vec::new();
        if !options.stack_only {
            survey.release.rehearse(&values).await?;
            for name in &options.granted {
                new_namespaces.extend((!survey.release.has_namespace(name).await?).then(|| name.clone()));
            }
        }
        let code_key = bucket::key(&survey.code.zip, "zip");
        let template = generate::template_with_code(&format!("s3://{}/{code_key}", survey.bucket.name));
        let before = if survey.live().is_some() { survey.formation.template().await? } else { String::new() };
        let is_current = survey.live().is_some_and(|stack| stack.is_sound() && stack.parameters == parameters);
        let (deploys, has_new_code) = (!is_current || before != template, !before.contains(&code_key));
        Ok(Self { template, parameters, deploys, has_new_code, grants, memo, values, crds, new_namespaces })
    }

    pub fn identity_is(&self, identity: Identity) -> bool {
        self.parameters[IDENTITY] == identity.name()
    }

    pub async fn changes_anything(&self, options: &Options, survey: &Survey) -> Result<bool> {
        let in_aws = self.deploys || self.grants != survey.grants;
        if in_aws || options.stack_only {
            return Ok(in_aws);
        }
        let (release, Differences { missing, outdated, surplus }) = (&survey.release, &self.crds);
        let lacks_key = match survey.live().and_then(|stack| User::of(&survey.caller, stack)) {
            Some(user) => user.key_in(&release.client, &self.values.environment_secret).await?.is_none(),
            None => false,
        };
        Ok(lacks_key
            || self.memo != survey.memo
            || missing.len() + outdated.len() + surplus.len() + self.new_namespaces.len() > 0
            || !release.is_whole(&self.values).await?)
    }

    pub async fn describe(&self, options: &Options, survey: &Survey) -> Result<Vec<String>> {
        let mut lines = vec![format!("In {}, as {}:", home(&survey.caller), survey.caller.arn)];
        let mut steps = self.in_aws(survey).await?;
        let changes = grants::diff(&survey.grants, &self.grants);
        steps.push(if changes.is_empty() { "keep the grants".into() } else { "change the grants".into() });
        steps.extend(changes.iter().map(|line| format!("  {line}")));
        lines.extend(steps.iter().map(|step| format!("  {step}")));
        if !options.stack_only {
            lines.push(format!("In the cluster {}:", survey.release.id));
            lines.extend(self.in_cluster().iter().map(|step| format!("  {step}")));
        }
        if carries_rights_over(survey) && options.grants.is_none() && !survey.objects.is_empty() {
            lines.push(
                "Note: namespaces with objects keep every right that they had. Narrow them with kloud grants.".into(),
            );
        }
        let mut warnings = grants::doubts(&self.grants, &survey.caller, &self.parameters).await;
        warnings.extend(grants::stranded(&self.grants, &survey.objects));
        lines.extend(warnings.iter().map(|found| format!("Warning: {found}")));
        Ok(lines)
    }

    async fn in_aws(&self, survey: &Survey) -> Result<Vec<String>> {
        let (name, live) = (&survey.formation.name, survey.live());
        if !self.deploys {
            return Ok(vec![format!("keep the stack {name}, which is up to date")]);
        }
        let mut steps = Vec::new();
        steps.extend((!survey.bucket.exists().await?).then(|| format!("create the bucket {}", survey.bucket.name)));
        if let Some(stack) = live {
            steps.push(format!(
                "update the stack {name} from {} to {VERSION}",
                stack.version().unwrap_or("the first release")
            ));
        } else {
            steps.extend(
                survey.deployed.as_ref().map(|wreck| format!("delete the stack {name}, which is in {}", wreck.status)),
            );
            steps.push(format!(
                "create the stack {name} at {VERSION}: a queue, a function and an IAM role for each kind"
            ));
            let left = leftovers::find(&survey.caller, name).await?;
            steps.extend(
                left.iter().map(|leftover| format!("  take back {}, which an earlier stack left", leftover.id)),
            );
        }
        steps.extend(self.has_new_code.then(|| format!("  code: {}", survey.code.path.display())));
        for (name, value) in &self.parameters {
            match live.and_then(|stack| stack.parameters.get(name)) {
                None => steps.push(format!("  {name}: {value}")),
                Some(before) if before != value => steps.push(format!("  {name}: {before} -> {value}")),
                Some(_) => {}
            }
        }
        Ok(steps)
    }

    fn in_cluster(&self) -> Vec<String> {
        let Differences { missing, outdated, surplus } = &self.crds;
        let surplus: Vec<_> = surplus.iter().map(|definition| definition.resource.kind.clone()).collect();
        let crds = [("add", missing), ("upgrade", outdated), ("delete", &surplus)].into_iter();
        let crds = crds.filter(|(_, kinds)| !kinds.is_empty());
        let mut steps: Vec<_> =
            crds.map(|(verb, kinds)| format!("{verb} {}: {}", count(kinds.len(), "CRD"), some_of(kinds))).collect();
        steps.extend(self.new_namespaces.iter().map(|name| format!("create the namespace {name}")));
        if self.identity_is(Identity::Keys) {
            steps.push(format!(
                "keep an access key of the forwarder's IAM user in the Secret {}",
                self.values.environment_secret
            ));
        }
        let replicas = count(self.values.replicas.into(), "replica");
        steps.push(format!("apply the roles, the admission policies and {replicas} of {}", self.values.image));
        steps
    }
}

fn memo(options: &Options, survey: &Survey) -> Result<Memo> {
    let values = match &options.values {
        Some(path) => read_values(&Document::read(path)?)?,
        None => survey.memo.values.clone(),
    };
    let is_same_release = survey.live().is_some_and(|stack| stack.version() == Some(VERSION));
    let named = options.image.clone().or_else(|| Some(values.get("image")?.as_str()?.to_owned()));
    let image = named.or_else(|| is_same_release.then(|| survey.memo.image.clone())).unwrap_or_default();
    ensure!(
        !image.is_empty() || options.stack_only,
        "name the forwarder's image of release {VERSION} with --image. None is published, so build it in a checkout:\n  \
         docker build --file infra/Dockerfile --tag IMAGE . && docker push IMAGE"
    );
    let values = values.into_iter().filter(|(name, _)| name != "image").collect();
    Ok(Memo { stack: options.stack.stack.clone(), home: home(&survey.caller), image, values })
}

fn read_values(document: &Document) -> Result<Map<String, Value>> {
    let values: Map<String, Value> = document.parse()?;
    if let Err(error) = Values::default().overlaid(&values.clone().into()) {
        // Only this way of reading knows the line, but it takes no null.
        document.parse::<Values>()?;
        return Err(error.into());
    }
    for (name, source) in [("stack", "--stack"), ("region", "your AWS settings"), ("families", "--families")] {
        ensure!(!values.contains_key(name), "{}: {name} comes from {source}: remove it", document.name);
    }
    Ok(values)
}

/// Grants that are there already were written for this upgrade, and may leave a namespace out on purpose.
fn carries_rights_over(survey: &Survey) -> bool {
    survey.predates_grants() && survey.grants.namespaces.is_empty()
}

fn choose_grants(options: &Options, survey: &Survey) -> Result<Grants> {
    if let Some(path) = &options.grants {
        return grants::read(path);
    }
    let mut chosen = survey.grants.clone();
    let mut offer = |namespace: &str, grant| {
        if chosen.of(namespace).is_none() {
            chosen.namespaces.insert(namespace.to_owned(), grant);
        }
    };
    if carries_rights_over(survey) {
        for namespace in kinds::namespaces(&survey.objects) {
            offer(namespace, grants::as_before_grants());
        }
    }
    for namespace in &options.granted {
        offer(namespace, Grant::default());
    }
    let is_first = survey.live().is_none() || survey.predates_grants();
    ensure!(
        !is_first || !chosen.namespaces.is_empty(),
        "name the namespace that may use AWS with --grant, or pass --grants"
    );
    Ok(chosen)
}
