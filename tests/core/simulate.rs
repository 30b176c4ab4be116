//! Playing models out.

use crate::nets::{Graph, alphabet, automaton_of, net, structured_net};
use crate::reference::references;
use traceflock::export::pnml::pnml;
use traceflock::log::Activity;
use traceflock::model::automaton::Automaton;
use traceflock::model::named::NamedNet;
use traceflock::model::pnml::read_pnml;
use traceflock::random::seeded;
use traceflock::simulate::{SimulateError, SimulateOptions, simulate};

fn options(cases: u32, noise: f64, seed: u32) -> SimulateOptions {
    SimulateOptions { cases, noise, seed }
}

/// Repeats `a`, and ends after each with the chance `ending`.
fn repeating(ending: f64) -> Automaton {
    let arcs = [(0, 2, 1.0), (2, 2, 1.0 - ending), (2, 1, ending)];
    automaton_of(&[0, 1, 2], arcs)
}

#[test]
fn every_clean_case_is_a_complete_run() {
    for seed in 0..30 {
        let model = NamedNet::new(structured_net(&mut seeded(seed, 0), 8, 4), alphabet(4));
        let graph = Graph::new(&model.net, 10_000).unwrap();
        let traces = simulate(&model, &options(20, 0.0, seed)).unwrap().traces;
        assert_eq!(traces.len(), 20);
        assert!(traces.iter().all(|trace| graph.cost(&model.net, trace) == Some(0)), "seed {seed}");
    }
}

#[test]
fn the_seed_decides_the_log_of_each_reference_model() {
    let references = references();
    assert_eq!(references.len(), 14);
    for reference in references {
        assert_eq!(reference.log(1, 0.0).cases(), 300, "{}", reference.name);
        assert_eq!(reference.log(1, 0.1), reference.log(1, 0.1));
        assert_ne!(reference.log(1, 0.1), reference.log(2, 0.1));
    }
}

#[test]
fn noise_swaps_inserts_or_removes_once_in_its_share_of_the_clean_cases() {
    let model = net("a 0>23, b 2>4, c 3>5, d 45>1");
    let [clean, noisy] = [0.0, 0.3].map(|noise| simulate(&model, &options(3000, noise, 5)).unwrap().traces);
    let is_one_less = |short: &[Activity], long: &[Activity]| {
        (0..long.len()).any(|at| [&long[..at], &long[at + 1..]].concat() == short)
    };
    let mut kinds = [0; 3];
    for (before, after) in clean.iter().zip(&noisy).filter(|(before, after)| before != after) {
        let swapped = |at: usize| [&before[..at], &[before[at + 1], before[at]], &before[at + 2..]].concat();
        assert!(is_one_less(after, before) || is_one_less(before, after) || (0..3).any(|at| swapped(at) == *after));
        assert!(after.iter().all(|&activity| activity.index() < 4));
        kinds[after.len() - 3] += 1;
    }
    assert!(kinds.iter().all(|count| (250..350).contains(count)), "{kinds:?}");
}

#[test]
fn an_automaton_keeps_its_probabilities_also_as_pnml() {
    let automaton = repeating(0.2);
    let played = simulate(&automaton.to_named_net(alphabet(1)), &options(4000, 0.0, 1)).unwrap();
    assert!((19_000..21_000).contains(&played.variants().events()));
    let read = read_pnml(&pnml(&automaton.to_named_net(alphabet(1)))).unwrap();
    assert_eq!(simulate(&read, &options(4000, 0.0, 1)).unwrap(), played);
}

#[test]
fn the_log_has_the_cases_in_order_and_the_empty_ones_too() {
    let played = simulate(&net("a 0>2, b 2>1, _ 0>1"), &options(50, 0.0, 1)).unwrap();
    let log = played.clone().into_log();
    assert!(played.traces.contains(&Vec::new()));
    assert_eq!((0..log.cases()).map(|case| log.trace(case)).collect::<Vec<_>>(), played.traces);
    assert_eq!((log.case_id(49), log.end(1).unwrap() - log.end(0).unwrap()), ("50", 60_000_000));
}

#[test]
fn a_net_may_go_on_from_its_final_marking() {
    let log = simulate(&net("a 0>1, b 1>0"), &options(100, 0.0, 1)).unwrap().variants();
    let [a, b] = [0, 1].map(Activity::new);
    assert_eq!((log.get(0).trace, log.get(1).trace), (&[a][..], &[a, b, a][..]));
}

#[test]
fn unsound_and_endless_models_are_refused_with_the_reason() {
    for (transitions, reason) in [
        ("a 0>2, b 0>3, c 23>1", "deadlock"),
        ("a 0>2, b 2>23, c 2>1, d 13>1", "unbounded"),
        ("a 0>1, b 0>2, c 2>2", "never end"),
    ] {
        let error = simulate(&net(transitions), &SimulateOptions::default()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
    let refusal = |ending, options| simulate(&repeating(ending).to_named_net(alphabet(1)), &options).unwrap_err();
    assert_eq!(refusal(1e-12, options(1, 0.0, 1)), SimulateError::Endless);
    assert!(matches!(refusal(0.001, options(100_000, 0.0, 1)), SimulateError::TooLarge(4500..5500)));
    assert_eq!(refusal(0.5, options(0, 0.0, 1)), SimulateError::Cases);
    assert_eq!(refusal(0.5, options(1, 10.0, 1)), SimulateError::Noise);
}
