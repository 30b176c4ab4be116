//! The skeletal miner, from the outside.

use crate::nets::{automaton_of, counted};
use traceflock::analysis::prediction::{After, Prediction, PredictionError, Predictor};
use traceflock::bound::bind;
use traceflock::conform::measures::relevance::relevance;
use traceflock::log::Variants;
use traceflock::mine::{Code, Front, KeptApart, MineOptions, Miner, MinerKind, Preset, mine};
use traceflock::model::automaton::{Automaton, END, State};
use traceflock::model::saved::{Model, SavedAutomaton};
use traceflock::simulate::{SimulateOptions, simulate};

fn skeletal() -> MineOptions {
    MineOptions { miner: MinerKind::Skeletal, effort: 0.1, ..MineOptions::default() }
}

fn paper() -> MineOptions {
    MineOptions { preset: Some(Preset::Paper), effort: 0.3, ..skeletal() }
}

fn saved(model: &Model) -> &SavedAutomaton {
    let Model::Automaton(saved) = model else { panic!("not an automaton") };
    saved
}

fn picked(log: &Variants, options: &MineOptions) -> SavedAutomaton {
    saved(mine(log, options).unwrap().picked()).clone()
}

fn copies(automaton: &SavedAutomaton, label: &str) -> usize {
    automaton.states.iter().filter(|state| state.label.as_deref() == Some(label)).count()
}

fn names() -> Vec<String> {
    ["a", "b", "c"].map(String::from).to_vec()
}

/// After the first a, the next b may be either of two states, and only later events tell which.
fn ambiguous() -> Automaton {
    let (start, end, a, short, long, c, again) = (0, 1, 2, 3, 4, 5, 6);
    let arcs = [
        (start, a, 1.0),
        (a, short, 0.6),
        (a, long, 0.4),
        (short, c, 0.8),
        (short, again, 0.2),
        (long, long, 0.85),
        (long, end, 0.15),
        (c, short, 0.4),
        (c, again, 0.6),
        (again, c, 0.3),
        (again, end, 0.7),
    ];
    automaton_of(&[0, 1, 2, 3, 3, 4, 2], arcs)
}

fn sample(automaton: &Automaton, cases: u32, seed: u32) -> Variants {
    simulate(&automaton.to_named_net(names()), &SimulateOptions { cases, noise: 0.0, seed }).unwrap().variants()
}

fn run(miners: &mut [Miner]) -> Front {
    loop {
        let reports: Vec<_> = miners.iter_mut().rev().map(Miner::step).collect();
        let progress: Vec<_> = miners.iter_mut().map(|miner| miner.exchange(&reports).unwrap()).collect();
        if progress[0].done {
            return miners[miners.len() - 1].front();
        }
    }
}

#[test]
fn relevance_sums_over_paths_and_spells_out_the_rest() {
    let arcs = [(0, 2, 1.0), (0, 3, 1.0), (2, 1, 1.0), (3, 1, 1.0), (3, 4, 1.0), (4, 1, 1.0)];
    let automaton = automaton_of(&[0, 1, 2, 2, 3], arcs);
    let measured = relevance(&automaton, &counted(&[("a", 2), ("ab", 1), ("bb", 1)]));
    let flag = 0.25 * 4_f64.log2() + 0.75 * (4.0_f64 / 3.0).log2();
    let expected = flag + (2.0 * -(0.75_f64.log2()) + 2.0 + 3.0 * 3_f64.log2()) / 4.0;
    assert!((measured.bits_per_trace - expected).abs() < 1e-12);
    assert_eq!(measured.cases_left_out, 1);
}

#[test]
fn a_non_deterministic_automaton_is_recovered() {
    let truth = ambiguous();
    let found = picked(&sample(&truth, 2000, 1), &MineOptions { effort: 0.5, ..skeletal() });
    let fresh = sample(&truth, 5000, 2);
    let bits = |automaton: &Automaton| relevance(automaton, &fresh).bits_per_trace;
    assert_eq!((found.states.len(), found.arcs.len()), (7, 11));
    assert!(bits(&Automaton::load(&found, &names()).0) < 1.01 * bits(&truth));
}

#[test]
fn both_searches_find_the_two_branches_of_the_papers_sample_with_either_code() {
    let log = counted(&[("ABCABCBACBACABCBACBACABCBACABCABCBACBA", 4)]);
    for (options, code) in
        [skeletal(), paper()].iter().flat_map(|options| [(options, Code::Bayes), (options, Code::Mdl)])
    {
        let found = picked(&log, &MineOptions { code: Some(code), effort: 1.0, ..options.clone() });
        assert_eq!(["A", "B", "C"].map(|label| copies(&found, label)), [2, 2, 1], "{code:?} {:?}", options.preset);
    }
}

#[test]
fn the_front_trades_size_for_bits_and_its_pick_explains_every_case() {
    let log = Variants::from_names(
        sample(&ambiguous(), 300, 3)
            .iter()
            .map(|variant| (variant.trace.iter().map(|&a| ["a", "b", "c"][a]).collect(), variant.count))
            .chain([(vec!["c", "z", "a"], 1), (vec![], 2)]),
    );
    let front = mine(&log, &skeletal()).unwrap();
    let models: Vec<_> = front.models.iter().map(saved).collect();
    assert!(models.len() > 3 && models[0].cases_left_out > 0);
    assert_eq!(models[front.pick].cases_left_out, 0);
    for pair in models.windows(2) {
        assert!(pair[0].states.len() + pair[0].arcs.len() < pair[1].states.len() + pair[1].arcs.len());
        assert!(pair[0].bits_per_trace > pair[1].bits_per_trace);
    }
    for model in models {
        let measured = relevance(&Automaton::load(model, log.activities()).0, &log);
        assert!((measured.bits_per_trace - model.bits_per_trace).abs() < 1e-9);
        assert_eq!(model.fit.as_ref().unwrap().fitting_cases, Some(log.cases() - model.cases_left_out));
        for state in State::below(model.states.len()).filter(|&state| state != END) {
            let leaving = model.arcs.iter().filter(|arc| arc.from == state);
            assert!((leaving.map(|arc| arc.probability).sum::<f64>() - 1.0).abs() < 1e-9);
        }
    }
}

#[test]
fn the_result_does_not_depend_on_the_workers() {
    let log = sample(&ambiguous(), 100, 4);
    let brief_paper = MineOptions { effort: 0.03, ..paper() };
    for options in [skeletal(), MineOptions { parts: Some(6), hold_out: true, ..skeletal() }, brief_paper] {
        let on = |workers| {
            run(&mut (0..workers).map(|w| Miner::new(&log, &options, w, workers).unwrap()).collect::<Vec<_>>())
        };
        assert_eq!(on(1), on(3));
    }
}

#[test]
fn prior_knowledge_holds_in_every_model() {
    let log = counted(&[("axyb", 50), ("cxyd", 50), ("ez", 30), ("fz", 30)]);
    for options in [skeletal(), paper()] {
        let free = picked(&log, &options);
        assert_eq!(["x", "y", "z"].map(|label| copies(&free, label)), [2, 2, 1]);
        let keep_apart = vec![KeptApart { activity: "z".into(), after: "e".into() }];
        let front = mine(&log, &MineOptions { one_state: vec!["x".into()], keep_apart, ..options }).unwrap();
        assert!(front.models.iter().all(|model| copies(saved(model), "x") <= 1));
        assert_eq!(copies(saved(front.picked()), "z"), 2);
    }
}

#[test]
fn impossible_options_are_named() {
    let error = |options| mine(&counted(&[("ab", 1)]), &options).unwrap_err().to_string();
    let keep_apart = vec![KeptApart { activity: "b".into(), after: "a".into() }];
    assert!(error(MineOptions { one_state: vec!["q".into()], ..skeletal() }).contains("no activity named \"q\""));
    assert!(error(MineOptions { one_state: vec!["b".into()], keep_apart, ..skeletal() }).contains("cannot both"));
    assert!(error(MineOptions { parts: Some(0), ..skeletal() }).contains("between 1 and 64"));
    assert!(error(MineOptions { parts: Some(2), ..paper() }).contains("`parts` needs"));
    let huge = mine(&counted(&[(&"a".repeat(500_000), 1)]), &paper());
    assert!(huge.unwrap_err().to_string().contains("without the preset"));
}

#[test]
fn mining_in_parts_finds_the_automaton_too() {
    let log = sample(&ambiguous(), 2000, 5);
    let in_parts = picked(&log, &MineOptions { parts: Some(4), effort: 0.5, ..skeletal() });
    assert_eq!((in_parts.states.len(), in_parts.arcs.len()), (7, 11));
}

#[test]
fn a_search_starts_from_an_earlier_model() {
    let sevens = Variants::from_names((1..30).map(|laps| (vec!["a"; 7 * laps], 10)));
    let ring = (2..9).map(|state| (state, 2 + (state - 1) % 7)).chain([(0, 2), (8, 1)]);
    let arcs = ring.map(|(from, to)| (from, to, 1.0));
    let ring = Model::Automaton(automaton_of(&[vec![0, 1], vec![2; 7]].concat(), arcs).save(&names()));
    let after_one_round = |start_from| {
        let mut miner = Miner::new(&sevens, &MineOptions { start_from, ..skeletal() }, 0, 1).unwrap();
        let reports = [miner.step()];
        miner.exchange(&reports).unwrap();
        copies(saved(&miner.best()), "a")
    };
    assert_eq!(after_one_round(Some(ring.clone())), 7);
    assert_ne!(after_one_round(None), 7);

    let adapted = picked(&counted(&[("xby", 5), ("b", 3)]), &MineOptions { start_from: Some(ring), ..skeletal() });
    assert_eq!((adapted.cases_left_out, copies(&adapted, "a")), (0, 0));
}

#[test]
fn a_finished_search_can_go_on() {
    let log = sample(&ambiguous(), 40, 6);
    for options in [skeletal(), MineOptions { effort: 0.15, ..paper() }] {
        let mut miners = [Miner::new(&log, &options, 0, 1).unwrap()];
        run(&mut miners);
        miners[0].keep_improving();
        let reports = [miners[0].step()];
        assert!(!miners[0].exchange(&reports).unwrap().done);
    }
}

#[test]
fn tiny_and_odd_logs_are_mined() {
    let long = "ab".repeat(1500);
    for traces in [&[("a", 1)][..], &[("", 3), ("a", 1)], &[("aaaa", 1), ("", 1)], &[(&long, 1), ("ba", 1)]] {
        for (preset, hold_out) in [(None, false), (None, true), (Some(Preset::Paper), true)] {
            let parts = if preset.is_none() { 2 } else { 1 };
            let parts = preset.is_none().then_some(parts);
            let found = picked(&counted(traces), &MineOptions { preset, hold_out, parts, effort: 0.02, ..skeletal() });
            assert!(found.bits_per_trace.is_finite() && found.cases_left_out == 0);
        }
    }
}

#[test]
fn predictions_weigh_every_state_that_a_prefix_may_end_in() {
    let (model, no_log) = (Model::Automaton(ambiguous().save(&names())), Variants::default());
    let bound = bind(&model, &no_log);
    let predictor = Predictor::new(&*bound).unwrap();
    let after = |prefix: &str| predictor.predict(&After::Prefix(prefix.chars().map(String::from).collect()));
    let shown = |after: Result<_, PredictionError>| {
        let Prediction { states, next } = after.unwrap();
        let next =
            next.iter().map(|next| format!("{} {:.2}", next.activity.as_deref().unwrap_or("end"), next.probability));
        (states.into_iter().map(State::index).collect::<Vec<_>>(), next.collect::<Vec<_>>().join(", "))
    };
    assert_eq!(shown(after("ab")), (vec![3, 4], "c 0.48, b 0.34, a 0.12, end 0.06".into()));
    assert_eq!(shown(after("abb")), (vec![4], "b 0.85, end 0.15".into()));
    assert_eq!(shown(predictor.predict(&After::State(State::new(5)))), (vec![5], "a 0.60, b 0.40".into()));
    assert_eq!(after("abbc"), Err(PredictionError::NoPath { name: "c".into(), step: 4 }));
    assert_eq!(after("aq"), Err(PredictionError::NoActivity("q".into())));
    assert_eq!(predictor.predict(&After::State(State::new(7))), Err(PredictionError::NoState(State::new(7))));
}

#[test]
fn a_damaged_automaton_is_refused() {
    let damages: [fn(&mut SavedAutomaton); 4] = [
        |saved| saved.arcs[0].to = State::new(99),
        |saved| saved.arcs[0].probability = f64::NAN,
        |saved| saved.states[2].label = None,
        |saved| saved.states.clear(),
    ];
    for damage in damages {
        let mut saved = ambiguous().save(&names());
        damage(&mut saved);
        assert!(Model::Automaton(saved).check().is_err());
    }
}
