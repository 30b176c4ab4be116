//! Mines traces natively, and prints the model as JSON.
//!
//! Each line of the input is a case, with commas between its activities. The one argument, if given, holds the
//! options as JSON:
//!
//! ```sh
//! printf 'a,b,c,d\na,c,b,d\n' | cargo run --release --example mine -- '{"miner": "swarm", "seed": 7}'
//! ```

use std::error::Error;
use std::io::{read_to_string, stdin};
use traceflock::log::Variants;
use traceflock::mine::{MineOptions, mine};

fn main() -> Result<(), Box<dyn Error>> {
    let options = match std::env::args().nth(1) {
        Some(json) => serde_json::from_str(&json)?,
        None => MineOptions::default(),
    };
    let text = read_to_string(stdin())?;
    let cases = text.lines().filter(|line| !line.trim().is_empty());
    let log = Variants::from_names(cases.map(|case| (case.split(',').map(str::trim), 1)));
    println!("{}", serde_json::to_string(mine(&log, &options)?.picked())?);
    Ok(())
}
