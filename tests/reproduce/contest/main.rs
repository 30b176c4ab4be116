//! Scores the default miner as the Process Discovery Contest does. The core gives the same nets natively as in wasm.
//!
//! `cargo run --release --example contest -- WHAT [OPTIONS]` takes the folder of the contest's models, or a range of
//! seeds for generated ones such as `1001..1101`, and the miner's options as JSON.

mod generator;
mod score;

use generator::{Trace, disturbed, play, process};
use score::{Pair, pairs, score, variants};
use std::path::Path;
use std::process::Command;
use traceflock::bound::bind;
use traceflock::mine::{MineOptions, mine};
use traceflock::random::{Draw, seeded};

/// As in the contest.
const CASES: u32 = 1000;
const NOISY_CASES: f64 = 0.2;

struct Problem {
    name: String,
    log: Vec<Trace>,
    pairs: Vec<Pair>,
    /// The contest counts a noisy log twice.
    weight: f64,
}

fn generated(seed: u32) -> Problem {
    let (process, random) = (process(seed), &mut seeded(seed, 2));
    let noisy = |trace| if random.chance(NOISY_CASES) { disturbed(trace, random) } else { trace };
    let log = play(&process, CASES, seed).into_iter().map(noisy).collect();
    Problem { name: seed.to_string(), log, pairs: pairs(&process, seed + 100_000), weight: 1.0 }
}

fn lines(path: &Path) -> Vec<String> {
    let unpacked = Command::new("gzip").arg("-dc").arg(path).output().expect("gzip is installed");
    assert!(unpacked.status.success(), "{} cannot be read", path.display());
    String::from_utf8_lossy(&unpacked.stdout).lines().map(str::to_owned).collect()
}

fn trace(text: &str) -> Trace {
    text.split([',', ' ']).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

fn published(folder: &Path) -> Vec<Problem> {
    let files = folder.read_dir().expect("a folder or a range of seeds").flatten();
    let mut names: Vec<String> =
        files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".txt.gz")?.to_owned())).collect();
    names.sort();
    let problem = |name: String| {
        let (model, kind) = name.split_once('.').expect("MODEL.clean or MODEL.noisy");
        let pair = |line: &String| {
            let cells: Vec<&str> = line.split('\t').collect();
            Pair { is_better: cells[0] == "true", traces: [trace(cells[1]), trace(cells[2])] }
        };
        Problem {
            log: lines(&folder.join(format!("{name}.txt.gz"))).iter().map(|line| trace(line)).collect(),
            pairs: lines(&folder.join(format!("{model}.pairs.tsv.gz")))[1..].iter().map(pair).collect(),
            weight: if kind == "noisy" { 2.0 } else { 1.0 },
            name,
        }
    };
    names.into_iter().map(problem).collect()
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let what = arguments.next().expect("a folder or a range of seeds");
    let options: MineOptions =
        arguments.next().map_or_else(Default::default, |json| serde_json::from_str(&json).unwrap());
    let seeds = what.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    let problems = seeds.map_or_else(|| published(Path::new(&what)), |seeds| seeds.map(generated).collect());
    let (mut sum, mut weights, mut lowest) = (0.0, 0.0, 1.0f64);
    for Problem { name, log, pairs, weight } in problems {
        let log = variants(&log);
        let own = score(&bind(mine(&log, &options).unwrap().picked(), &log).petri_net(), &pairs);
        println!("{name}\t{own:.4}");
        (sum, weights, lowest) = (sum + weight * own, weights + weight, lowest.min(own));
    }
    println!("mean\t{:.4}\nlowest\t{lowest:.4}", sum / weights);
}
