//! The access key of the forwarder's IAM user, for clusters that give a pod no AWS identity.

use anyhow::{Context, Result};
use k8s_openapi::api::core::v1::Secret;
use kloudformation_engine::{Failure, OrAbsent};
use kloudformation_protocol::names::SYSTEM_NAMESPACE;
use kube::{
    Api, Client,
    api::{Patch, PatchParams},
};
use serde_json::{Value, json};

use super::{cannot, formation::Deployed};
use crate::stack::Caller;

const KEY_ID: &str = "AWS_ACCESS_KEY_ID";
/// It owns the key's two entries of the Secret, and leaves any others alone.
const FIELD_MANAGER: &str = "kloud-install";

pub struct User {
    name: String,
    iam: aws_sdk_iam::Client,
}

impl User {
    pub fn of(caller: &Caller, stack: &Deployed) -> Option<Self> {
        Some(Self { name: stack.output("ForwarderUserName")?.into(), iam: aws_sdk_iam::Client::new(&caller.config) })
    }

    /// The ID of the key that the Secret holds, if it is this user's.
    pub async fn key_in(&self, client: &Client, secret: &str) -> Result<Option<String>> {
        let found = secrets(client).get_opt(secret).await.map_err(cannot(format!("read the Secret {secret}")))?;
        let held = found.and_then(|found| found.data?.remove(KEY_ID)).and_then(|id| String::from_utf8(id.0).ok());
        let ids = self.key_ids().await?;
        Ok(held.filter(|id| ids.contains(id)))
    }

    /// Makes sure that the Secret holds a key of this user, and returns the key's ID.
    pub async fn supply(&self, client: &Client, secret: &str) -> Result<String> {
        if let Some(id) = self.key_in(client, secret).await? {
            return Ok(id);
        }
        // AWS shows a key's secret half only once, so one that the Secret lacks is of no use.
        self.revoke().await?;
        let reply = self.iam.create_access_key().user_name(&self.name).send().await.map_err(Failure::from)?;
        let key = reply.access_key.context("AWS's reply has no access key")?;
        let entries = [(KEY_ID, &key.access_key_id), ("AWS_SECRET_ACCESS_KEY", &key.secret_access_key)];
        let data = entries.map(|(name, text)| (name, json!(k8s_openapi::ByteString(text.clone().into_bytes()))));
        write(client, secret, &Value::from_iter(data)).await?;
        Ok(key.access_key_id)
    }

    /// IAM deletes no user that has a key.
    pub async fn revoke(&self) -> Result<()> {
        for id in self.key_ids().await? {
            let request = self.iam.delete_access_key().user_name(&self.name).access_key_id(id);
            request.send().await.or_absent("NoSuchEntity")?;
        }
        Ok(())
    }

    /// A user has two at most.
    async fn key_ids(&self) -> Result<Vec<String>> {
        let reply = self.iam.list_access_keys().user_name(&self.name).send().await.or_absent("NoSuchEntity")?;
        Ok(reply.into_iter().flat_map(|reply| reply.access_key_metadata).filter_map(|key| key.access_key_id).collect())
    }
}

/// A dead key in the environment would hide any other identity.
pub async fn withdraw(client: &Client, secret: &str) -> Result<()> {
    let found = secrets(client).get_metadata_opt(secret).await.map_err(cannot(format!("read the Secret {secret}")))?;
    if found.is_some() { write(client, secret, &json!({})).await } else { Ok(()) }
}

async fn write(client: &Client, secret: &str, data: &Value) -> Result<()> {
    let object = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": secret}, "data": data});
    let reply = secrets(client).patch(secret, &PatchParams::apply(FIELD_MANAGER).force(), &Patch::Apply(object)).await;
    reply.map_err(cannot(format!("write the Secret {secret}"))).map(drop)
}

fn secrets(client: &Client) -> Api<Secret> {
    Api::namespaced(client.clone(), SYSTEM_NAMESPACE)
}
