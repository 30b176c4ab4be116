//! The examples of the skeletal paper's section 4.

use crate::Answer;
use serde::Deserialize;
use serde_json::json;
use traceflock::bound::bind;
use traceflock::compare::compare;
use traceflock::conform::measures::relevance::{forward, relevance};
use traceflock::log::{Activity, Variants};
use traceflock::mine::{MineOptions, mine};
use traceflock::model::automaton::{Arc, Automaton, State, Symbol, symbol};
use traceflock::model::named::NamedNet;
use traceflock::model::saved::{Model, SavedAutomaton};
use traceflock::random::{Draw, seeded};
use traceflock::simulate::{SimulateOptions, simulate};

const L1: &str = "ABCABCBACBACABCBACBACABCBACABCABCBACBA";
const L2: &str = "ABCDCEFGHGIJGIKLMNOPRFGIKLMNOPQS";

/// Paths of states from start `^` to end `$`. A letter in either case is a state with that label, in upper case.
const NON_DETERMINISTIC: &str = "^ABCBaCa$ Abb$";
/// L1 repeats the blocks ABC and BAC, and breaks off inside the second.
const TWO_BRANCHES: &str = "^ABCA CbaC a$";

const PRIME_SAMPLES: usize = 500;
/// Fresh cases come from a seed that no run uses.
const FRESH: SimulateOptions = SimulateOptions { cases: 10_000, noise: 0.0, seed: u32::MAX };

#[derive(Clone, Copy, Deserialize)]
pub enum Sample {
    /// So many runs of the non-deterministic automaton.
    Runs(u32),
    L1,
    L2,
    /// Primes of at most so many bits.
    Primes(u32),
}

pub fn learn(sample: Sample, options: &MineOptions) -> Answer {
    let truth = match sample {
        Sample::Runs(_) => Some(automaton(NON_DETERMINISTIC)),
        Sample::L1 => Some(automaton(TWO_BRANCHES)),
        Sample::L2 => Some(automaton(&format!("^{L2}$"))),
        Sample::Primes(_) => None,
    };
    let truth_net = truth.as_ref().map(net_of);
    let log = match (sample, &truth_net) {
        (Sample::Runs(cases), Some(net)) => {
            simulate(net, &SimulateOptions { cases, noise: 0.0, seed: options.seed })?.variants()
        }
        (Sample::Primes(bits), _) => primes(bits, options.seed),
        (Sample::L1, _) => words([L1.to_owned()]),
        _ => words([L2.to_owned()]),
    };
    let front = mine(&log, options)?;
    let Model::Automaton(found) = front.picked() else { return Err("this miner finds no automata".into()) };
    let mut figures = json!({ "states": found.states.len(), "arcs": found.arcs.len() });
    if let Some((truth, net)) = truth.zip(truth_net) {
        let same_language = compare(&net, &net_of(found), Some(&log)).same_language == Some(true);
        figures["rediscovered"] = json!(same_language && found.states.len() <= truth.states.len());
        if let Sample::Runs(_) = sample {
            let fresh = simulate(&net, &FRESH)?.variants();
            let measure = |saved| relevance(&Automaton::load(saved, fresh.activities()).0, &fresh);
            let measured = measure(found);
            figures["bits"] = json!(measured.bits_per_trace);
            figures["trueBits"] = json!(measure(&truth).bits_per_trace);
            figures["produced"] = json!(1.0 - measured.cases_left_out as f64 / fresh.cases() as f64);
        }
    } else {
        // Variants are sorted, so these come in the order of the numbers.
        let numbers = words((16..32).map(|number| format!("{number:b}")));
        let coded = forward(&Automaton::load(found, numbers.activities()).0, &numbers);
        let chances = coded.iter().map(|coded| (-coded.bits).exp2());
        let of_primes: Vec<f64> = chances.clone().zip(16..).filter(|&(_, n)| is_prime(n)).map(|(p, _)| p).collect();
        figures["allPrimes"] = json!(of_primes.iter().all(|&chance| chance > 0.0));
        figures["onPrimes"] = json!(of_primes.iter().sum::<f64>() / chances.sum::<f64>());
    }
    Ok(figures)
}

/// The automaton with the steps of `paths`, and equal chances at each state.
fn automaton(paths: &str) -> SavedAutomaton {
    let mut states = vec![b'^', b'$'];
    let mut state_of = |name: u8| {
        states.extend((!states.contains(&name)).then_some(name));
        State::new(states.iter().position(|&state| state == name).expect("it was added"))
    };
    let steps = paths.split(' ').flat_map(|path| path.as_bytes().windows(2));
    let mut steps: Vec<_> = steps.map(|step| (state_of(step[0]), state_of(step[1]))).collect();
    steps.sort_unstable();
    steps.dedup();
    let labels = states[2..].iter().map(|name| symbol(Activity::new((name.to_ascii_uppercase() - b'A').into())));
    let arcs = steps.into_iter().map(|(from, to)| Arc { from, to, weight: 1.0 });
    let names: Vec<String> = ('A'..='Z').map(String::from).collect();
    Automaton::new([Symbol::START, Symbol::END].into_iter().chain(labels).collect(), arcs.collect()).save(&names)
}

fn net_of(saved: &SavedAutomaton) -> NamedNet {
    bind(&Model::Automaton(saved.clone()), &Variants::default()).petri_net()
}

fn words(words: impl IntoIterator<Item = String>) -> Variants {
    Variants::from_names(words.into_iter().map(|word| (word.chars().map(String::from).collect::<Vec<_>>(), 1)))
}

fn is_prime(number: u32) -> bool {
    (2..number).all(|divisor| !number.is_multiple_of(divisor))
}

/// Primes in binary, each drawn in proportion to its number of bits.
fn primes(most_bits: u32, seed: u32) -> Variants {
    let primes: Vec<String> = (2..1 << most_bits).filter(|&n| is_prime(n)).map(|prime| format!("{prime:b}")).collect();
    let mut random = seeded(seed, u32::MAX);
    let mut draw = || random.roulette(primes.iter().map(|prime| prime.len() as f64)).expect("there are primes");
    words((0..PRIME_SAMPLES).map(|_| primes[draw()].clone()))
}
