use super::candidate::{Candidate, likeliest_states};
use super::code::Code;
use super::congruence::{Change, Congruence};
use super::fitness::Scored;
use super::knowledge::Alphabet;
use super::lattice::Lattice;
use super::skeleton::{Event, Side, Skeleton};
use super::splits::split_paths;
use super::sums::{joined, sums};
use super::{edits, starts};
use crate::conform::measures::relevance::relevance;
use crate::log::Variants;
use crate::model::automaton::{Automaton, Symbol};
use crate::random::{Draw, Random, seeded};

fn log_of(traces: &[(&str, u32)]) -> Variants {
    Variants::from_names(traces.iter().map(|(trace, count)| (trace.chars().map(String::from), *count)))
}

fn skeleton_of(log: &Variants) -> Skeleton {
    Skeleton::new(log, Alphabet::new(log.activities(), &[], &[]).unwrap())
}

fn random_log(random: &mut Random, longest: usize) -> Variants {
    let traces = (0..12).map(|_| {
        let trace: Vec<_> = (0..random.below(longest)).map(|_| ["a", "b", "c"][random.below(3)]).collect();
        (trace, 1 + random.below(5) as u32)
    });
    Variants::from_names(traces)
}

fn random_congruence(skeleton: &Skeleton, random: &mut Random) -> Congruence {
    let mut congruence = Congruence::by_label(skeleton);
    congruence.refine(skeleton.movable().map(|event| (event, random.below(3) as u32)));
    congruence
}

fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}

#[test]
fn codes_give_the_known_lengths() {
    for (counts, bayes, mdl) in [([5.0, 5.0], 11.44, 12.22), ([9.0, 1.0], 6.78, 6.91), ([99.0, 1.0], 13.30, 11.80)] {
        assert_close(Code::Bayes.bits(counts.into_iter()), bayes, 0.005);
        assert_close(Code::Mdl.bits(counts.into_iter()), mdl, 0.005);
    }
}

#[test]
fn codes_are_distributions() {
    for (code, arcs, length) in [Code::Bayes, Code::Mdl].into_iter().flat_map(|c| [(c, 2, 10), (c, 3, 7), (c, 5, 4)]) {
        let chance = |sequence: usize| {
            let mut counts = vec![0.0; arcs];
            (0..length).for_each(|place| counts[sequence / arcs.pow(place) % arcs] += 1.0);
            (-code.bits(counts.into_iter())).exp2()
        };
        assert_close((0..arcs.pow(length)).map(chance).sum(), 1.0, 1e-9);
    }
}

#[test]
fn the_papers_samples_have_the_known_fitness() {
    let check = |skeleton: &Skeleton, congruence: Congruence, states: u32, arcs: usize, bits: f64| {
        let quotient = congruence.quotient(skeleton);
        assert_eq!((quotient.states(), quotient.arcs().len()), (states, arcs));
        let scored = Scored::new(skeleton, congruence, Code::Bayes);
        assert_close(scored.data_bits(), bits, 0.0005);
        assert_close(scored.description(), bits + 2.0 * f64::from(states).log2() * arcs as f64, 0.0005);
    };
    let visits = skeleton_of(&log_of(&[("lllsqqm", 1), ("lsqsqm", 1)]));
    check(&visits, Congruence::by_label(&visits), 6, 8, 12.399);
    let text = "ABCABCBACBACABCBACBACABCBACABCABCBACBA";
    let l1 = skeleton_of(&log_of(&[(text, 1)]));
    check(&l1, Congruence::by_label(&l1), 5, 8, 48.148);
    let mut branches = Congruence::by_label(&l1);
    branches.refine(l1.movable().map(|event| (event, (event - 1) % 3)));
    check(&l1, branches, 7, 8, 19.137);
}

#[test]
fn operations_follow_their_definitions_and_the_fitness_follows_them() {
    for seed in 0..30 {
        let random = &mut seeded(seed, 0);
        let skeleton = skeleton_of(&random_log(random, 8));
        let events: Vec<Event> = skeleton.movable().collect();
        let code = [Code::Bayes, Code::Mdl][seed as usize % 2];
        let mut scored = Scored::new(&skeleton, random_congruence(&skeleton, random), code);
        for _ in 0..40 {
            let (own, other) = (&scored.congruence().clone(), &random_congruence(&skeleton, random));
            let pivot = *random.pick(&events).unwrap();
            let symbol = |event: Event| skeleton.symbols[event as usize];
            let peers: Vec<Event> = events.iter().copied().filter(|&event| symbol(event) == symbol(pivot)).collect();
            let (peer, side) = (*random.pick(&peers).unwrap(), Side::any(random));
            let together = |congruence: &Congruence, a, b| congruence.class(a) == congruence.class(b);
            let marked = |test: &dyn Fn(Event) -> bool| events.iter().map(|&event| test(event)).collect::<Vec<_>>();
            let (change, with_pivot): (Change, _) = match random.below(4) {
                0 => (
                    own.split(pivot, side),
                    marked(&|e| together(own, e, pivot) && together(own, side.of(e), side.of(pivot))),
                ),
                1 => (own.sum(pivot, peer), marked(&|e| together(own, e, pivot) || together(own, e, peer))),
                2 => (
                    own.union(pivot, other),
                    marked(&|e| events.iter().any(|&via| together(own, e, via) && together(other, via, pivot))),
                ),
                _ => {
                    (own.intersection(pivot, other), marked(&|e| together(own, e, pivot) && together(other, e, pivot)))
                }
            };
            scored.apply(&skeleton, &change);
            let new = scored.congruence();
            for (&a, &a_with) in events.iter().zip(&with_pivot) {
                for (&b, &b_with) in events.iter().zip(&with_pivot) {
                    assert_eq!(
                        together(new, a, b),
                        if a_with || b_with { a_with == b_with } else { together(own, a, b) }
                    );
                }
            }
            for (event, &symbol) in (0..).zip(&skeleton.symbols) {
                assert_eq!(new.symbols()[new.class(event)], symbol);
                assert!(symbol > Symbol::END || new.class(event).index() == symbol.index());
            }
            assert_eq!(scored.description(), Scored::new(&skeleton, new.clone(), code).description());
        }
    }
}

#[test]
fn the_lattice_agrees_with_the_plain_forward_algorithm() {
    let lattice = &mut Lattice::default();
    let mut incomplete = 0;
    for seed in 0..60 {
        let random = &mut seeded(seed, 1);
        let log = random_log(random, if seed % 6 == 0 { 2000 } else { 9 });
        let skeleton = skeleton_of(&log);
        let automaton = edits::cut(&random_congruence(&skeleton, random).quotient(&skeleton), random).unwrap();
        let chances: Vec<f64> = automaton.arcs().iter().map(|arc| automaton.probability(arc)).collect();
        let mut counts = vec![0.0; chances.len()];
        lattice.build(&skeleton, &automaton).unwrap();
        let (bits, plain) = (lattice.expect(&chances, &mut counts), relevance(&automaton, &log));
        assert_close(bits, plain.bits_per_trace * log.cases() as f64, 1e-6);
        assert_eq!(u64::from(lattice.cases_left_out), plain.cases_left_out);
        incomplete += usize::from(plain.cases_left_out > 0);

        // An arc's expected count is the slope of the log-likelihood in the logarithm of its chance.
        let Some(&arc) = random.pick(&(0..chances.len()).collect::<Vec<_>>()) else { continue };
        let mut nudged = chances.clone();
        nudged[arc] *= 1e-6_f64.exp2();
        let slope = (bits - lattice.expect(&nudged, &mut vec![0.0; chances.len()])) / 1e-6;
        assert_close(counts[arc], slope, 0.01);
    }
    assert!(incomplete > 5);
}

#[test]
fn likeliest_states_lie_on_paths_of_the_automaton() {
    for seed in 0..20 {
        let random = &mut seeded(seed, 2);
        let skeleton = skeleton_of(&random_log(random, 30));
        let automaton = random_congruence(&skeleton, random).quotient(&skeleton);
        let congruence = likeliest_states(&skeleton, &mut Lattice::default(), &automaton).unwrap();
        let arcs = congruence.arcs(&skeleton);
        assert!(arcs.iter().all(|arc| automaton.leaving(arc.from).iter().any(|known| known.to == arc.to)));
        let labels: Vec<_> =
            (0..skeleton.symbols.len()).map(|e| automaton.symbol(congruence.class(e as Event))).collect();
        assert_eq!(labels, skeleton.symbols);
    }
}

#[test]
fn a_sum_loses_no_more_than_its_bound() {
    for seed in 0..20 {
        let log = random_log(&mut seeded(seed, 3), 12);
        let skeleton = skeleton_of(&log);
        let automaton = starts::by_context(&skeleton, 1).quotient(&skeleton);
        let bits = |automaton: &Automaton| relevance(automaton, &log).bits_per_trace * log.cases() as f64;
        for sum in sums(&automaton, 0.0, &mut 0) {
            let after = joined(&automaton, |state| if state == sum.states[1] { sum.states[0] } else { state });
            assert!(bits(&after) - bits(&automaton) <= 1e-6 - sum.gain);
        }
    }
}

#[test]
fn one_move_splits_a_whole_path() {
    let log = log_of(&[("axyzb", 50), ("cxyzd", 50)]);
    let skeleton = skeleton_of(&log);
    let found = (0..10).any(|seed| {
        let mut congruence = Congruence::by_label(&skeleton);
        split_paths(&skeleton, &mut congruence, 8.0, &mut seeded(seed, 0), &mut 0);
        relevance(&congruence.quotient(&skeleton), &log).bits_per_trace == 1.0
    });
    assert_eq!(Candidate::by_label(&skeleton).bits, 200.0);
    assert!(found);
}

#[test]
fn covering_gives_every_variant_a_path() {
    for seed in 0..20 {
        let random = &mut seeded(seed, 4);
        let log = random_log(random, 10);
        let skeleton = skeleton_of(&log);
        let holed = edits::retain(&random_congruence(&skeleton, random).quotient(&skeleton), |arc| arc.weight > 6.0);
        let all: Vec<usize> = (0..log.len()).collect();
        for automaton in [holed, Automaton::new(vec![Symbol::START, Symbol::END], Vec::new())] {
            assert_eq!(relevance(&edits::cover(&skeleton, &automaton, &all, &mut 0), &log).cases_left_out, 0);
        }
    }
}
