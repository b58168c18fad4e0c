//! The stack's parameters: those that it has, then those that the options imply, then those that are given.

use anyhow::{Context, Result, bail, ensure};
use kloudformation_engine::OrAbsent;
use kube::{api::GetParams, core::Request};
use serde_json::Value;

use super::{Identity, Options, Survey};
use crate::{
    generate::{self, chart::FAMILIES},
    manifest::nearest,
    operate::{
        cannot,
        formation::{Parameters, switch},
    },
};

pub const IDENTITY: &str = "ForwarderIdentity";
const EKS_CLUSTER: &str = "ForwarderEksCluster";
const ISSUER: &str = "ForwarderOidcIssuer";

pub async fn choose(options: &Options, survey: &Survey) -> Result<Parameters> {
    let template: Value = serde_saphyr::from_str(&generate::template())?;
    let declared = template["Parameters"].as_object().context("the template has no parameters")?;
    let mut chosen = survey.live().map(|stack| stack.parameters.clone()).unwrap_or_default();
    chosen.insert("ClusterId".into(), survey.release.id.clone());
    chosen.extend(survey.code.architecture.map(|name| ("Architecture".into(), name.into())));
    if !options.families.is_empty() {
        let is_wanted = |family: &str| options.families.iter().any(|wanted| wanted == family);
        let is_whole = !(is_wanted("machines") || is_wanted("eks")) || (is_wanted("ec2") && is_wanted("iam"));
        ensure!(is_whole, "--families: machines and eks need both ec2 and iam");
        chosen.extend(FAMILIES.map(|family| (switch(family), is_wanted(family).to_string())));
    }
    if survey.predates_grants() {
        // Its roles have no boundary, and the functions could no longer touch them.
        chosen.insert("UnboundedRoles".into(), "true".into());
    }
    for (name, value) in &options.parameters {
        let known = || declared.keys().map(String::as_str).filter(|name| set_by(name).is_none()).collect::<Vec<_>>();
        let declaration = declared.get(name).with_context(|| match nearest(name, known()) {
            Some(meant) => format!("unknown parameter {name}: did you mean {meant}?"),
            None => format!("unknown parameter {name}: use one of {}", known().join(", ")),
        })?;
        if let Some(source) = set_by(name) {
            bail!("the parameter {name} comes from {source}");
        }
        check(declaration, value).with_context(|| format!("the parameter {name}"))?;
        chosen.insert(name.clone(), value.clone());
    }
    chosen.retain(|name, _| declared.contains_key(name));
    choose_identity(options, survey, &mut chosen).await?;
    Ok(chosen)
}

fn set_by(name: &str) -> Option<&'static str> {
    match name {
        "ClusterId" => Some("the cluster"),
        "Architecture" => Some("--function-zip"),
        IDENTITY | ISSUER => Some("--identity"),
        EKS_CLUSTER => Some("--eks-cluster"),
        _ => FAMILIES.map(switch).iter().any(|switch| switch == name).then_some("--families"),
    }
}

/// CloudFormation checks the rest, and changes nothing if it refuses.
fn check(declaration: &Value, value: &str) -> Result<()> {
    if let Some(allowed) = declaration["AllowedValues"].as_array() {
        let allowed: Vec<_> =
            allowed.iter().map(|one| one.as_str().map_or_else(|| one.to_string(), String::from)).collect();
        ensure!(allowed.iter().any(|one| one == value), "use one of {}", allowed.join(", "));
    }
    if let (Some(least), Some(most)) = (declaration["MinValue"].as_i64(), declaration["MaxValue"].as_i64()) {
        let is_within = value.parse().is_ok_and(|number: i64| (least..=most).contains(&number));
        ensure!(is_within, "use a number from {least} to {most}");
    }
    Ok(())
}

async fn choose_identity(options: &Options, survey: &Survey, chosen: &mut Parameters) -> Result<()> {
    if let Some(identity) = options.identity {
        chosen.insert(IDENTITY.into(), identity.name().into());
    }
    let identity = chosen
        .get(IDENTITY)
        .context("say how the forwarder gets its AWS credentials: --identity pod-identity, irsa, keys or none")?;
    let is_pod_identity = identity == Identity::PodIdentity.name();
    ensure!(is_pod_identity || options.eks_cluster.is_none(), "--eks-cluster is only for --identity pod-identity");
    if is_pod_identity {
        chosen.extend(options.eks_cluster.clone().map(|name| (EKS_CLUSTER.into(), name)));
        let is_named = chosen.get(EKS_CLUSTER).is_some_and(|name| !name.is_empty());
        ensure!(is_named, "--identity pod-identity needs the cluster's name in EKS: pass --eks-cluster");
    } else if identity == Identity::Irsa.name() {
        chosen.insert(ISSUER.into(), trusted_issuer(survey).await?);
    }
    Ok(())
}

/// The cluster's token issuer, without its scheme. Other roles may trust it too, so its provider is not the stack's.
async fn trusted_issuer(Survey { caller, release, .. }: &Survey) -> Result<String> {
    let request = Request::new("/.well-known").get("openid-configuration", &GetParams::default())?;
    let discovery: Value = release.client.request(request).await.map_err(cannot("read the cluster's OIDC issuer"))?;
    let url = discovery["issuer"].as_str().unwrap_or_default();
    let issuer =
        url.strip_prefix("https://").with_context(|| format!("IAM cannot trust the cluster's issuer {url}"))?;
    let arn = format!("arn:{}:iam::{}:oidc-provider/{issuer}", caller.partition, caller.home.account);
    let request = aws_sdk_iam::Client::new(&caller.config).get_open_id_connect_provider();
    ensure!(
        request.open_id_connect_provider_arn(arn).send().await.or_absent("NoSuchEntity")?.is_some(),
        "IAM does not trust the cluster's tokens yet. Run this first:\n  \
         aws iam create-open-id-connect-provider --url {} --client-id-list sts.amazonaws.com",
        shlex::try_quote(url)?
    );
    Ok(issuer.to_owned())
}
