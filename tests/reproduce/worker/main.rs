//! Does the runs of `npm run reproduce` natively, which gives the same models as wasm in half the time.
//!
//! Each line of the input is a job as JSON, and each line of the output its result.

mod automata;
mod nets;
#[path = "../reference.rs"]
mod reference;

use nets::Source;
use reference::{Reference, references};
use serde::Deserialize;
use serde_json::{Value, json};
use std::error::Error;
use traceflock::log::{Activity, Variants};
use traceflock::mine::MineOptions;

type Answer = Result<Value, Box<dyn Error>>;

/// A variant, as the library gives it.
#[derive(Deserialize)]
struct Counted {
    count: u32,
    activities: Vec<String>,
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase")]
enum Job {
    /// The names of the reference models.
    Models,
    /// The variants of a reference model's log, for a peer.
    Log { model: String, seed: u32, noise: f64 },
    /// How near a net from such a log comes to the model.
    Rediscover { model: String, seed: u32, noise: f64, source: Source },
    /// The quality of a net from a real log.
    Score { variants: Vec<Counted>, source: Source },
    /// An example of the skeletal paper.
    Automaton { sample: automata::Sample, options: Box<MineOptions> },
}

fn reference(name: &str) -> Reference {
    references().into_iter().find(|reference| reference.name == name).expect("it was listed")
}

fn answer(job: Job) -> Answer {
    match job {
        Job::Models => Ok(references().iter().map(|reference| reference.name).collect()),
        Job::Log { model, seed, noise } => {
            let log = reference(&model).log(seed, noise);
            let names = |trace: &[Activity]| trace.iter().map(|&a| log.activities()[a].as_str()).collect::<Value>();
            Ok(log
                .iter()
                .map(|variant| json!({ "count": variant.count, "activities": names(variant.trace) }))
                .collect())
        }
        Job::Rediscover { model, seed, noise, source } => nets::rediscover(&reference(&model), seed, noise, &source),
        Job::Score { variants, source } => {
            nets::score(&Variants::from_names(variants.iter().map(|each| (&each.activities, each.count))), &source)
        }
        Job::Automaton { sample, options } => automata::learn(sample, &options),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        println!("{}", answer(serde_json::from_str(&line?)?)?);
    }
    Ok(())
}
