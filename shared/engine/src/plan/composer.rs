//! A composite in a dry run. Its look-ups are made once.

use async_trait::async_trait;
use kloudformation_protocol::digest;
use serde_json::Value;

use super::dry::{Dry, read_only};
use crate::{Expansion, Failure, Scene, Shape, Stop, cloud::Access, composite::Composer, spec::Fields};

#[async_trait(?Send)]
impl Composer for Dry<'_> {
    fn expand(&self, spec: &Fields, scene: &Scene) -> Result<Expansion, Stop> {
        self.real.composer().expect("only a composite is asked").expand(spec, scene)
    }

    async fn answer(&self, access: &Access, question: &Value) -> Result<Value, Failure> {
        let asked = digest(&(&self.key, question));
        if let Some(known) = self.account.answers.borrow().get(&asked) {
            return Ok(known.clone());
        }
        let composer = self.real.composer().expect("only a composite is asked");
        let answer = self.paced(composer.answer(&read_only(access), question)).await?;
        self.account.answers.borrow_mut().insert(asked, answer.clone());
        Ok(answer)
    }

    fn shape_of(&self, kind: &str) -> Option<&Shape> {
        self.real.composer()?.shape_of(kind)
    }
}
