use crate::nets::*;
use std::collections::{BTreeMap, BTreeSet};
use traceflock::conform::align::runs::Alignments;
use traceflock::conform::align::tree::{AlignmentTree, Move};
use traceflock::conform::checker::{Checker, Effort, check};
use traceflock::conform::measures::quality::Scorer;
use traceflock::conform::outcome::{Conformance, Obstacle};
use traceflock::log::{Activity, Variants};
use traceflock::model::language::Language;
use traceflock::model::petri::PetriNet;
use traceflock::model::state_graph::{Limits, StateGraph};
use traceflock::random::{Draw, seeded};

const KERNEL: Effort = Effort { kernel_markings: 2000, work: u64::MAX };
const SEARCH: Effort = Effort { kernel_markings: 0, work: u64::MAX };

fn check_words(transitions: &str, traces: &[&str], effort: Effort) -> Conformance {
    let log = words(traces);
    check(&net(transitions).over(log.activities()).net, &log, effort)
}

/// Precision's counts straight from their definition.
fn plain_choices(net: &PetriNet, graph: &Graph, log: &Variants, tree: &AlignmentTree) -> (u64, u64) {
    let mut prefixes: BTreeMap<Vec<Activity>, (u64, BTreeSet<Option<Activity>>)> = BTreeMap::new();
    for (index, variant) in log.iter().enumerate() {
        let run: Vec<Activity> = tree.alignment(index).iter().filter_map(|step| step.performed()).collect();
        for length in 0..=run.len() {
            let (cases, taken) = prefixes.entry(run[..length].to_vec()).or_default();
            *cases += u64::from(variant.count);
            taken.insert(run.get(length).copied());
        }
    }
    let label = |id: usize| net.transitions[id].label;
    let (mut reached, mut sums) = (BTreeMap::<&[Activity], BTreeSet<usize>>::new(), (0, 0));
    for (prefix, (cases, taken)) in &prefixes {
        let entered: Vec<usize> = prefix.split_last().map_or(vec![0], |(&last, before)| {
            let edges = reached[before].iter().flat_map(|&state| &graph.edges[state]);
            edges.filter(|(id, _)| label(*id) == Some(last)).map(|&(_, to)| to).collect()
        });
        let states = graph.closure(entered, |id| label(id).is_none());
        let next: BTreeSet<Activity> =
            states.iter().flat_map(|&s| &graph.edges[s]).filter_map(|(id, _)| label(*id)).collect();
        let allowed = next.len() + usize::from(states.contains(&graph.end.unwrap()));
        sums = (sums.0 + cases * taken.len() as u64, sums.1 + cases * allowed as u64);
        reached.insert(prefix, states);
    }
    sums
}

/// Returns whether the net can finish.
fn assert_engines_are_optimal(net: &PetriNet, graph: &Graph, log: &Variants) -> bool {
    let costs: Option<Vec<u32>> = log.iter().map(|variant| graph.cost(net, variant.trace)).collect();
    for (effort, uses_kernel) in [(KERNEL, true), (SEARCH, false)] {
        let mut checker = Checker::new(net, log, effort);
        assert_eq!(checker.uses_kernel(), uses_kernel);
        let alignments = checker.align(log, 0..log.len());
        assert_eq!(alignments.clone().map(|found| found.costs), costs.clone().ok_or(Obstacle::CannotFinish), "{net:?}");
        let Conformance { alignments: Ok(alignments), choices, soundness, .. } = checker.conclude(log, alignments)
        else {
            continue;
        };
        assert_eq!(Some(alignments.shortest_run), graph.cost(net, &[]));
        for (index, variant) in log.iter().enumerate() {
            assert_legal(net, variant.trace, alignments.of(index), alignments.costs[index]);
        }
        let expected =
            (soundness.is_sound() == Some(true)).then(|| plain_choices(net, graph, log, &alignments.visible(net)));
        assert_eq!(choices.map(|choices| (choices.taken, choices.allowed)), expected, "{net:?}");
    }
    costs.is_some()
}

#[test]
fn both_engines_match_a_shortest_path_search_on_random_nets() {
    let (mut finishing, mut stuck) = (0, 0);
    for seed in 0..1500 {
        let random = &mut seeded(seed, 0);
        let (leaves, labels) = (2 + random.below(if seed % 20 == 0 { 70 } else { 14 }), 2 + random.below(12));
        let net = tangled_net(random, leaves, labels);
        let Some(graph) = Graph::new(&net, 400) else { continue };
        let log = noisy_log(random, &net, labels, 10, 25);
        *(if assert_engines_are_optimal(&net, &graph, &log) { &mut finishing } else { &mut stuck }) += 1;
    }
    assert!(finishing > 800 && stuck > 20, "{finishing} nets can finish and {stuck} cannot");
}

#[test]
fn costs_stay_exact_on_traces_of_a_thousand_events() {
    for seed in 0..20 {
        let random = &mut seeded(seed, 1);
        let mut net = structured_net(random, 8, 5);
        net.transitions.push(numbered(Some(0), &[1], &[0]));
        // The shorter logs start on byte lanes, and overflow them.
        let length = if seed % 2 == 0 { 1000 } else { 500 };
        let traces =
            [2, 6, 12].map(|labels| (0..length).map(|_| Activity::new(random.below(labels))).collect::<Vec<_>>());
        let log = Variants::new(&alphabet(12), traces.iter().map(|trace| (trace.as_slice(), 1)));
        assert!(assert_engines_are_optimal(&net, &Graph::new(&net, 2000).unwrap(), &log));
    }
}

#[test]
fn a_cost_beyond_sixteen_bits_is_exact() {
    let trace = format!("a{}", "z".repeat(70_000));
    assert_eq!(check_words("a 0>1", &[&trace], KERNEL).cost, Some(70_000));
}

#[test]
fn the_kernels_ties_depend_on_the_language_alone() {
    for seed in 0..200 {
        let random = &mut seeded(seed, 2);
        let net = structured_net(random, 9, 5);
        let log = noisy_log(random, &net, 5, 15, 20);
        // The same language: each transition fires after a silent step of its own, or else directly.
        let mut padded = net.clone();
        for original in net.transitions.iter().filter(|_| random.chance(0.4)) {
            let between = padded.add_place();
            padded.transitions.push(transition(None, &original.inputs, &[between]));
            padded.transitions.push(transition(original.label, &[between], &original.outputs));
        }
        random.shuffle(&mut padded.transitions);
        let [first, second] = [net, padded].map(|net| {
            let graph = StateGraph::explore(&net, Limits { states: 100_000, only_safe_and_live: false }).unwrap();
            let mut scorer = Scorer::default();
            let quality = scorer.score(&Language::new(&net, &graph).unwrap(), &log);
            assert_eq!(check(&net, &log, Effort { kernel_markings: 100_000, ..KERNEL }).quality(), Some(quality));
            (quality, (0..log.len()).map(|variant| scorer.alignments.alignment(variant)).collect::<Vec<_>>())
        });
        assert_eq!(first, second);
    }
}

#[test]
fn ties_prefer_a_late_match_then_a_log_move_then_the_smallest_label() {
    let log = words(&["aa", "b", "c"]);
    let net = net("a 0>1, b 0>1").over(log.activities()).net;
    let tree = check(&net, &log, KERNEL).alignments.unwrap().visible(&net);
    let [a, c] = [0, 2].map(Activity::new);
    assert_eq!(tree.alignment(0), [Move::Log(a), Move::Sync(a)]);
    assert_eq!(tree.alignment(2), [Move::Model(a), Move::Log(c)]);
}

#[test]
fn the_split_over_checkers_does_not_change_the_alignments() {
    for seed in 0..100 {
        let random = &mut seeded(seed, 3);
        let net = structured_net(random, 12, 4);
        let log = noisy_log(random, &net, 4, 30, 25);
        for effort in [KERNEL, SEARCH] {
            let mut checkers = [(); 2].map(|()| Checker::new(&net, &log, effort));
            let mut joined = Alignments::default();
            for start in (0..log.len()).step_by(3) {
                joined.append(&checkers[random.below(2)].align(&log, start..log.len().min(start + 3)).unwrap());
            }
            assert_eq!(Ok(joined), check(&net, &log, effort).alignments);
        }
    }
}

#[test]
fn small_examples_have_their_known_figures() {
    for effort in [KERNEL, SEARCH] {
        let extra_event = check_words("a 0>2, b 2>3, c 3>1", &["abcd"], effort);
        assert_eq!((extra_event.cost, extra_event.fitness), (Some(1), Some(1.0 - 1.0 / 7.0)));
        // After `a` the net allows `b`, `c` and the end, and the case takes one of the three.
        let unused_choices = check_words("a 0>2, b 2>1, c 2>1, _ 2>1", &["ab"], effort);
        assert_eq!(unused_choices.quality().unwrap().precision, 3.0 / 5.0);
        assert_eq!(check_words("_ 0>1", &[""], effort).fitness, Some(1.0));
    }
}

#[test]
fn a_net_with_a_billion_markings_is_checked_with_little_work() {
    let branches = 2..32;
    let (starts, ends): (Vec<_>, Vec<_>) = branches.clone().map(|branch| (branch, branch + 30)).unzip();
    let mut transitions = vec![numbered(None, &[0], &starts), numbered(None, &ends, &[1])];
    for branch in branches {
        transitions.push(numbered(Some(branch - 2), &[branch], &[branch + 30]));
        transitions.extend((branch % 2 == 0).then(|| numbered(None, &[branch], &[branch + 30])));
    }
    let net = from_transitions(transitions);
    let (all, twice): (Vec<_>, Vec<_>) =
        (Activity::below(30).rev().collect(), Activity::below(30).chain(Activity::below(30)).collect());
    let log = Variants::new(&alphabet(30), [(&all[..10], 1), (&all[..], 1), (&twice[..], 1)]);
    let result = check(&net, &log, Effort { work: 20_000_000, ..KERNEL });
    assert!(result.quality().is_some());
    assert_eq!(result.alignments.unwrap().costs, [30, 10, 0]);
    assert_eq!(check(&net, &log, Effort { work: 10_000, ..KERNEL }).alignments, Err(Obstacle::TooLarge));
}

#[test]
fn an_unbounded_net_is_aligned_or_given_up_on() {
    let counter = check_words("a 0>2, b 2>23, c 2>4, d 34>4, e 4>1", &["abbcdde", "abbcde"], KERNEL);
    assert_eq!((counter.cost, counter.quality()), (Some(1), None));
    // Pairs of tokens come without end, and finishing needs an odd number.
    let endless = check_words("a 0>2, _ 2>233, _ 233>2, b 23>1", &["ab"], KERNEL);
    assert_eq!((endless.alignments, endless.fitness), (Err(Obstacle::NoRunFound), None));
    // Tokens come without end here too, but none can ever be taken.
    assert_eq!(check_words("a 0>2, _ 2>23, b 2>1", &["bab"], KERNEL).cost, Some(1));
}

#[test]
fn a_long_sequential_net_is_checked_with_little_work() {
    let places: Vec<usize> = [0].into_iter().chain(2..6000).chain([1]).collect();
    let net =
        from_transitions(places.windows(2).map(|ends| numbered(Some(ends[0] % 3), &ends[..1], &ends[1..])).collect());
    let result = check(&net, &words(&["abc"]), Effort { work: 500_000_000, ..KERNEL });
    assert_eq!(result.cost, Some(5999 - 3));
}

#[test]
fn a_net_with_too_many_sets_of_states_for_the_table_is_still_measured_exactly() {
    // Any run whose sixteenth activity from the end is a. The far label makes each set's row long.
    let step = |from, label, to| numbered(Some(label), &[from], &[to]);
    let mut transitions = vec![step(0, 0, 0), step(0, 1, 0), step(0, 0, 1), step(0, 9999, 16)];
    transitions.extend((1..16).flat_map(|place| [step(place, 0, place + 1), step(place, 1, place + 1)]));
    let [initial_marking, final_marking] = [0, 16].map(|place| tokens(&[place]));
    let net = PetriNet { places: 17, transitions, initial_marking, final_marking };
    let random = &mut seeded(1, 0);
    let mut trace = || (0..100).map(|at| if at == 84 || random.chance(0.5) { "a" } else { "b" }).collect::<Vec<_>>();
    let log = Variants::from_names((0..50).map(|_| (trace(), 1)));

    let graph = StateGraph::explore(&net, Limits { states: 100, only_safe_and_live: false }).unwrap();
    let scored = Scorer::default().score(&Language::new(&net, &graph).unwrap(), &log);
    assert_eq!((scored.fitness, scored.precision), (1.0, 0.0));
    let [by_kernel, by_search] = [KERNEL, SEARCH].map(|effort| check(&net, &log, effort).quality().unwrap());
    assert_eq!(by_kernel, by_search);
    assert!(by_kernel.precision > 0.2);
}
