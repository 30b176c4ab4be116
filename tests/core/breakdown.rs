//! Measures, dimensions, trimming and people.

use crate::analysis::{MINUTE, bench, bench_of, ids, parallel_net, rows};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::rc::Rc;
use traceflock::analysis::Workbench;
use traceflock::analysis::breakdown::{BreakdownQuery, Period, flow};
use traceflock::analysis::histogram::number_bins;
use traceflock::analysis::map::map;
use traceflock::analysis::overview::Size;
use traceflock::analysis::people::people_map;
use traceflock::log::{Attribute, Codes, Rows, Times};
use traceflock::random::{Draw, Random, seeded};

pub fn from<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

pub fn set_up(bench: &mut Workbench, given: Value) {
    bench.adjust(|setup| *setup = from(given)).unwrap();
}

/// An activity, its first and last minute, and who did it.
pub type Event = (&'static str, u32, u32, Option<&'static str>);

#[derive(Clone, Default)]
pub struct Case {
    pub id: String,
    pub weight: u32,
    pub events: Vec<Event>,
    /// The same in every case. Only the first event carries them.
    pub attributes: Vec<(&'static str, String)>,
}

pub fn bench_with(cases: &[Case]) -> Workbench {
    let events = || cases.iter().flat_map(|case| case.events.iter().enumerate().map(move |(at, e)| (case, at, e)));
    let times = |minute: fn(&Event) -> u32| Times {
        micros: events().map(|(.., event)| f64::from(minute(event)) * 6e7).collect(),
        ..Times::default()
    };
    let rows = Rows {
        count: events().count(),
        cases: Attribute::from_texts("case", events().map(|(case, ..)| Some(case.id.as_str()))),
        listed: Codes::Narrow(vec![1; cases.len()]),
        weights: Codes::Wide(cases.iter().map(|case| case.weight).collect()),
        activities: Attribute::from_texts("activity", events().map(|(.., event)| Some(event.0))),
        starts: times(|event| event.1),
        ends: times(|event| event.2),
        ..Rows::default()
    };
    let own = cases[0].attributes.iter().enumerate().map(|(index, (name, _))| {
        Attribute::from_texts(name, events().map(|(case, at, _)| (at == 0).then_some(&*case.attributes[index].1)))
    });
    let people = Attribute::from_texts("User", events().map(|(.., event)| event.3));
    Workbench::new(Rc::new(rows.into_log(own.chain([people])).0))
}

fn random_cases(random: &mut Random) -> Vec<Case> {
    let case = |id: usize| {
        let mut now = random.below(200_000) as u32;
        let length = 1 + random.below(8);
        let event = |_| {
            now += random.below(3000) as u32;
            let who = [Some("Ann"), Some("Bo"), Some("Cy"), None][random.below(4)];
            (["a", "b", "c", "d"][random.below(4)], now, now + random.below(2000) as u32, who)
        };
        let events = (0..length).map(event).collect();
        let attributes =
            vec![("ward", format!("W{}", random.below(3))), ("cost", format!("{}", random.below(90) as i32 - 20))];
        Case { id: id.to_string(), weight: 1 + random.below(3) as u32, events, attributes }
    };
    (0..40).map(case).collect()
}

fn answer(bench: &Workbench, query: &Value) -> Value {
    json!(bench.breakdown(from(query.clone())).unwrap().rows(bench.selection(), 0, usize::MAX))
}

/// Each row's keys with some of its figures.
fn figures(bench: &Workbench, query: Value, fields: &[&str]) -> Value {
    let row = |row: &Value| fields.iter().map(|&field| row[field].clone()).collect::<Value>();
    answer(bench, &query)["rows"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn each_measure_has_its_value_and_sorts_the_cases() {
    let mut bench = bench(json!([]));
    set_up(&mut bench, json!({"resource": "who"}));
    let between = |from, to| json!({"between": {"first": "a", "then": "c", "from": from, "to": to}});
    let none = f64::NAN;
    for (measure, unit, expected) in [
        (json!("duration"), MINUTE, [100.0, 130.0, 40.0, 110.0, 0.0]),
        (json!("waiting"), MINUTE, [75.0, 81.0, 40.0, 110.0, 0.0]),
        (json!("service"), MINUTE, [25.0, 49.0, 0.0, 0.0, 0.0]),
        (between("first", "first"), MINUTE, [60.0, 61.0, none, 110.0, none]),
        (between("last", "last"), MINUTE, [60.0, 61.0, none, 10.0, none]),
        (json!({"between": {"first": "a", "then": "a"}}), MINUTE, [none, none, none, 100.0, none]),
        (json!("events"), 1.0, [4.0, 4.0, 3.0, 3.0, 1.0]),
        (json!({"count": "a"}), 1.0, [1.0, 1.0, 1.0, 2.0, 0.0]),
        (json!("rework"), 1.0, [0.0, 0.0, 0.0, 1.0, 0.0]),
        (json!("reworkTime"), MINUTE, [0.0, 0.0, 0.0, 100.0, 0.0]),
        (json!("handovers"), 1.0, [2.0, 2.0, 2.0, 1.0, 0.0]),
        (json!({"attribute": "cost"}), 1.0, [10.0, 200.0, 400.0, 500.0, 700.0]),
        (json!({"passes": [{"rule": {"deviates": parallel_net()}, "invert": true}]}), 1.0, [1.0, 1.0, 0.0, 0.0, 0.0]),
    ] {
        let values = |order| {
            let rows = bench.cases(from(json!({"measure": measure, "order": order})), 0, 9).unwrap().rows;
            rows.iter().map(|row| row.value).collect::<Vec<_>>()
        };
        assert_eq!(values("file"), expected.map(|value| (!value.is_nan()).then_some(value * unit)), "{measure}");
        assert!(values("measure").is_sorted_by(|a, b| a >= b), "{measure}");
    }
}

#[test]
fn a_group_of_events_has_its_own_part_of_a_sum_and_the_whole_of_any_other_measure() {
    let mut bench = bench(json!([]));
    set_up(&mut bench, json!({"resource": "who"}));
    let by_person =
        |measure| figures(&bench, json!({"by": "resource", "measure": measure}), &["key", "cases", "total"]);
    assert_eq!(by_person("events"), json!([["Ann", 4, 8.0], ["Bo", 2, 3.0], ["Cy", 2, 3.0], ["=Di", 1, 1.0]]));
    assert_eq!(by_person("duration")[1], json!(["Bo", 2, 140.0 * MINUTE]));
    let handovers = json!({"by": "handedBy", "across": "resource", "measure": "waiting", "order": "total"});
    let expected = [("Ann", "Cy", 71.0), ("Ann", "Bo", 40.0), ("Bo", "Ann", 30.0), ("Cy", "Ann", 10.0)];
    let expected = expected.map(|(from, to, wait)| json!([from, to, wait * MINUTE]));
    assert_eq!(figures(&bench, handovers, &["key", "across", "total"]), json!(expected));
    let paths = people_map(bench.selection()).unwrap().paths;
    let path = paths.iter().find(|path| (path.from.as_deref(), path.to.as_deref()) == (Some("Ann"), Some("Cy")));
    assert_eq!((path.unwrap().count, path.unwrap().wait.unwrap().total), (2, 71.0 * MINUTE));
}

#[test]
fn running_cases_are_kept_apart_and_stay_open() {
    let mut bench = bench(json!([{"rule": {"hide": ["d"]}}]));
    set_up(&mut bench, json!({"ends": ["d"]}));
    let query =
        json!({"by": {"start": "day"}, "measure": {"between": {"first": "a", "then": "c"}}, "target": 60.0 * MINUTE});
    let fields = ["key", "cases", "unmeasured", "running", "over", "share"];
    assert_eq!(figures(&bench, query, &fields), json!([["1970-01-01", 2, 1, 2, 1, 0.5]]));
    let by_end = figures(&bench, json!({"by": {"end": "week"}}), &["key", "cases", "running"]);
    assert_eq!(by_end, json!([["1970-W01", 3, 0], [null, 0, 2]]));
    let expected = json!([{"key": "1970-Q1", "arrivals": 5, "completions": 3, "open": 2}]);
    assert_eq!(json!(flow(bench.selection(), Period::Quarter)), expected);
}

#[test]
fn a_row_counts_what_its_filters_keep_and_a_weight_is_a_repeat() {
    let dimensions = [
        json!("activity"),
        json!("resource"),
        json!("handedBy"),
        json!("variant"),
        json!({"attribute": "ward"}),
        json!({"attribute": "cost"}),
        json!({"ranges": {"attribute": "cost", "bounds": [30, 0]}}),
        json!({"start": "month"}),
        json!({"start": "hour"}),
        json!({"end": "weekday"}),
    ];
    let between = json!({"between": {"first": "a", "then": "b"}});
    let measures = [json!("duration"), json!("waiting"), json!("rework"), between, json!({"attribute": "cost"})];
    let stacks =
        [json!([]), json!([{"rule": {"hide": ["c"]}}]), json!([{"rule": {"trim": {"first": "a", "then": "b"}}}])];
    let random = &mut seeded(2, 0);
    for _ in 0..300 {
        let cases = random_cases(random);
        let copies = |case: &Case| {
            let copy = |nth| Case { id: format!("{}.{nth}", case.id), weight: 1, ..case.clone() };
            (0..case.weight).map(copy).collect::<Vec<_>>()
        };
        let mut benches = [bench_with(&cases), bench_with(&cases.iter().flat_map(copies).collect::<Vec<_>>())];
        let (stack, ends) = (random.pick(&stacks).unwrap(), &["d"][..random.below(2)]);
        let (by, across) = (random.pick(&dimensions), random.pick(&dimensions).filter(|_| random.chance(0.5)));
        let query = json!({"by": by, "across": across, "measure": random.pick(&measures), "target": 1});
        benches.iter_mut().for_each(|bench| bench.set_up(from(json!({"ends": ends})), from(stack.clone())).unwrap());
        let (found, bench) = (answer(&benches[0], &query), &benches[0]);
        assert_eq!(found, answer(&benches[1], &query), "{query}");
        for row in found["rows"].as_array().unwrap() {
            let own = from::<BreakdownQuery>(query.clone()).filters(bench.selection(), from(row["group"].clone()));
            let kept = bench.under([from(stack.clone()), own.unwrap()].concat()).unwrap();
            let counted: u64 = ["cases", "unmeasured", "running"].iter().map(|&n| row[n].as_u64().unwrap()).sum();
            assert_eq!(Size::of(&kept).cases, counted, "{stack} {query} {row}");
        }
    }
}

#[test]
fn followed_by_finds_any_pair_with_the_same_or_a_different_value() {
    let random = &mut seeded(3, 0);
    for _ in 0..200 {
        let cases = random_cases(random);
        let (then, same, directly) = (["a", "b"][random.below(2)], random.chance(0.5), random.chance(0.3));
        let limit = random.below(4000) as u32;
        let meets = |Case { events, .. }: &&Case| {
            events.iter().enumerate().filter(|(_, first)| first.0 == "a").any(|(at, first)| {
                let fits = |next: &&Event| next.0 == then && first.3.zip(next.3).is_some_and(|(a, b)| (a == b) == same);
                let next = events[at + 1..].iter().take(if directly { 1 } else { 99 }).find(fits);
                next.is_some_and(|next| next.1.saturating_sub(first.2) >= limit)
            })
        };
        let mut rule = json!({"first": "a", "then": then, "directly": directly, "wait": {"atLeast": limit * 60_000}});
        rule[if same { "same" } else { "different" }] = json!("User");
        let bench = bench_with(&cases);
        let kept = bench.under(from(json!([{"rule": {"followedBy": rule}}]))).unwrap();
        let expected: Vec<_> = cases.iter().filter(meets).map(|case| case.id.as_str()).collect();
        assert_eq!(kept.cases().map(|case| bench.log().case_id(case)).collect::<Vec<_>>(), expected, "{rule}");
    }
}

#[test]
fn a_trimmed_log_is_the_log_of_its_stretches() {
    let random = &mut seeded(4, 0);
    for _ in 0..50 {
        let (cases, [from_last, to_last]) = (random_cases(random), [0; 2].map(|_| random.chance(0.5)));
        let stretch = |case: &Case| {
            let events: Vec<Event> = case.events.iter().copied().filter(|event| event.0 != "c").collect();
            let pairs = (0..events.len()).flat_map(|to| (0..to).map(move |from| (from as i32, to as i32)));
            let pairs = pairs.filter(|&(from, to)| (events[from as usize].0, events[to as usize].0) == ("a", "b"));
            let sign = |is_last| if is_last { -1 } else { 1 };
            let (from, to) = pairs.min_by_key(|&(from, to)| (sign(from_last) * from, sign(to_last) * to))?;
            Some(Case { events: events[from as usize..=to as usize].to_vec(), ..case.clone() })
        };
        let expected = bench_with(&cases.iter().filter_map(stretch).collect::<Vec<_>>());
        let which = |is_last| if is_last { "last" } else { "first" };
        let trim =
            json!({"rule": {"trim": {"first": "a", "then": "b", "from": which(from_last), "to": which(to_last)}}});
        let hide = json!({"rule": {"hide": ["c"]}});
        for stack in [json!([hide, trim]), json!([trim, hide, trim])] {
            let mut bench = bench_with(&cases);
            bench.set_filters(from(stack)).unwrap();
            assert_eq!(json!(map(bench.selection())), json!(map(expected.selection())));
        }
        // What only a case's first event says of it outlasts that event.
        let mut bench = bench_with(&cases);
        bench.set_filters(from(json!([trim]))).unwrap();
        let wards = |bench| {
            let mut wards: Vec<(String, u32)> =
                from(figures(bench, json!({"by": {"attribute": "ward"}}), &["key", "cases"]));
            wards.sort();
            wards
        };
        assert_eq!(wards(&bench), wards(&expected));
    }
}

#[test]
fn numbers_fall_into_round_ranges() {
    let bounds = |numbers: &[f64]| {
        let bins = number_bins(&numbers.iter().map(|&number| (number, 1)).collect::<Vec<_>>(), 5);
        assert_eq!(bins.iter().map(|bin| bin.cases).sum::<u64>(), numbers.len() as u64);
        bins.iter().map(|bin| bin.from).collect::<Vec<_>>()
    };
    assert_eq!(bounds(&[21.0, 35.0, 47.0, 58.0]), [20.0, 30.0, 40.0, 50.0]);
    assert_eq!(bounds(&[0.11, 0.25, 0.33, 0.48]), [0.1, 0.2, 0.3, 0.4]);
    assert_eq!(bounds(&[-15.0, -5.0, 5.0, 15.0]), [-20.0, -10.0, 0.0, 10.0]);
    assert_eq!(bounds(&[0.0, 1.0, 2.0]), [0.0, 1.0, 2.0]);
    assert_eq!(bounds(&[-1e300, 1e300])[0], -1e300);
}

#[test]
fn what_a_log_lacks_is_said_and_no_case_is_no_error() {
    let untimed = bench_of(Rows { starts: Times::default(), ends: Times::default(), ..rows() }, json!([]));
    let instant = bench_of(Rows { starts: Times::default(), ..rows() }, json!([]));
    for (bench, query, reason) in [
        (&untimed, json!({"by": "activity"}), "This log has no times."),
        (&untimed, json!({"by": {"start": "day"}, "measure": "events"}), "This log has no times."),
        (&instant, json!({"measure": "service"}), "This log has no service times"),
        (&instant, json!({"measure": "handovers"}), "This log has no attribute that is known to name people"),
        (&instant, json!({"by": "resource"}), "This log has no attribute that is known to name people"),
        (&instant, json!({"by": {"attribute": "Who"}}), "This log has no activity, attribute or value \"Who\""),
        (&instant, json!({"measure": {"count": "z"}}), "This log has no activity, attribute or value \"z\""),
        (&instant, json!({"measure": {"attribute": "who"}}), "This log has no numbers in \"who\""),
        (&instant, json!({"across": "activity"}), "across: "),
    ] {
        let error = bench.breakdown(from(query)).err().unwrap().to_string();
        assert!(error.starts_with(reason), "{error}");
    }
    assert_eq!(
        figures(&untimed, json!({"by": "activity", "measure": "rework"}), &["key", "total"])[0],
        json!(["a", 1.0])
    );
    let empty = bench(json!([{"rule": {"measure": {"of": {"attribute": "gone"}, "range": {}}}}]));
    assert_eq!((ids(&empty, json!({})), &empty.outcomes()[1].unknown), (String::new(), &vec!["gone".to_owned()]));
    for by in [json!({"start": "month"}), json!({"attribute": "cost"}), json!("variant")] {
        let found = answer(&empty, &json!({"by": by, "target": 1}));
        assert_eq!(json!([found["rows"], found["all"]["cases"], found["all"]["share"]]), json!([[], 0, null]));
    }
    assert_eq!(flow(empty.selection(), Period::Day), []);
}

#[test]
fn numbers_name_people_and_the_least_busy_share_a_box() {
    let names: Vec<&str> = (0..80).map(|number: u32| &*number.to_string().leak()).collect();
    let case = |(id, &who)| Case {
        id: format!("{id}"),
        weight: 100 - id as u32,
        events: vec![("a", 0, 0, Some(who)), ("b", 1, 1, None)],
        ..Case::default()
    };
    let bench = bench_with(&names.iter().enumerate().map(case).collect::<Vec<_>>());
    let boxes = people_map(bench.selection()).unwrap().activities;
    let found: Vec<_> = boxes.iter().map(|own| (own.name.as_str(), own.events)).collect();
    assert_eq!((found.len(), &found[..3]), (52, &[("(nobody)", 4840), ("(30 more)", 1065), ("0", 100)][..]));
    assert_eq!(figures(&bench, json!({"by": {"attribute": "User"}}), &["key"])[0], json!(["0"]));
}
