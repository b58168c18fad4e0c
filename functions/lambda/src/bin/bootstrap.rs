#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    kloudformation_lambda::run().await
}
