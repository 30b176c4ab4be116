//! Comparing two models.

use crate::nets::{Graph, alphabet, from_transitions, net, numbered, structured_net, tangled_net, words};
use crate::reference::references;
use traceflock::compare::{Difference, ModelComparison, Role, compare};
use traceflock::log::Activity;
use traceflock::model::matrix::{Side, TaskId};
use traceflock::model::named::NamedNet;
use traceflock::random::{Draw, seeded};

fn figures(compared: &ModelComparison) -> [f64; 5] {
    let ModelComparison { behavioural_precision, behavioural_recall, structural_precision, structural_recall, .. } =
        *compared;
    [behavioural_precision, behavioural_recall, structural_precision, structural_recall, compared.f_score]
        .map(|figure| (figure.unwrap() * 1e4).round() / 1e4)
}

fn only_in(role: Role, word: &str) -> Option<Difference> {
    Some(Difference { trace: word.chars().map(String::from).collect(), only_in: role })
}

#[test]
fn a_sequence_for_a_parallel_block_has_the_figures_worked_out_by_hand() {
    let (parallel, sequence) = (net("a 0>23, b 2>4, c 3>5, d 45>1"), net("a 0>2, b 2>3, c 3>4, d 4>1"));
    let log = words(&["abcd", "acbd"]);
    // Enabled along abcd: a bc c d against a b c d. Along acbd, where c is forced: a bc b d against a b bd cd.
    // Arcs: ab ac bd cd against ab bc cd.
    let compared = compare(&parallel, &sequence, Some(&log));
    assert_eq!(figures(&compared), [0.875, 0.875, 0.6667, 0.5, 0.7232]);
    assert_eq!((compared.same_language, compared.difference), (Some(false), only_in(Role::Reference, "acbd")));

    let compared = compare(&sequence, &parallel, Some(&words(&["abcd"])));
    assert_eq!(figures(&compared)[..4], [0.875, 1.0, 0.5, 0.6667]);
    assert_eq!(compared.difference, only_in(Role::Mined, "acbd"));
}

#[test]
fn silent_steps_and_copies_count_only_through_what_they_connect() {
    let plain = net("a 0>2, b 2>3, c 2>3, d 3>1");
    for other in ["a 0>2, _ 2>4, b 4>3, c 2>5, _ 5>3, d 3>1", "a 0>2, b 2>3, c 2>4, d 3>1, d 4>1"] {
        let compared = compare(&plain, &net(other), None);
        assert_eq!((figures(&compared), compared.same_language), ([1.0; 5], Some(true)));
    }
}

#[test]
fn names_are_matched_whichever_model_has_the_lifecycle_suffix() {
    let named = |names: [&str; 2]| NamedNet::new(net("a 0>2, b 2>1").net, names.map(String::from).into());
    let (plain, suffixed) = (named(["y", "x"]), named(["y+complete", "x+complete"]));
    for log in [None, Some(&words(&["yx"]))] {
        assert_eq!(figures(&compare(&plain, &suffixed, log)), [1.0; 5]);
        assert_eq!(figures(&compare(&suffixed, &plain, log)), [1.0; 5]);
    }
}

#[test]
fn unsound_models_are_compared_as_far_as_they_can_be() {
    let (sound, unbounded) = (net("a 0>2, b 2>2, c 2>1"), net("a 0>2, b 2>23, c 2>1"));
    let compared = compare(&sound, &unbounded, None);
    assert_eq!((figures(&compared), compared.difference), ([1.0; 5], only_in(Role::Reference, "abc")));

    let compared = compare(&unbounded, &sound, None);
    assert_eq!((compared.f_score, compared.structural_recall), (None, Some(1.0)));
    assert!(compared.warnings[0].contains("give a log"));
}

#[test]
fn the_difference_is_the_first_trace_that_plain_enumeration_finds() {
    const LONGEST: usize = 6;
    let mut verdicts = [0, 0];
    for seed in 0..150 {
        let random = &mut seeded(seed, 0);
        let one = structured_net(random, 4, 2);
        let mut other = if seed % 2 == 0 { tangled_net(random, 4, 2) } else { one.clone() };
        let changed = random.below(other.transitions.len());
        other.transitions[changed].label = random.chance(0.7).then(|| Activity::new(random.below(2)));
        let nets = [one, other];
        let [Some(left), Some(right)] = nets.each_ref().map(|net| Graph::new(net, 300)) else { continue };
        let traces = (0..=LONGEST).flat_map(|length| {
            (0..1 << length)
                .map(move |bits: usize| (0..length).rev().map(|at| Activity::new(bits >> at & 1)).collect::<Vec<_>>())
        });
        let expected = traces.into_iter().find_map(|trace| {
            let fits = [left.cost(&nets[0], &trace) == Some(0), right.cost(&nets[1], &trace) == Some(0)];
            let word: String = trace.iter().map(|&label| ['a', 'b'][label]).collect();
            only_in(if fits[0] { Role::Reference } else { Role::Mined }, &word).filter(|_| fits[0] != fits[1])
        });
        let [one, other] = nets.map(|net| NamedNet::new(net, alphabet(2)));
        let compared = compare(&one, &other, Some(&words(&["ab"])));
        assert_eq!(compared.same_language, Some(compared.difference.is_none()));
        assert_eq!(compared.difference.filter(|found| found.trace.len() <= LONGEST), expected, "seed {seed}");
        verdicts[usize::from(expected.is_some())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 15), "{verdicts:?}");
}

#[test]
fn past_the_limit_a_sampled_run_tells_nets_apart_and_sameness_stays_open() {
    let parallel = |last: usize| {
        let steps = (0..24).map(|label| numbered(Some(label), &[2 + label], &[26 + label]));
        let [before, after] = [2, 26].map(|first| (first..first + 24).collect::<Vec<_>>());
        let ends = [numbered(None, &[0], &before), numbered(Some(last), &after, &[1])];
        NamedNet::new(from_transitions(steps.chain(ends).collect()), alphabet(26))
    };
    let (one, mut reordered, log) = (parallel(24), parallel(24), words(&["a"]));
    let compared = compare(&one, &parallel(25), Some(&log));
    assert_eq!(compared.difference.map(|found| (found.trace.len(), found.only_in)), Some((25, Role::Reference)));
    assert!(compared.warnings[0].contains("a shorter trace"));

    assert_eq!(compare(&one, &reordered, Some(&log)).same_language, Some(true));
    reordered.net.transitions.reverse();
    assert_eq!(compare(&one, &reordered, Some(&log)).same_language, None);
}

#[test]
fn tokens_that_pile_up_on_runs_that_never_end_leave_the_verdict_open() {
    let compared = compare(&net("a 0>1"), &net("a 0>1, b 0>2, b 2>23"), None);
    assert_eq!((compared.same_language, compared.behavioural_precision), (None, Some(0.5)));
}

#[test]
fn definition_3_gives_the_papers_input_of_a7() {
    let a7 = references().into_iter().find(|reference| reference.name == "a7").unwrap().model;
    let matrix = a7.net.to_matrix().unwrap();
    let name = |&task: &TaskId| a7.activities[matrix.label(task).unwrap()].as_str();
    let inputs = matrix.condition(matrix.copies(Activity::new(3))[0], Side::Input);
    assert_eq!(
        inputs.iter().map(|subset| subset.iter().map(name).collect()).collect::<Vec<String>>(),
        ["bfe", "ec", "g"]
    );
}

#[test]
fn each_reference_model_is_rediscovered_by_its_own_matrix_alone() {
    let references = references();
    for reference in &references {
        let matrix = reference.model.net.to_matrix().unwrap();
        let (mined, tasks) = (NamedNet::new(matrix.to_net(), alphabet(26)), matrix.tasks.len() - 2);
        let found: Vec<_> = references.iter().filter(|r| r.is_rediscovered_by(&mined, tasks)).map(|r| r.name).collect();
        assert_eq!(found, [reference.name]);
        assert!(!reference.is_rediscovered_by(&mined, tasks + 1));
    }
}

#[test]
fn a_log_that_deviates_too_much_to_force_is_compared_along_alignments() {
    // Each b after the first leaves a token behind in the mined net, which has no loop.
    let (reference, mined) = (net("a 0>2, b 2>2, c 2>1"), net("a 0>2, b 2>3, c 3>1"));
    let compared = compare(&reference, &mined, Some(&words(&[&format!("a{}c", "b".repeat(998))])));
    // Before all events but the first, the mined net enables one of the reference's two activities.
    assert_eq!(figures(&compared)[..2], [1.0, 0.5005]);
    assert!(compared.warnings[0].contains("alignments"));
}
