//! The table in DynamoDB.

use std::{
    collections::{BTreeSet, HashMap},
    time::Duration,
};

use async_trait::async_trait;
use aws_config::SdkConfig;
use aws_sdk_dynamodb::{
    Client,
    types::{AttributeValue, Delete, KeysAndAttributes, Put, TransactWriteItem},
};
use futures::{StreamExt, TryStreamExt, stream};
use kloudformation_protocol::{Millis, Pool};

use super::errors::chain;
use crate::{Address, Error, Expect, Item, Table, Write};

type Attributes = HashMap<String, AttributeValue>;

const PARTITION: &str = "pk";
const SORT: &str = "sk";
const STAMP: &str = "stamp";
const BODY: &str = "body";
const EXPIRES: &str = "expires";
const MOST_KEYS: usize = 100;
const BATCHES_AT_ONCE: usize = 8;

pub struct DynamoTable {
    client: Client,
    name: String,
    reads: Pool<(), Vec<Address>, Vec<Option<Item>>, Error>,
}

impl DynamoTable {
    pub fn new(config: &SdkConfig, name: &str) -> Self {
        Self { client: Client::new(config), name: name.to_owned(), reads: Pool::default() }
    }

    /// DynamoDB refuses a batch that names a key twice.
    async fn get_distinct(&self, addresses: BTreeSet<&Address>) -> Result<Vec<Item>, Error> {
        let addresses = Vec::from_iter(addresses);
        if let [address] = addresses[..] {
            let request =
                self.client.get_item().table_name(&self.name).set_key(Some(key(address))).consistent_read(true);
            return Ok(request.send().await.map_err(failed)?.item.map(item).into_iter().collect());
        }
        let batches = stream::iter(addresses.chunks(MOST_KEYS)).map(|chunk| self.get_batch(chunk));
        batches.buffer_unordered(BATCHES_AT_ONCE).try_concat().await
    }

    async fn get_batch(&self, addresses: &[&Address]) -> Result<Vec<Item>, Error> {
        let keys = addresses.iter().map(|address| key(address)).collect();
        let mut asked =
            Some(KeysAndAttributes::builder().set_keys(Some(keys)).consistent_read(true).build().map_err(failed)?);
        let mut items = Vec::new();
        while let Some(keys) = asked {
            let reply = self.client.batch_get_item().request_items(&self.name, keys).send().await.map_err(failed)?;
            items.extend(reply.responses.into_iter().flatten().flat_map(|(_, found)| found).map(item));
            asked = reply
                .unprocessed_keys
                .and_then(|mut left| left.remove(&self.name))
                .filter(|left| !left.keys.is_empty());
            if asked.is_some() {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        }
        Ok(items)
    }

    fn transaction_item(&self, write: Write) -> Result<TransactWriteItem, Error> {
        let entry = TransactWriteItem::builder();
        Ok(match write {
            Write::Put(item, expect) => {
                let (expression, values) = condition(expect);
                let put = Put::builder().table_name(&self.name).set_item(Some(attributes(item)));
                entry.put(
                    put.set_condition_expression(expression)
                        .set_expression_attribute_values(values)
                        .build()
                        .map_err(failed)?,
                )
            }
            Write::Delete(address, expect) => {
                let (expression, values) = condition(expect);
                let delete = Delete::builder().table_name(&self.name).set_key(Some(key(&address)));
                entry.delete(
                    delete
                        .set_condition_expression(expression)
                        .set_expression_attribute_values(values)
                        .build()
                        .map_err(failed)?,
                )
            }
        }
        .build())
    }
}

#[async_trait(?Send)]
impl Table for DynamoTable {
    async fn get(&self, addresses: &[Address]) -> Result<Vec<Option<Item>>, Error> {
        if addresses.is_empty() {
            return Ok(Vec::new());
        }
        let get_all = async |lists: Vec<Vec<Address>>| {
            let found = self.get_distinct(lists.iter().flatten().collect()).await?;
            let found: HashMap<_, _> = found.iter().map(|item| (&item.address, item)).collect();
            let answer = |list: &Vec<Address>| list.iter().map(|one| found.get(one).copied().cloned()).collect();
            Ok(lists.iter().map(answer).collect())
        };
        self.reads.ask((), addresses.to_vec(), get_all).await
    }

    async fn list(&self, partition: &str, after: Option<&str>, limit: usize) -> Result<Vec<Item>, Error> {
        let mut start = after.map(|sort| key(&Address { partition: partition.into(), sort: sort.into() }));
        let mut items = Vec::new();
        // A reply also ends at 1 MB, so one may hold fewer than were asked for.
        while items.len() < limit {
            let query = self.client.query().table_name(&self.name).consistent_read(true);
            let query = query
                .key_condition_expression("pk = :pk")
                .expression_attribute_values(":pk", AttributeValue::S(partition.into()));
            let query =
                query.set_exclusive_start_key(start).limit(i32::try_from(limit - items.len()).unwrap_or(i32::MAX));
            let reply = query.send().await.map_err(failed)?;
            items.extend(reply.items.into_iter().flatten().map(item));
            start = reply.last_evaluated_key.filter(|key| !key.is_empty());
            if start.is_none() {
                break;
            }
        }
        Ok(items)
    }

    async fn write(&self, writes: Vec<Write>) -> Result<bool, Error> {
        let writes = match <[Write; 1]>::try_from(writes) {
            // A transaction costs twice as much.
            Ok([Write::Put(item, expect)]) => {
                let (expression, values) = condition(expect);
                let put = self.client.put_item().table_name(&self.name).set_item(Some(attributes(item)));
                let reply =
                    put.set_condition_expression(expression).set_expression_attribute_values(values).send().await;
                return written(reply, |error| {
                    error.is_conditional_check_failed_exception() || error.is_transaction_conflict_exception()
                });
            }
            Ok(other) => other.into(),
            Err(several) => several,
        };
        let items = writes.into_iter().map(|write| self.transaction_item(write)).collect::<Result<_, _>>()?;
        let reply = self.client.transact_write_items().set_transact_items(Some(items)).send().await;
        written(reply, |error| {
            error.is_transaction_canceled_exception() || error.is_transaction_in_progress_exception()
        })
    }
}

fn written<T, E: std::error::Error + 'static>(
    reply: Result<T, aws_sdk_dynamodb::error::SdkError<E>>,
    is_clash: impl Fn(&E) -> bool,
) -> Result<bool, Error> {
    match reply {
        Ok(_) => Ok(true),
        Err(error) if error.as_service_error().is_some_and(is_clash) => Ok(false),
        Err(error) => Err(failed(error)),
    }
}

#[allow(clippy::needless_pass_by_value, reason = "it is passed to map_err")]
fn failed(error: impl std::error::Error + 'static) -> Error {
    Error::Table(chain(&error))
}

fn condition(expect: Expect) -> (Option<String>, Option<Attributes>) {
    let values = |stamp| Some([(":stamp".to_owned(), AttributeValue::S(stamp))].into());
    match expect {
        Expect::Anything => (None, None),
        Expect::Absent => (Some("attribute_not_exists(pk)".into()), None),
        Expect::Stamp(stamp) => (Some("stamp = :stamp".into()), values(stamp)),
        Expect::AbsentOr(stamp) => (Some("attribute_not_exists(pk) OR stamp = :stamp".into()), values(stamp)),
    }
}

fn key(address: &Address) -> Attributes {
    [(PARTITION, &address.partition), (SORT, &address.sort)]
        .map(|(name, value)| (name.to_owned(), AttributeValue::S(value.clone())))
        .into()
}

fn attributes(item: Item) -> Attributes {
    let mut attributes = key(&item.address);
    attributes.insert(STAMP.into(), AttributeValue::S(item.stamp));
    attributes.insert(BODY.into(), AttributeValue::S(item.body));
    attributes
        .extend(item.expires.map(|expires| (EXPIRES.to_owned(), AttributeValue::N((expires.0 / 1000).to_string()))));
    attributes
}

fn item(mut attributes: Attributes) -> Item {
    let mut text = |name| match attributes.remove(name) {
        Some(AttributeValue::S(text) | AttributeValue::N(text)) => text,
        _ => String::new(),
    };
    Item {
        address: Address { partition: text(PARTITION), sort: text(SORT) },
        stamp: text(STAMP),
        body: text(BODY),
        expires: text(EXPIRES).parse::<u64>().ok().map(|seconds| Millis(seconds * 1000)),
    }
}
