use aws_sdk_ec2::{
    Client,
    primitives::Blob,
    types::{Filter, KeyPairInfo, ResourceType},
};
use kloudformation_engine::prelude::*;
use kloudformation_protocol::GeneratedKey;

use crate::api::{self, Answers, Ec2};

pub struct KeyPair;

/// An SSH key for instances. Unless publicKey is given, the key is made in the cluster: the private half goes into the
/// Secret NAME-private-key, under PrivateKey, and only the public half reaches AWS.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// AWS name of the key pair.
    #[schemars(length(min = 1, max = 255))]
    ec2_key_pair_name: Option<String>,
    /// A public key to import, as one line in OpenSSH's format.
    public_key: Option<String>,
    /// The type of key to make; ed25519 if unset. Windows instances need rsa.
    #[schemars(extend("enum" = ["ed25519", "rsa"]))]
    key_type: Option<String>,
}

async fn describe(cloud: &Ec2<'_>, filter: Filter) -> Result<Vec<KeyPairInfo>, Failure> {
    Ok(cloud
        .read()
        .describe_key_pairs()
        .filters(filter)
        .include_public_key(true)
        .send()
        .await?
        .key_pairs
        .unwrap_or_default())
}

impl Resource for KeyPair {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        let generated_key = Some(GeneratedKey {
            secret_suffix: "-private-key".into(),
            secret_entry: "PrivateKey".into(),
            public_field: "publicKey".into(),
            type_field: "keyType".into(),
        });
        // Tag events give the key's ID, and the rest of EC2 goes by its name.
        let shape = Shape { triggers: Vec::new(), ..api::shape("EC2KeyPair", "kkey", Identity::Name, "") };
        Shape { generated_key, name_field: Some("ec2KeyPairName"), ..shape }
            .fixed(&["ec2KeyPairName", "publicKey", "keyType"])
            .options(&["keyType"])
            .check(
                "publicKey",
                r"self.matches(r'^\s*ssh-(rsa|ed25519)\s+[A-Za-z0-9+/=]+(\s|$)')",
                "must be an ssh-ed25519 or ssh-rsa public key",
            )
            .check_spec(
                "keyType",
                "!has(self.keyType) || !(has(self.publicKey) || has(self.adopt))",
                "is only for a key that is generated: remove it",
            )
            .output("keyPairId", "The key pair's ID")
            .output("fingerprint", "The key's fingerprint")
            .actions(&["ImportKeyPair", "DeleteKeyPair", "DescribeKeyPairs"])
            .codes(Class::Duplicate, &["InvalidKeyPair.Duplicate"])
            .trigger(&["DeleteKeyPair"], &["keyName"])
    }

    /// AWS replaces the key's comment with the pair's name.
    fn canonical(spec: Spec) -> Result<Spec, Failure> {
        let public_key = spec.public_key.map(|key| key.split_whitespace().take(2).collect::<Vec<_>>().join(" "));
        Ok(Spec { public_key, ..spec })
    }

    fn claims(spec: &Spec) -> Vec<String> {
        spec.ec2_key_pair_name.iter().map(|name| format!("key-pair/{name}")).collect()
    }

    async fn read(cloud: &Ec2<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        let observe = |pair: &KeyPairInfo| {
            let spec =
                Spec { ec2_key_pair_name: pair.key_name.clone(), public_key: pair.public_key.clone(), key_type: None };
            let observed = Observed::new(pair.key_name()?, spec).tags(api::tags(pair.tags()));
            Some(observed.output("keyPairId", pair.key_pair_id()).output("fingerprint", pair.key_fingerprint()))
        };
        Ok(api::by_id(lookups, describe(cloud, api::id_filter("key-name", lookups)).await?.iter().filter_map(observe)))
    }

    async fn search(cloud: &Ec2<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        let pairs = describe(cloud, api::search_filter(cloud, search)).await?;
        Ok(api::bearers(cloud, pairs.iter().map(|pair| (pair.key_name(), pair.tags()))))
    }

    async fn locate(_: &Ec2<'_>, spec: &Spec) -> Result<Option<String>, Failure> {
        Ok(spec.ec2_key_pair_name.clone())
    }

    async fn create(cloud: &Ec2<'_>, Creation { spec, tags, .. }: &Creation<Spec>) -> Result<String, Failure> {
        let key = spec
            .public_key
            .clone()
            .ok_or_else(|| Failure::new(Class::Permanent, "is needed to make this key pair").on("publicKey"))?;
        let request = cloud
            .write()?
            .import_key_pair()
            .set_key_name(spec.ec2_key_pair_name.clone())
            .public_key_material(Blob::new(key));
        api::created(request.tag_specifications(api::tagged(ResourceType::KeyPair, tags)).send().await?.key_name)
    }

    async fn tag(cloud: &Ec2<'_>, change: &TagChange) -> Result<(), Failure> {
        api::retag(cloud, change.outputs.get("keyPairId").ok_or_else(|| Failure::missing("key pair ID"))?, change).await
    }

    async fn delete(cloud: &Ec2<'_>, deletion: &Deletion<Spec>) -> Result<Progress, Failure> {
        cloud.write()?.delete_key_pair().key_name(&deletion.found.id).send().await?;
        Ok(Progress::Removed)
    }
}
