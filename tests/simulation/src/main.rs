//! `simulate 0..100000` runs those seeds, and `simulate 7` prints all that happens under one.

use std::{env, error::Error, process::ExitCode};

use kloudformation_simulation::{run_all, trace};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let seeds = env::args().nth(1).ok_or("give a seed, or a range such as 0..2000")?;
    let seeds = if let Some((from, to)) = seeds.split_once("..") {
        from.parse()?..to.parse()?
    } else {
        println!("{}", trace(seeds.parse()?).join("\n"));
        seeds.parse()?..seeds.parse::<u64>()? + 1
    };
    let summary = run_all(seeds);
    println!("{summary}");
    Ok(ExitCode::from(u8::from(!summary.failures.is_empty())))
}
