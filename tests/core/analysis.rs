//! Filters, statistics, time on the model and the log writers.

use serde_json::{Value, json};
use std::rc::Rc;
use traceflock::analysis::compare::{Feature, compare};
use traceflock::analysis::dotted::{Grid, dotted};
use traceflock::analysis::timing::{ModelFigures, Replay};
use traceflock::analysis::{Workbench, attributes, lists, overview::Overview};
use traceflock::bound::bind;
use traceflock::bound::describe::describe;
use traceflock::export::log_files::{LogFormat, log_parts};
use traceflock::log::{Activity, Attribute, Codes, Rows, Times};
use traceflock::model::matrix::{CausalMatrix, Side};
use traceflock::model::saved::{Model, SavedPetriNet};

pub const MINUTE: f64 = 60_000.0;

/// Case, activity, first and last minute, and who did it. b and c run in parallel between a and d.
const TABLE: [(&str, &str, u32, u32, &str); 15] = [
    ("1", "a", 0, 10, "Ann"),
    ("1", "b", 20, 25, "Bo"),
    ("1", "c", 70, 80, "Bo"),
    ("1", "d", 100, 100, "Ann"),
    ("2", "a", 200, 200, "Ann"),
    ("2", "c", 261, 270, "Cy"),
    ("2", "b", 280, 290, "Cy"),
    ("2", "d", 300, 330, "Ann"),
    ("3", "a", 400, 400, "Ann"),
    ("3", "b", 430, 430, "Bo"),
    ("3", "d", 440, 440, "Ann"),
    ("4", "a", 500, 500, "Ann"),
    ("4", "a", 600, 600, "Ann"),
    ("4", "c", 610, 610, "Cy"),
    ("5", "x", 700, 700, "=Di"),
];

pub fn rows() -> Rows {
    let times = |minutes: [u32; 15]| Times { micros: minutes.map(|m| f64::from(m) * 6e7).to_vec(), ..Times::default() };
    Rows {
        count: TABLE.len(),
        cases: Attribute::from_texts("case", TABLE.map(|row| Some(row.0))),
        activities: Attribute::from_texts("activity", TABLE.map(|row| Some(row.1))),
        starts: times(TABLE.map(|row| row.2)),
        ends: times(TABLE.map(|row| row.3)),
        ..Rows::default()
    }
}

pub fn bench_of(rows: Rows, filters: Value) -> Workbench {
    let costs = TABLE.map(|row| row.3.to_string());
    let attributes = [
        Attribute::from_texts("who", TABLE.map(|row| Some(row.4))),
        Attribute::from_texts("cost", costs.iter().map(|cost| Some(cost.as_str()))),
    ];
    let mut bench = Workbench::new(Rc::new(rows.into_log(attributes).0));
    bench.set_filters(serde_json::from_value(filters).unwrap()).unwrap();
    bench
}

pub fn bench(filters: Value) -> Workbench {
    bench_of(rows(), filters)
}

pub fn ids(bench: &Workbench, query: Value) -> String {
    bench.cases(serde_json::from_value(query).unwrap(), 0, 9).unwrap().rows.iter().map(|row| row.id).collect()
}

/// a, then b and c in parallel, then d.
pub fn parallel_net() -> Model {
    let mut matrix = CausalMatrix::unconnected(Activity::below(4).map(Some));
    for (from, to) in [(0, 2), (2, 3), (2, 4), (3, 5), (4, 5), (5, 1)] {
        matrix.edit(from, Side::Output, |condition| condition.push([to].into_iter().collect()));
        matrix.edit(to, Side::Input, |condition| condition.push([from].into_iter().collect()));
    }
    Model::Net(describe(&matrix, &bench(json!([])).selection().variants(), None))
}

/// The same with ProM's labels. Nodes 0 to 5 are its places, and 6 to 9 are a to d.
fn parallel_petri_net() -> Model {
    let mut net = crate::nets::net("a 0>23, b 2>4, c 3>5, d 45>1");
    net.activities.iter_mut().for_each(|name| name.push_str("+complete"));
    Model::PetriNet(SavedPetriNet::new(&net))
}

#[test]
fn each_rule_keeps_its_cases_and_inverted_the_others() {
    let rules = [
        (json!({"contains": ["c", "x"]}), "1245"),
        (json!({"startsWith": ["x", "b"]}), "5"),
        (json!({"endsWith": ["d"]}), "123"),
        (json!({"variants": [["a", "b", "d"], ["x"], ["nowhere"]]}), "35"),
        (json!({"period": {"start": {"atLeast": 200.0 * MINUTE}, "end": {"under": 610.0 * MINUTE}}}), "23"),
        (json!({"duration": {"over": 100.0 * MINUTE}}), "24"),
        (json!({"attribute": {"name": "who", "values": ["Cy"]}}), "24"),
        (json!({"number": {"name": "cost", "range": {"atLeast": 330, "atMost": 400}}}), "23"),
        (json!({"followedBy": {"first": "a", "then": "c"}}), "124"),
        (json!({"followedBy": {"first": "a", "then": "c", "directly": true}}), "24"),
        (json!({"followedBy": {"first": "a", "then": "c", "wait": {"over": 60.0 * MINUTE}}}), "24"),
        (json!({"followedBy": {"first": "a", "then": "a"}}), "4"),
        (json!({"followedBy": {"first": "b", "then": "c", "same": "who"}}), "1"),
        (json!({"followedBy": {"first": "a", "then": "d", "different": "who"}}), ""),
        (json!({"trim": {"first": "a", "then": "c"}}), "124"),
        (json!({"measure": {"of": "service", "range": {"over": 0}}}), "12"),
        (json!({"group": [{"by": {"attribute": "who"}, "key": "Bo"}, {"by": "activity", "key": "c"}]}), "1"),
        (json!({"ended": true}), "12345"),
        (json!({"deviates": parallel_net()}), "345"),
        (json!({"deviates": parallel_petri_net()}), "345"),
    ];
    for (rule, expected) in rules {
        assert_eq!(ids(&bench(json!([{"rule": rule}])), json!({})), expected, "{rule}");
        let others: String = "12345".chars().filter(|&id| !expected.contains(id)).collect();
        assert_eq!(ids(&bench(json!([{"rule": rule, "invert": true}])), json!({})), others, "{rule}");
    }
}

#[test]
fn later_filters_do_not_see_hidden_activities() {
    let bench = bench(json!([
        {"rule": {"hide": ["b", "x", "gone"]}},
        {"rule": {"followedBy": {"first": "a", "then": "c", "directly": true}}},
        {"rule": {"attribute": {"name": "who", "values": ["Bo"]}}},
    ]));
    let outcomes = bench.outcomes();
    let sizes: Vec<_> = outcomes.iter().map(|o| (o.size.cases, o.size.events, o.size.variants)).collect();
    assert_eq!(sizes, [(5, 15, 5), (4, 11, 3), (3, 9, 2), (1, 3, 1)]);
    assert_eq!(outcomes[1].unknown, ["gone"]);
    assert_eq!(bench.selection().variants().activities(), ["a", "c", "d"]);
    let rest = |within| bench.rest(serde_json::from_value(within).unwrap()).unwrap().cases().collect::<Vec<_>>();
    assert_eq!(rest(json!([])), [1, 2, 3]);
    assert_eq!(rest(json!([{"rule": {"contains": ["c"]}}])), [1, 3]);
}

#[test]
fn a_filter_that_fails_changes_nothing() {
    let mut bench = bench(json!([{"rule": {"endsWith": ["d"]}}]));
    let mut unsound = json!(parallel_net());
    unsound["sound"] = json!(false);
    assert!(bench.set_filters(serde_json::from_value(json!([{"rule": {"deviates": unsound}}])).unwrap()).is_err());
    assert_eq!(ids(&bench, json!({})), "123");
}

#[test]
fn lists_are_sorted_searched_and_weighted() {
    let waiting = bench(json!([{"rule": {"followedBy": {"first": "a", "then": "c"}}}]));
    assert_eq!(ids(&waiting, json!({"order": "wait"})), "421");
    assert_eq!(ids(&waiting, json!({"order": "duration"})), "241");
    assert_eq!(ids(&waiting, json!({"search": "2"})), "2");

    let grouped = bench_of(Rows { weights: Codes::Narrow(vec![1, 1, 6]), ..rows() }, json!([]));
    let top = &lists::variants(grouped.selection(), 0, 1).rows[0];
    assert_eq!((top.cases, top.activities.concat()), (6, "abd".to_owned()));
    let overview = Overview::of(grouped.selection());
    assert_eq!(overview.duration.unwrap().median, 40.0 * MINUTE);
    assert_eq!(overview.histogram.iter().map(|bin| bin.cases).sum::<u64>(), 10);
    assert_eq!((overview.activities[0].events, overview.activities[0].cases), (10, 9));
    let values = attributes::values(grouped.selection(), "who", "", 2);
    assert_eq!(values.total, 4);
    assert_eq!(values.rows.iter().map(|found| (found.value, found.cases)).collect::<Vec<_>>(), [("Ann", 9), ("Bo", 7)]);
}

#[test]
fn parallel_branches_are_timed_from_their_causes() {
    let (bench, model) = (bench(json!([{"rule": {"endsWith": ["d"]}}])), parallel_net());
    let paths = bench.paths(&model).unwrap();
    let figures = ModelFigures::of(bench.selection(), &paths);
    assert_eq!((figures.cases, figures.deviating), (3, 1));
    let arcs: Vec<_> = figures
        .arcs
        .iter()
        .map(|arc| arc.time.map(|time| (time.count, time.median / MINUTE, arc.delay / MINUTE)))
        .collect();
    // Case 3 skips c, so c's arcs have no time there. Only the later branch delays d.
    let (a_b, a_c, b_d, c_d) = ((3, 30.0, 120.0), (2, 60.5, 121.0), (3, 10.0, 20.0), (2, 25.0, 20.0));
    assert_eq!(arcs, [None, Some(a_b), Some(a_c), Some(b_d), Some(c_d), None]);
    assert_eq!(figures.nodes[5].time.unwrap().mean, 10.0 * MINUTE);
    assert_eq!((figures.nodes[4].counts.cases, figures.nodes[4].counts.skipped), (2, 1));
    assert_eq!(ids(&bench, json!({"through": [model, {"nodes": [4]}]})), "12");
    assert_eq!(Replay::of(bench.selection(), &paths, 6).cases, 2);
}

#[test]
fn a_petri_net_has_the_times_of_the_same_causal_net() {
    let (bench, model) = (bench(json!([{"rule": {"endsWith": ["d"]}}])), parallel_petri_net());
    let Model::PetriNet(net) = &model else { unreachable!() };
    let paths = bench.paths(&model).unwrap();
    let figures = ModelFigures::of(bench.selection(), &paths);
    assert_eq!((figures.cases, figures.deviating), (3, 1));
    let waits: Vec<_> = (net.arcs.iter().zip(&figures.arcs))
        .filter_map(|(arc, own)| {
            own.time.map(|time| (arc.from, arc.to, time.count, time.median / MINUTE, own.delay / MINUTE))
        })
        .collect();
    assert_eq!(waits, [(2, 7, 3, 30.0, 120.0), (3, 8, 2, 60.5, 121.0), (4, 9, 3, 10.0, 20.0), (5, 9, 2, 25.0, 20.0)]);
    assert_eq!((figures.nodes[8].counts.cases, figures.nodes[8].counts.skipped), (2, 1));
    assert_eq!(ids(&bench, json!({"through": [model, {"nodes": [8]}]})), "12");
    let replay = Replay::of(bench.selection(), &paths, 100);
    assert!(replay.stays.contains(&(7, [280.0 * MINUTE, 290.0 * MINUTE], [80.0 * MINUTE, 90.0 * MINUTE])));
}

#[test]
fn a_model_of_any_kind_is_recounted_on_other_cases() {
    let bench = bench(json!([{"rule": {"variants": [["a", "b", "d"], ["x"]]}}]));
    let recounted = |model: Model| json!(bind(&model, &bench.variants(false)).recounted());
    let counts =
        |parts: &Value| json!(parts.as_array().unwrap().iter().map(|part| &part["events"]).collect::<Vec<_>>());
    // The costs are 1 of 3 + 4, and 5 of 1 + 4. The log lacks c.
    for (model, nodes) in [(parallel_net(), "tasks"), (parallel_petri_net(), "transitions")] {
        let (before, after) = (json!(model), recounted(model));
        assert!((after["fitness"].as_f64().unwrap() - 3.0 / 7.0).abs() < 1e-12);
        assert_eq!(after["omitted"], json!(["x"]));
        assert_eq!(counts(&after[nodes]).as_array().unwrap().last_chunk().unwrap(), &[1, 1, 0, 1]);
        assert_eq!(after[nodes].as_array().unwrap().last_chunk::<2>().unwrap()[0]["skipped"], 2);
        assert_eq!(after[nodes][2]["label"], before[nodes][2]["label"]);
    }
    let automaton = recounted(serde_json::from_value(automaton()).unwrap());
    assert_eq!(counts(&automaton["states"]), json!([2, 2, 1, 0, 1, 1]));
    assert_eq!((&automaton["casesLeftOut"], &automaton["arcs"][1]["probability"]), (&json!(1), &json!(0.6)));
}

#[test]
fn a_timeline_has_waits_and_service_times() {
    let bench = bench(json!([]));
    let events = lists::timeline(bench.selection(), 0).unwrap().events;
    let minutes = |time: Option<f64>| time.map(|time| time / MINUTE);
    assert_eq!(
        events.iter().map(|event| minutes(event.wait)).collect::<Vec<_>>(),
        [None, Some(10.0), Some(45.0), Some(20.0)]
    );
    assert_eq!(events.iter().flat_map(|event| minutes(event.service)).collect::<Vec<_>>(), [10.0, 5.0, 10.0, 0.0]);
}

fn automaton() -> Value {
    let states =
        [None, None, Some("a"), Some("b"), Some("b"), Some("d")].map(|label| json!({"label": label, "count": 1}));
    let arcs = [(0, 2, 1.0), (2, 3, 0.6), (2, 4, 0.4), (3, 1, 0.9), (3, 5, 0.1), (4, 5, 1.0), (5, 1, 1.0)]
        .map(|(from, to, probability)| json!({"from": from, "to": to, "probability": probability, "count": 1}));
    json!({"kind": "automaton", "version": 1, "states": states, "arcs": arcs, "bitsPerTrace": 0, "casesLeftOut": 0})
}

#[test]
fn an_automaton_times_the_likeliest_path() {
    let model = automaton();
    let bench = bench(json!([{"rule": {"hide": ["c"]}}]));
    let figures =
        ModelFigures::of(bench.selection(), &bench.paths(&serde_json::from_value(model.clone()).unwrap()).unwrap());
    assert_eq!(figures.arcs.iter().map(|arc| arc.counts.cases).collect::<Vec<_>>(), [4, 0, 3, 0, 0, 3, 3]);
    assert_eq!((figures.deviating, figures.arcs[2].time.unwrap().median), (2, 30.0 * MINUTE));
    assert_eq!(ids(&bench, json!({"through": [model, {"nodes": [4]}]})), "123");
}

#[test]
fn comparison_puts_the_surest_difference_first() {
    let bench = bench(json!([{"rule": {"contains": ["c"]}}]));
    let comparison = compare([bench.selection(), &bench.rest(Vec::new()).unwrap()], None, None).unwrap();
    let first = &comparison.differences[0];
    assert_eq!((&first.feature, first.figures), (&Feature::Activity("c".into()), [1.0, 0.0]));
    assert!((first.z - 5f64.sqrt()).abs() < 1e-12);
    let cost = comparison.differences.iter().find(|d| d.feature == Feature::Median("cost".into()));
    assert_eq!(cost.unwrap().figures, [200.0, 550.0]);
}

#[test]
fn the_dotted_chart_has_a_row_for_each_case() {
    let bench = bench(json!([{"rule": {"variants": [["x"], ["a", "a", "c"]]}}]));
    let chart = dotted(bench.selection(), Grid { width: 5, height: 2, relative: false }).unwrap();
    assert_eq!((chart.activities, chart.cells), (vec!["a", "c", "x"], vec![1, 0, 2, 0, 0, 0, 0, 0, 0, 3]));
}

#[test]
fn no_case_and_no_time_are_not_errors() {
    let empty = bench(json!([{"rule": {"contains": []}}]));
    let untimed = bench_of(Rows { starts: Times::default(), ends: Times::default(), ..rows() }, json!([]));
    for bench in [empty, untimed] {
        let selection = bench.selection();
        assert!(Overview::of(selection).duration.is_none());
        assert!(dotted(selection, Grid { width: 5, height: 2, relative: true }).is_none());
        assert!(compare([selection, &bench.rest(Vec::new()).unwrap()], None, None).unwrap().differences.is_empty());
        assert!(ModelFigures::of(selection, &bench.paths(&parallel_net()).unwrap()).arcs[1].time.is_none());
    }
}

#[test]
fn log_files_hold_the_selection_however_they_are_cut() {
    let bench = bench(json!([{"rule": {"hide": ["a", "b", "c"]}}, {"rule": {"duration": {"under": 1}}}]));
    for format in [LogFormat::Csv, LogFormat::Xes] {
        let [short, whole] = [1, usize::MAX].map(|bytes| Vec::from_iter(log_parts(bench.selection(), format, bytes)));
        assert!(short.len() > 2);
        assert_eq!([short.concat()], whole[..]);
    }
    let csv: String = log_parts(bench.selection(), LogFormat::Csv, 1).collect();
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(
        lines[0],
        "\u{feff}case:concept:name,concept:name,start_timestamp,time:timestamp,who,cost,traceflock:event"
    );
    assert_eq!(lines[3..], ["5,x,1970-01-01T11:40:00+00:00,1970-01-01T11:40:00+00:00,'=Di,700,1"]);
}
