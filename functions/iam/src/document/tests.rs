use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proptest::{
    collection::{btree_map, btree_set, vec},
    prelude::*,
    test_runner::RngSeed,
};
use serde_json::json;

use super::*;

fn of(text: &str) -> String {
    canonical("policyDocument", text).unwrap()
}

#[test]
fn version_comes_first_and_nothing_is_padded() {
    let typed = r#" {"Statement": {"Sid": "", "Resource": ["*"], "Effect": "Allow", "Action": ["b:B", "a:A", "b:B"]},
        "Version": "2012-10-17"}"#;
    let sent = r#"{"Version":"2012-10-17","Statement":[{"Action":["a:A","b:B"],"Effect":"Allow","Resource":"*"}]}"#;
    assert_eq!(of(typed), sent);
}

#[test]
fn no_version_is_the_old_one_and_never_the_one_with_variables() {
    let of_version = |version: &str| of(&json!({"Version": version, "Statement": []}).to_string());
    assert_eq!(of(r#"{"Statement": []}"#), of_version("2008-10-17"));
    assert_ne!(of(r#"{"Statement": []}"#), of_version("2012-10-17"));
}

#[test]
fn an_account_is_its_root_only_as_a_principal() {
    let naming = |member: &str, value: &str| of(&json!({"Statement": {member: {"AWS": value}}}).to_string());
    let (account, root) = ("111122223333", "arn:aws-cn:iam::111122223333:root");
    assert_eq!(naming("Principal", account), naming("Principal", root));
    assert_ne!(naming("Condition", account), naming("Condition", root));
    assert_ne!(naming("Principal", account), naming("Principal", "arn:aws:iam::111122223333:user/root"));
}

#[test]
fn what_is_not_a_document_is_refused_by_field() {
    let repeated = r#"{"Statement": [{"Condition": {"Bool": {"a": true}, "Bool": {"b": true}}}]}"#;
    let deep = "[".repeat(100_000);
    for (text, why) in [
        (repeated, "\"Bool\" is repeated"),
        ("{\n,}", "line 2"),
        ("[]", "JSON object"),
        ("", "EOF"),
        (&deep, "recursion"),
    ] {
        let message = canonical("inlinePolicies.logs", text).unwrap_err().to_string();
        assert!(message.starts_with("spec.inlinePolicies.logs: ") && message.contains(why), "{message}");
    }
}

#[test]
fn a_percent_sign_in_a_document_is_decoded_once() {
    let plain = r#"{"Statement":"a%20b+c"}"#;
    assert_eq!(decode(Some(plain)).unwrap(), plain);
    assert_eq!(decode(Some("%7B%22Statement%22%3A%22a%2520b+c%22%7D")).unwrap(), plain);
    assert!(decode(None).is_err());
}

/// What a statement means, with no trace of how it is spelled.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Meaning {
    allows: bool,
    accounts: BTreeSet<String>,
    resources: BTreeSet<String>,
    limits: std::collections::BTreeMap<String, u8>,
}

fn meanings() -> impl Strategy<Value = BTreeSet<Meaning>> {
    let parts = (
        any::<bool>(),
        btree_set("1{11}[12]", 1..3),
        btree_set("[ab%2 +\"€😀]{1,3}", 1..4),
        btree_map("[kl]", 0..2u8, 0..3),
    );
    btree_set(
        parts.prop_map(|(allows, accounts, resources, limits)| Meaning { allows, accounts, resources, limits }),
        1..4,
    )
}

/// Takes each choice of spelling from a list of coin tosses.
struct Speller(std::iter::Cycle<std::vec::IntoIter<bool>>);

impl Speller {
    fn toss(&mut self) -> bool {
        self.0.next().unwrap()
    }

    fn either(&mut self, one: String, other: String) -> String {
        if self.toss() { one } else { other }
    }

    fn join(&mut self, mut parts: Vec<String>) -> String {
        if self.toss() {
            parts.reverse();
        }
        parts.join(if self.toss() { "," } else { ",\n " })
    }

    fn list(&mut self, items: Vec<String>) -> String {
        if items.len() == 1 && self.toss() { self.join(items) } else { format!("[{}]", self.join(items)) }
    }

    fn object(&mut self, members: &[(&str, String)]) -> String {
        format!("{{{}}}", self.join(members.iter().map(|(name, value)| format!("\"{name}\": {value}")).collect()))
    }

    fn statement(&mut self, meaning: &Meaning) -> String {
        let accounts = meaning
            .accounts
            .iter()
            .map(|id| self.either(format!("\"{id}\""), format!("\"arn:aws:iam::{id}:root\"")))
            .collect();
        let accounts = self.list(accounts);
        let limits: Vec<_> = meaning
            .limits
            .iter()
            .map(|(key, limit)| (key.as_str(), self.either(format!("{limit}"), format!("[\"{limit}\"]"))))
            .collect();
        let limits = self.object(&limits);
        let members = [
            ("Effect", json!(if meaning.allows { "Allow" } else { "Deny" }).to_string()),
            ("Principal", self.object(&[("AWS", accounts)])),
            ("Resource", self.list(meaning.resources.iter().map(|resource| json!(resource).to_string()).collect())),
            ("Condition", self.object(&[("NumericLessThan", limits)])),
        ];
        self.object(&members)
    }
}

fn spelled(meanings: &BTreeSet<Meaning>, tosses: Vec<bool>) -> String {
    let mut speller = Speller(tosses.into_iter().cycle());
    let statements = meanings.iter().map(|meaning| speller.statement(meaning)).collect();
    let statements = speller.list(statements);
    speller.object(&[("Version", "\"2012-10-17\"".into()), ("Statement", statements)])
}

fn meaning_of(document: &str) -> BTreeSet<Meaning> {
    let texts = |value: &Value| items(value.clone()).iter().map(|item| item.as_str().unwrap().to_owned()).collect();
    let meaning = |statement: &Value| Meaning {
        allows: statement["Effect"] == "Allow",
        accounts: texts(&statement["Principal"]["AWS"]),
        resources: texts(&statement["Resource"]),
        limits: (statement["Condition"]["NumericLessThan"].as_object().unwrap().iter())
            .map(|(key, limit)| (key.clone(), limit.as_str().unwrap().parse().unwrap()))
            .collect(),
    };
    serde_json::from_str::<Value>(document).unwrap()["Statement"].as_array().unwrap().iter().map(meaning).collect()
}

fn tosses() -> impl Strategy<Value = Vec<bool>> {
    vec(any::<bool>(), 40)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_document_equals_itself_as_iam_returns_it(meanings in meanings(), typed in tosses(), returned in tosses()) {
        let reply = utf8_percent_encode(&spelled(&meanings, returned), NON_ALPHANUMERIC).to_string();
        prop_assert_eq!(of(&spelled(&meanings, typed)), of(&decode(Some(&reply)).unwrap()));
    }

    #[test]
    fn the_canonical_form_keeps_the_meaning_and_is_stable(meanings in meanings(), typed in tosses()) {
        let sent = of(&spelled(&meanings, typed));
        prop_assert!(sent.is_ascii());
        prop_assert_eq!(meaning_of(&sent), meanings);
        prop_assert_eq!(of(&sent), sent);
    }
}
