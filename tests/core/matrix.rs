//! Changes to causal matrices, their Petri nets, and the flow of cases through them.

use crate::nets::{firings, from_transitions, transition};
use std::collections::BTreeSet;
use traceflock::conform::align::flow::FlowTracer;
use traceflock::conform::align::tree::Move;
use traceflock::log::Activity;
use traceflock::model::matrix::{CausalMatrix, END, START, Side, TaskId};
use traceflock::model::petri::{PetriNet, Place};
use traceflock::model::state_graph::{Limits, StateGraph};
use traceflock::random::{Draw, Random, seeded};

const SOURCE: Place = Place::new(0);
const SINK: Place = Place::new(1);

/// Tasks in sequence, one for each letter.
fn chain(word: &str) -> CausalMatrix {
    let mut matrix = CausalMatrix::unconnected(word.bytes().map(|letter| Some(Activity::new((letter - b'a').into()))));
    let order: Vec<TaskId> = [START].into_iter().chain(matrix.ids().skip(2)).chain([END]).collect();
    order.windows(2).for_each(|pair| matrix.connect(pair[0], pair[1]));
    matrix
}

/// The complete visible runs of at most `longest` activities. None if that takes too many markings to find out.
fn runs(net: &PetriNet, longest: usize) -> Option<BTreeSet<String>> {
    let mut seen = BTreeSet::new();
    let mut open = vec![(net.initial_marking.to_vec(), String::new())];
    while let Some((marking, word)) = open.pop() {
        if seen.len() > 3000 {
            return None;
        }
        if word.len() <= longest && seen.insert((marking.clone(), word.clone())) {
            for (fired, next) in firings(net, &marking) {
                let letter = net.transitions[fired].label.map(|label| char::from(b'a' + label.index() as u8));
                open.push((next, word.chars().chain(letter).collect()));
            }
        }
    }
    Some(
        seen.into_iter()
            .filter(|(marking, _)| *marking == net.final_marking.as_slice())
            .map(|(_, word)| word)
            .collect(),
    )
}

fn language(matrix: &CausalMatrix) -> String {
    runs(&matrix.to_net(), 6).unwrap().into_iter().collect::<Vec<_>>().join(" ")
}

/// The definition of a matrix's behaviour: a place for each subset, and a silent transition for each arc.
fn general_form(matrix: &CausalMatrix) -> PetriNet {
    let places = |task: TaskId, side: Side, holding: Option<TaskId>| -> Vec<Place> {
        let subsets = matrix.condition(task, side).iter().zip(0..);
        let chosen = subsets.filter(|(subset, _)| holding.is_none_or(|member| subset.contains(&member)));
        chosen.map(|(_, index)| Place::new(2 + (2 * usize::from(task) + side as usize) * 64 + index)).collect()
    };
    let tasks = matrix.ids().map(|task| {
        let inputs = if task == START { vec![SOURCE] } else { places(task, Side::Input, None) };
        let outputs = if task == END { vec![SINK] } else { places(task, Side::Output, None) };
        transition(matrix.label(task), &inputs, &outputs)
    });
    let arcs = matrix
        .arcs()
        .map(|(a, b)| transition(None, &places(a, Side::Output, Some(b)), &places(b, Side::Input, Some(a))));
    from_transitions(tasks.chain(arcs).collect())
}

fn is_safe_and_sound(net: &PetriNet) -> bool {
    StateGraph::explore(net, Limits { states: 300, only_safe_and_live: true }).is_ok_and(|graph| graph.is_sound(net))
}

fn changed(matrix: &CausalMatrix, random: &mut Random) -> Option<CausalMatrix> {
    let mut matrix = matrix.clone();
    let inner: Vec<TaskId> = matrix.ids().skip(2).collect();
    let (task, other, side) = (*random.pick(&inner)?, *random.pick(&inner)?, Side::BOTH[random.below(2)]);
    let neighbour = *random.pick(&matrix.neighbours(task, side))?;
    let label = random.chance(0.8).then(|| Activity::new(random.below(4)));
    match random.below(10) {
        0 | 1 => matrix.connect(task, other),
        2 => matrix.disconnect(task, side, neighbour),
        3 => drop(matrix.split(task, side, &[neighbour])),
        4 if task != other => matrix.sum(task, other),
        5 => matrix.bypass(task),
        6 if task != other => matrix.connect_in_parallel(task, other),
        7 => {
            let new = matrix.add_task(label);
            matrix.insert_next_to(new, task, side);
        }
        _ => {
            let new = matrix.add_task(label);
            matrix.insert_parallel_to(new, task, task);
        }
    }
    (matrix.trim() && matrix.tasks.len() <= 10).then_some(matrix)
}

#[test]
fn changes_keep_a_matrix_consistent_and_its_reduced_net_keeps_its_language() {
    let (mut concurrent, mut smaller) = (0, 0);
    for seed in 0..60 {
        let random = &mut seeded(seed, 0);
        let mut matrix = chain("abc");
        for _ in 0..40 {
            let Some(next) = changed(&matrix, random) else { continue };
            assert!(next.is_consistent(), "seed {seed}: {matrix:?} became {next:?}");
            let (net, definition) = (next.to_net(), general_form(&next));
            if !is_safe_and_sound(&net) {
                assert!(!next.is_sequential(), "seed {seed}: the state machine {next:?} is unsound");
                continue;
            }
            let Some(language) = runs(&definition, 5) else { continue };
            assert_eq!(runs(&net, 5).as_ref(), Some(&language), "seed {seed}: {next:?}");
            assert!(
                net.transitions.iter().all(|t| !t.outputs.contains(&SOURCE) && !t.inputs.contains(&SINK)),
                "seed {seed}"
            );
            let mut dissolved = next.clone();
            dissolved.dissolve_silent_tasks();
            if dissolved.trim() && is_safe_and_sound(&dissolved.to_net()) {
                assert_eq!(runs(&dissolved.to_net(), 5), Some(language), "seed {seed}: {next:?} became {dissolved:?}");
            }
            concurrent += usize::from(!next.is_sequential());
            smaller += usize::from(2 * net.arcs() < definition.arcs());
            matrix = next;
        }
    }
    assert!(concurrent > 200 && smaller > 200, "{concurrent} concurrent, {smaller} halved");
}

#[test]
fn a_sequence_and_a_parallel_block_need_no_silent_transition() {
    let mut matrix = chain("abd");
    assert_eq!((matrix.to_net().places, matrix.to_net().arcs()), (4, 6));
    let c = matrix.add_task(Some(Activity::new(2)));
    matrix.insert_parallel_to(c, 3, 3);
    assert_eq!(language(&matrix), "abcd acbd");
    assert!(matrix.to_net().transitions.iter().all(|transition| transition.label.is_some()));
}

#[test]
fn a_split_separates_contexts_and_a_sum_joins_them_again() {
    let mut matrix = chain("acd");
    let (b, e) = (matrix.add_task(Some(Activity::new(1))), matrix.add_task(Some(Activity::new(4))));
    let (c, d) = (3, 4);
    [(START, b), (b, c), (c, e), (e, END)].into_iter().for_each(|(from, to)| matrix.connect(from, to));
    let copy = matrix.split(c, Side::Input, &[b]);
    assert_eq!(language(&matrix), "acd ace bcd bce");
    matrix.disconnect(c, Side::Output, e);
    matrix.disconnect(copy, Side::Output, d);
    assert_eq!(language(&matrix), "acd bce");
    matrix.sum(c, copy);
    assert!(matrix.trim());
    assert_eq!((language(&matrix).as_str(), matrix.tasks.len()), ("acd ace bcd bce", 7));
}

#[test]
fn a_long_distance_dependency_gives_a_sound_net() {
    let mut matrix = chain("acd");
    let (b, e) = (matrix.add_task(Some(Activity::new(1))), matrix.add_task(Some(Activity::new(4))));
    [(START, b), (b, 3), (3, e), (e, END)].into_iter().for_each(|(from, to)| matrix.connect(from, to));
    matrix.connect_in_parallel(2, 4);
    matrix.connect_in_parallel(b, e);
    assert_eq!(language(&matrix), "acd bce");
    assert!(is_safe_and_sound(&matrix.to_net()) && !is_safe_and_sound(&general_form(&matrix)));
}

#[test]
fn in_parallel_branches_a_cause_is_not_the_event_before() {
    let mut matrix = chain("abd");
    let c = matrix.add_task(Some(Activity::new(2)));
    matrix.insert_parallel_to(c, 3, 3);
    let label = Activity::new;
    let alignment =
        [Move::Sync(label(0)), Move::Log(label(7)), Move::Sync(label(2)), Move::Model(label(1)), Move::Sync(label(3))];
    let flow = FlowTracer::new(&matrix).flow(&alignment).unwrap();
    let firings: Vec<_> = flow.firings.iter().map(|firing| (firing.task, firing.event)).collect();
    assert_eq!(firings, [(START, None), (2, Some(0)), (c, Some(2)), (3, None), (4, Some(3)), (END, None)]);
    assert_eq!(BTreeSet::from_iter(flow.links), BTreeSet::from([(0, 1), (1, 2), (1, 3), (2, 4), (3, 4), (4, 5)]));
}
