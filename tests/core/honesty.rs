//! Every figure on a map or a model is the log's own, whether the model fits or not.

use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use traceflock::analysis::histogram::histogram;
use traceflock::analysis::map::{concurrent, map};
use traceflock::analysis::timing::{ModelFigures, distribution};
use traceflock::analysis::{Selection, Workbench};
use traceflock::bound::bind;
use traceflock::bound::paths::{How, Part, Paths, VisitKind};
use traceflock::log::{Attribute, Rows, Times};
use traceflock::mine::{MineOptions, MinerKind, mine};
use traceflock::model::saved::{Model, SavedPetriNet};
use traceflock::random::{Draw, seeded};

const MINUTE: f64 = 60_000.0;

/// Each event's activity and minute.
type Case = Vec<(char, u32)>;

fn bench_of(cases: &[Case]) -> Workbench {
    let events = || cases.iter().enumerate().flat_map(|(id, case)| case.iter().map(move |&event| (id, event)));
    let (ids, names): (Vec<_>, Vec<_>) = events().map(|(id, (name, _))| (id.to_string(), name.to_string())).unzip();
    let rows = Rows {
        count: ids.len(),
        cases: Attribute::from_texts("case", ids.iter().map(|id| Some(id.as_str()))),
        activities: Attribute::from_texts("activity", names.iter().map(|name| Some(name.as_str()))),
        ends: Times { micros: events().map(|(_, (_, minute))| f64::from(minute) * 6e7).collect(), ..Times::default() },
        ..Rows::default()
    };
    Workbench::new(Rc::new(rows.into_log([]).0))
}

fn bench_of_traces(traces: &[(&str, usize)]) -> Workbench {
    let cases = traces.iter().flat_map(|&(trace, cases)| vec![trace.chars().zip(0..).collect(); cases]);
    bench_of(&cases.collect::<Vec<Case>>())
}

/// Cases that mostly go forwards through the letters, with skips, swaps and loops.
fn random_cases(seed: u32) -> Vec<Case> {
    let random = &mut seeded(seed, 0);
    let case = |_| {
        let (mut case, mut at, mut minute) = (Case::new(), 0, 0);
        while at < 6 {
            minute += 1 + random.below(90) as u32;
            case.push((char::from(b'a' + at as u8), minute));
            at = (at + [3usize, 3, 3, 3, 4, 5, 2, 0][random.below(8)]).saturating_sub(2);
        }
        if random.below(3) == 0 && case.len() > 2 {
            (case[1].0, case[2].0) = (case[2].0, case[1].0);
        }
        case
    };
    (0..25).map(case).collect()
}

/// The filters, and what they leave by a plain reading.
fn selections(cases: &[Case]) -> [(Value, Vec<Case>); 3] {
    let has_c = || cases.iter().filter(|case| case.iter().any(|event| event.0 == 'c')).cloned();
    let without_b = |case: Case| case.into_iter().filter(|event| event.0 != 'b').collect();
    [
        (json!([]), cases.to_vec()),
        (json!([{"rule": {"contains": ["c"]}}]), has_c().collect()),
        (json!([{"rule": {"contains": ["c"]}}, {"rule": {"hide": ["b"]}}]), has_c().map(without_b).collect()),
    ]
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

#[test]
fn the_map_has_plain_counts_and_waits_and_is_connected_at_every_level() {
    for seed in 0..30 {
        let (mut bench, selections) = (bench_of(&random_cases(seed)), selections(&random_cases(seed)));
        for (filters, cases) in selections {
            bench.set_filters(serde_json::from_value(filters).unwrap()).unwrap();
            let mut pairs: BTreeMap<_, (u64, BTreeSet<usize>, Vec<f64>)> = BTreeMap::new();
            for (id, case) in cases.iter().enumerate() {
                let steps: Vec<_> = [None].into_iter().chain(case.iter().map(Some)).chain([None]).collect();
                for pair in steps.windows(2) {
                    let entry = pairs.entry([0, 1].map(|end| pair[end].map(|event| event.0.to_string()))).or_default();
                    entry.0 += 1;
                    entry.1.insert(id);
                    entry.2.extend(pair[0].zip(pair[1]).map(|(first, then)| f64::from(then.1 - first.1) * MINUTE));
                }
            }
            let found = map(bench.selection());
            let model = Model::Map(found.clone());
            let painted = ModelFigures::of(bench.selection(), &bench.paths(&model).unwrap());
            assert_eq!((found.paths.len(), found.cases, painted.deviating), (pairs.len(), cases.len() as u64, 0));
            for (path, painted) in found.paths.iter().zip(&painted.arcs) {
                let (count, ids, waits) = &pairs[&[path.from.clone(), path.to.clone()]];
                let wait = (!waits.is_empty()).then(|| (median(waits.clone()), waits.iter().sum::<f64>()));
                assert_eq!((path.count, path.cases), (*count, ids.len() as u64));
                assert_eq!((painted.counts.count, painted.counts.cases), (path.count, path.cases));
                assert_eq!(path.wait.map(|wait| (wait.median, wait.total)), wait);
                assert_eq!(painted.time.map(|wait| (wait.median, wait.total)), wait);
            }
            for activity in &found.activities {
                let events =
                    |case: &Case| case.iter().filter(|event| activity.name.starts_with(event.0)).count() as u64;
                assert_eq!(activity.events, cases.iter().map(events).sum::<u64>());
                assert_eq!(activity.cases, cases.iter().filter(|case| events(case) > 0).count() as u64);

                let is_shown = |node: u32| node < 2 || found.activities[node as usize - 2].level <= activity.level;
                let arcs = found.arcs().into_iter().zip(&found.paths);
                let arcs: Vec<_> =
                    arcs.filter(|((a, b), path)| path.essential && is_shown(*a) && is_shown(*b)).collect();
                for end in [0, 1] {
                    let mut reached = BTreeSet::from([end]);
                    for &((from, to), _) in arcs.iter().cycle().take(arcs.len() * arcs.len()) {
                        let (near, far) = if end == 0 { (from, to) } else { (to, from) };
                        reached.extend(reached.contains(&near).then_some(far));
                    }
                    assert!(
                        (0..2 + found.activities.len() as u32).all(|node| is_shown(node) == reached.contains(&node))
                    );
                }
            }
        }
    }
}

/// The saved nodes that can have an activity, and the index of the first.
fn nodes_of(model: &Model) -> (Vec<Value>, usize) {
    let saved = json!(model);
    let nodes = ["tasks", "states", "transitions"].iter().find_map(|key| saved[key].as_array()).unwrap();
    (nodes.clone(), saved["places"].as_array().map_or(0, Vec::len))
}

/// Each real hop lies between two events, or an end of the case, with only explained events between them.
fn assert_real_pairs(selection: &Selection, paths: &Paths, labels: &[Option<String>]) {
    for case in selection.cases() {
        let (variant, trace) = (selection.variant(case), selection.names(selection.trace(case)));
        let (visits, hops) = (paths.visits(variant), paths.hops(variant));
        for visit in visits.iter().filter(|visit| visit.position().is_some()) {
            assert_eq!(labels[visit.node as usize].as_deref(), Some(trace[visit.position().unwrap()]));
        }
        // The positions that a visit stands for, through silent ones, with 0 for the start.
        let ends = |visit: u32, forwards: bool| {
            let (mut open, mut found) = (vec![visit], Vec::new());
            while let Some(at) = open.pop() {
                let onward = hops.iter().map(|hop| if forwards { (hop.from, hop.to) } else { (hop.to, hop.from) });
                let onward: Vec<u32> = onward.filter(|ends| ends.0 == at).map(|ends| ends.1).collect();
                match (visits[at as usize].position(), visits[at as usize].kind) {
                    (Some(position), _) => found.push(position + 1),
                    (_, VisitKind::Skipped | VisitKind::Elsewhere) => {}
                    _ if onward.is_empty() => found.push(if forwards { trace.len() + 1 } else { 0 }),
                    _ => open.extend(onward),
                }
            }
            found
        };
        let is_explained = |at: usize| visits.iter().any(|visit| visit.kind == VisitKind::Event(at as u32 - 1));
        let has_strays = visits.iter().any(|visit| matches!(visit.kind, VisitKind::OutOfPlace(_)));
        for hop in hops {
            let pair = ends(hop.from, false).into_iter().max().zip(ends(hop.to, true).into_iter().min());
            let is_pair = pair.is_some_and(|(first, then)| first < then && (first + 1..then).all(is_explained));
            // Only an arc round an out-of-place event may leave a real pair out, and never one that follows directly.
            let may_be_left_out = has_strays && pair.is_some_and(|(first, then)| first + 1 < then);
            assert!(hop.is_real == is_pair || (is_pair && may_be_left_out), "{trace:?} {hop:?}");
        }
    }
}

#[test]
fn boxes_have_the_logs_events_and_arcs_real_pairs() {
    let (mut deviations, mut copies) = ([0; 3], 0);
    for seed in 0..8 {
        let (own, other) = (random_cases(seed), random_cases(100 + seed));
        let mut bench = bench_of(&own);
        let mut models = Vec::new();
        for (miner, hold_out) in [(MinerKind::Swarm, false), (MinerKind::Swarm, true), (MinerKind::Skeletal, true)] {
            let options = MineOptions { miner, hold_out, seed, effort: 0.01, ..MineOptions::default() };
            let front = mine(&bench.variants(false), &options).unwrap().models;
            for mined in [&front[0], &front[front.len() - 1]] {
                assert_eq!(*mined, bind(mined, &bench.variants_to_count()).counted(), "held out: {hold_out}");
                let net = SavedPetriNet::new(&bind(mined, &bench.variants(false)).petri_net());
                models.extend([mined.clone(), Model::PetriNet(net)]);
            }
        }
        for cases in [own, other] {
            bench = bench_of(&cases);
            for ((filters, cases), model) in selections(&cases).iter().flat_map(|s| models.iter().map(move |m| (s, m)))
            {
                bench.set_filters(serde_json::from_value(filters.clone()).unwrap()).unwrap();
                let counted = bind(model, &bench.variants_to_count()).recounted();
                let ((nodes, first), paths) = (nodes_of(&counted), bench.paths(model).unwrap());
                let figures = ModelFigures::of(bench.selection(), &paths);
                let mut events: BTreeMap<String, u64> = BTreeMap::new();
                for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node["label"].is_string()) {
                    let panel = figures.nodes[first + index].counts;
                    let in_box = ["events", "skipped", "outOfPlace"].map(|key| node[key].as_u64().unwrap());
                    assert_eq!(in_box, [panel.count, panel.skipped, panel.out_of_place]);
                    let part = Part { nodes: vec![(first + index) as u32], ..Part::default() };
                    let query = serde_json::from_value(json!({"through": [model, part]})).unwrap();
                    assert_eq!(bench.cases(query, 0, 0).unwrap().total as u64, panel.cases);
                    copies += usize::from(events.contains_key(node["label"].as_str().unwrap()));
                    *events.entry(node["label"].as_str().unwrap().to_owned()).or_default() += panel.count;
                    deviations = [deviations[0] + panel.skipped, deviations[1] + panel.out_of_place, deviations[2]];
                }
                let saved = json!(counted);
                for left_out in saved["fit"]["leftOut"].as_array().unwrap() {
                    events.insert(left_out["name"].as_str().unwrap().to_owned(), left_out["events"].as_u64().unwrap());
                }
                events.retain(|_, count| *count > 0);
                let mut plain = BTreeMap::new();
                cases.iter().flatten().for_each(|event| *plain.entry(event.0.to_string()).or_default() += 1);
                assert_eq!(events, plain);
                assert_eq!(saved["fit"]["fittingCases"], figures.cases - figures.deviating);

                for (arc, panel) in saved["arcs"].as_array().unwrap().iter().zip(&figures.arcs) {
                    assert!(arc["count"].is_null() || arc["count"] == panel.counts.count);
                    assert!(panel.time.map_or(0, |time| time.count) <= panel.counts.count);
                    deviations[2] += panel.counts.supposed;
                }
                let labels = nodes.iter().map(|node| node["label"].as_str().map(str::to_owned));
                assert_real_pairs(
                    bench.selection(),
                    &paths,
                    &vec![None; first].into_iter().chain(labels).collect::<Vec<_>>(),
                );
            }
        }
    }
    assert!(copies > 100 && deviations.iter().all(|&count| count > 100), "{copies} {deviations:?}");
}

#[test]
fn a_reordered_event_is_neither_skipped_nor_gone_round() {
    // After a, an optional b runs beside d. The places are the nodes 0 to 5.
    let net = Model::PetriNet(SavedPetriNet::new(&crate::nets::net("a 0>24, b 2>3, _ 2>3, d 4>5, c 35>1")));
    let bench = bench_of_traces(&[("abdc", 5), ("adc", 3), ("badc", 2), ("dac", 4), ("ac", 7)]);
    let paths = bench.paths(&net).unwrap();
    let nodes = ModelFigures::of(bench.selection(), &paths).nodes;
    let [a, b, round, d] = [6, 7, 8, 9].map(|node| nodes[node].counts);
    assert_eq!((b.count, b.out_of_place, round.count + round.supposed), (7, 2, 16));
    assert!(round.supposed >= 2);
    assert_eq!((a.skipped, d.skipped, a.out_of_place + d.out_of_place, d.count), (0, 7, 4, 14));
    let variant = |trace: &str| {
        (0..).find(|&v| bench.selection().names(bench.variants(false).get(v).trace).concat() == trace).unwrap()
    };
    let does = |trace, node, how| paths.passes(variant(trace), &Part { nodes: vec![node], how, ..Part::default() });
    assert!(does("badc", 7, How::OutOfPlace) && does("badc", 8, How::Aligned) && !does("badc", 8, How::Happens));
    assert!(does("ac", 9, How::Skipped) && does("adc", 8, How::Happens));
    assert!(!paths.way(variant("ac")).unwrap().nodes.contains(&9));
}

#[test]
fn a_pair_counts_whichever_of_its_events_an_alignment_blames() {
    // The net lacks x, so one of the two b's around it is out of place.
    let net = Model::PetriNet(SavedPetriNet::new(&crate::nets::net("a 0>2, b 2>3, c 3>1")));
    let bench = bench_of_traces(&[("abc", 5), ("abxbc", 2)]);
    let arcs = ModelFigures::of(bench.selection(), &bench.paths(&net).unwrap()).arcs;
    assert_eq!(arcs.iter().map(|arc| arc.counts.count).collect::<Vec<_>>(), [7; 6]);
    assert_eq!([2, 4].map(|arc| arcs[arc].time.map(|time| (time.count, time.mean))), [Some((7, MINUTE)); 2]);
}

#[test]
fn only_what_a_net_has_side_by_side_is_concurrent() {
    // b and c are parallel, while d and e make a loop.
    let net =
        Model::PetriNet(SavedPetriNet::new(&crate::nets::net("a 0>23, b 2>4, c 3>5, _ 45>6, d 6>7, e 7>6, f 7>1")));
    let bench = bench_of_traces(&[("abcdf", 4), ("acbdedf", 3)]);
    assert_eq!(concurrent(bench.selection(), &bench.paths(&net).unwrap()), [["b", "c"]]);
}

#[test]
fn bins_suit_the_data() {
    let day = 1440.0 * MINUTE;
    let fullest = |times: Vec<f64>| {
        let bins = histogram(&times.iter().map(|&time| (time, 1)).collect::<Vec<_>>());
        for bin in &bins {
            let inside = times.iter().filter(|&&time| time >= bin.from && bin.to.is_none_or(|to| time < to));
            assert_eq!(inside.count() as u64, bin.cases);
        }
        assert_eq!(bins.iter().map(|bin| bin.cases).sum::<u64>(), times.len() as u64);
        bins.iter().map(|bin| bin.cases).max().unwrap()
    };
    assert!(fullest((0..100).map(|step| (30.0 + 0.3 * f64::from(step)) * day).collect()) <= 10);
    assert!(fullest((0..100).map(|step| MINUTE * 1.1f64.powi(step)).collect()) <= 15);
    assert_eq!(fullest(vec![0.0; 3]), 3);

    let bench = bench_of(&[vec![('a', 0), ('b', 2)], vec![('a', 0), ('b', 3)]]);
    let model = Model::Map(map(bench.selection()));
    let bins =
        distribution(bench.selection(), &bench.paths(&model).unwrap(), &Part { arcs: vec![1], ..Part::default() });
    assert_eq!(bins.iter().map(|bin| (bin.from / MINUTE, bin.cases)).collect::<Vec<_>>(), [(2.0, 1), (3.0, 1)]);
}
