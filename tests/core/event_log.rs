use traceflock::log::{Activity, Attribute, Codes, EventLog, Findings, Pairing, Rows, Times, Variants};

const MINUTE: i64 = 60_000_000;
const YEAR: i64 = 365 * 24 * 60;

/// A table of case, activity, minute and lifecycle transition.
fn rows(table: &[(&str, &str, i64, &str)]) -> Rows {
    Rows {
        count: table.len(),
        cases: Attribute::from_texts("case", table.iter().map(|row| Some(row.0))),
        activities: Attribute::from_texts("activity", table.iter().map(|row| Some(row.1))),
        ends: Times { micros: table.iter().map(|row| (row.2 * MINUTE) as f64).collect(), ..Times::default() },
        transitions: Some(Attribute::from_texts("step", table.iter().map(|row| Some(row.3)))),
        ..Rows::default()
    }
}

fn timeline(log: &EventLog, case: usize) -> Vec<(&str, i64, i64)> {
    let name = |event| log.activities()[log.activity(event)].as_str();
    log.case_events(case).map(|e| (name(e), log.start(e).unwrap() / MINUTE, log.end(e).unwrap() / MINUTE)).collect()
}

#[test]
fn tables_are_ordered_by_time_and_then_by_row() {
    let table = [("1", "z", 9, ""), ("2", "a", 5, ""), ("1", "c", 1, ""), ("1", "b", 1, "")];
    let (log, _) = rows(&table).into_log([]);
    assert_eq!(timeline(&log, 0), [("c", 1, 1), ("b", 1, 1), ("z", 9, 9)]);
    assert_eq!(log.variants().get(log.case_variant(0)).trace, log.trace(0));
    assert_eq!(log.variants().get(log.case_variant(1)).trace, [Activity::new(0)]);
    assert_eq!(Findings::of(&log).ties, 1);
    assert!(!log.has_durations());
}

#[test]
fn listed_cases_keep_their_order_and_weight() {
    let table = rows(&[("1", "b", 9, ""), ("1", "a", 5, "")]);
    let (log, _) = Rows { listed: Codes::Narrow(vec![1]), weights: Codes::Narrow(vec![7]), ..table }.into_log([]);
    assert_eq!(timeline(&log, 0), [("b", 9, 9), ("a", 5, 5)]);
    assert_eq!((log.variants().cases(), Findings::of(&log).backwards), (7, 1));
}

#[test]
fn every_row_is_an_event_or_counted_as_part_of_one() {
    let table = [
        ("1", "a", 0, "schedule"),
        ("1", "a", 1, "START"),
        ("1", "b", 2, "start"),
        ("1", "a", 3, "suspend"),
        ("1", "a", 4, "COMPLETE"),
        ("1", "c", 5, "In Progress"),
        ("2", "b", 1, "complete"),
        ("2", "a", 7, "complete"),
        ("2", "a", 7, "start"),
    ];
    let (log, pairing) = rows(&table).into_log([]);
    assert_eq!(timeline(&log, 0), [("a", 1, 4), ("b", 2, 2), ("c", 5, 5)]);
    assert_eq!(timeline(&log, 1), [("b", 1, 1), ("a", 7, 7)]);
    let unknown_values = vec!["In Progress".to_owned()];
    assert_eq!(
        pairing,
        Pairing { paired: 2, joined: 2, abandoned: 0, unfinished: 1, unstarted: 1, unknown: 1, unknown_values }
    );
}

#[test]
fn overlapping_instances_pair_in_order_unless_they_are_named() {
    let table = rows(&[("1", "a", 1, "start"), ("1", "a", 2, "start"), ("1", "a", 3, "end"), ("1", "a", 4, "end")]);
    assert_eq!(timeline(&table.clone().into_log([]).0, 0), [("a", 1, 3), ("a", 2, 4)]);
    let named = Rows { instances: Codes::Narrow(vec![1, 2, 2, 1]), ..table };
    assert_eq!(timeline(&named.into_log([]).0, 0), [("a", 1, 4), ("a", 2, 3)]);
}

#[test]
fn attributes_follow_their_events_and_constant_ones_belong_to_the_case() {
    let table = rows(&[("1", "b", 5, ""), ("2", "a", 1, ""), ("1", "a", 1, "start"), ("1", "a", 2, "complete")]);
    let (log, _) = table.into_log([
        Attribute::from_texts("who", [Some("Ann"), None, Some("Bo"), None]),
        Attribute::from_texts("case:ward", [Some("x"), Some("y"), Some("x"), Some("x")]),
    ]);
    let (who, ward) = (&log.event_attributes()[0], &log.case_attributes()[0]);
    assert_eq!([who.get(0), who.get(1), who.get(2)], [Some("Bo"), Some("Ann"), None]);
    assert_eq!((ward.name.as_str(), ward.get(0), ward.get(1)), ("ward", Some("x"), Some("y")));
}

#[test]
fn placeholders_are_told_from_logs_that_begin_in_1970() {
    let (log, _) = rows(&[("1", "a", 0, ""), ("1", "b", 50 * YEAR, ""), ("1", "b", 50 * YEAR, "")]).into_log([]);
    let findings = Findings::of(&log);
    assert_eq!((findings.placeholders, findings.duplicates), (1, 1));
    assert_eq!(findings.period.unwrap().0, (50 * YEAR * 60_000) as f64);
    let (simulated, _) = rows(&[("1", "a", 0, ""), ("1", "b", 9000, "")]).into_log([]);
    assert_eq!(Findings::of(&simulated).placeholders, 0);
}

#[test]
fn a_third_of_billions_of_cases_is_held_out() {
    let log = Variants::from_names([(["a"], 3_999_999_000), (["b"], 1000)]);
    let (mined, held) = log.hold_out(1);
    assert_eq!((mined.cases(), held.cases()), (2_666_666_667, 1_333_333_333));
    assert!((280..390).contains(&held.get(1).count));
}
