use crate::nets::*;
use std::collections::BTreeSet;
use traceflock::conform::audit::Audit;
use traceflock::conform::checker::{Checker, Effort};
use traceflock::conform::soundness::Soundness;
use traceflock::log::Variants;
use traceflock::model::petri::{PetriNet, Place};
use traceflock::random::{Draw, seeded};

fn verdict(net: &PetriNet) -> Soundness {
    Checker::new(net, &words(&[]), Effort { kernel_markings: 0, ..Effort::default() }).soundness().clone()
}

#[test]
fn verdicts_match_the_full_graph_and_their_runs_show_the_flaw() {
    let mut kinds = std::collections::HashSet::new();
    for seed in 0..3000 {
        let random = &mut seeded(seed, 4);
        let leaves = 2 + random.below(10);
        let net = tangled_net(random, leaves, 4);
        let (soundness, graph) = (verdict(&net), Graph::new(&net, 300));
        kinds.insert(std::mem::discriminant(&soundness));
        let marking = |run: &[u32]| after(&net, run.iter().copied());
        let joined = |a: &[Place], b: &[Place]| transition(None, &[a, b].concat(), &[]).inputs.to_vec();
        let dead = |graph: &Graph| {
            let live: BTreeSet<usize> = graph.edges.iter().flatten().map(|&(id, _)| id).collect();
            (0..net.transitions.len() as u32).filter(|&id| !live.contains(&(id as usize))).collect::<Vec<_>>()
        };
        match (&soundness, &graph) {
            (Soundness::Deadlock { run, places }, _) => {
                assert_eq!(marking(run), places.as_slice());
                assert!(firings(&net, places).is_empty() && *places != net.final_marking);
            }
            (Soundness::LeftBehind { run, places }, _) => {
                assert_eq!(marking(run), joined(places, &net.final_marking));
                assert!(firings(&net, &marking(run)).is_empty() && !places.is_empty());
            }
            (Soundness::Unbounded { run, cycle, places }, _) => {
                assert_eq!(marking(&[run.as_slice(), cycle].concat()), joined(places, &marking(run)));
                assert!(!places.is_empty());
            }
            (Soundness::Livelock { run }, Some(graph)) => {
                assert!(!graph.can_finish(graph.markings.iter().position(|known| *known == marking(run)).unwrap()));
            }
            (Soundness::DeadTransitions { transitions }, Some(graph)) => assert_eq!(*transitions, dead(graph)),
            (Soundness::Sound, Some(graph)) => {
                assert!(dead(graph).is_empty() && (0..graph.markings.len()).all(|state| graph.can_finish(state)));
            }
            (Soundness::Sound, None) => assert!(Graph::new(&net, 100_000).is_some(), "{net:?}"),
            (other, _) => assert_ne!(*other, Soundness::Unknown),
        }
    }
    assert_eq!(kinds.len(), 6);
}

#[test]
fn a_flaw_beside_an_endless_loop_is_not_overlooked() {
    let spinning = net("a 0>23, b 2>4, c 4>2, d 3>5, e 3>6, f 25>1");
    assert_eq!(verdict(&spinning.net).is_sound(), Some(false));
}

#[test]
fn a_log_without_cases_gets_a_verdict_and_no_scores() {
    let mut audit = Audit::new(net("a 0>1"), Variants::default(), Default::default());
    assert!(audit.align(0));
    let (report, _) = audit.finish();
    assert_eq!((report.sound, report.fitness, report.precision, report.f_score), (Some(true), None, None, None));
}
