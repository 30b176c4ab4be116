//! The search for causes.

use crate::breakdown::{Case, bench_with, from};
use serde_json::{Value, json};
use traceflock::analysis::why::{Explanation, why};
use traceflock::random::{Draw, seeded};

const LATE: u32 = 5000;

/// Orders with eight suppliers, three optional steps and some attributes that mean nothing. `chance` is that of being
/// late, for a supplier and whether there was an inspection.
fn orders(seed: u32, count: usize, chance: impl Fn(usize, bool) -> f64) -> Vec<Case> {
    let random = &mut seeded(seed, 5);
    let case = |id| {
        let supplier = random.below(8);
        let steps = ["Order", "Amend", "Inspect", "Remind", "Pay"];
        let steps: Vec<_> =
            steps.into_iter().filter(|&step| matches!(step, "Order" | "Pay") || random.chance(0.4)).collect();
        let is_late = random.chance(chance(supplier, steps.contains(&"Inspect")));
        let (start, length) =
            (random.below(500_000) as u32, 10 + random.below(4000) as u32 + LATE * u32::from(is_late));
        let event = |(step, at): (&'static str, u32)| {
            let time = start + if step == "Pay" { length } else { at };
            (step, time, time, Some(["Ann", "Bo", "Cy", "Di", "Ed", "Flo"][random.below(6)]))
        };
        let events = steps.into_iter().zip(0..).map(event).collect();
        let attributes = vec![
            ("Supplier", format!("S{supplier}")),
            ("Plant", format!("P{}", random.below(20))),
            ("Amount", random.below(10_000).to_string()),
            ("Breached", is_late.to_string()),
            ("Minutes", length.to_string()),
        ];
        Case { id: format!("order {id}"), weight: 1, events, attributes }
    };
    (0..count).map(case).collect()
}

fn explain(cases: &[Case], query: Value) -> Explanation {
    why(bench_with(cases).selection(), &from(query)).unwrap()
}

fn lateness(cases: &[Case]) -> Explanation {
    explain(cases, json!({"target": LATE * 60_000}))
}

fn planted(supplier: usize, inspected: bool) -> f64 {
    if supplier == 3 && inspected { 0.7 } else { 0.1 }
}

fn rules(found: &Explanation) -> Vec<String> {
    let mut rules: Vec<_> = found.causes[0].filters.iter().map(|filter| json!(filter).to_string()).collect();
    rules.sort();
    rules
}

const PLANTED: [&str; 2] = [
    r#"{"invert":false,"rule":{"attribute":{"name":"Supplier","values":["S3"]}}}"#,
    r#"{"invert":false,"rule":{"contains":["Inspect"]}}"#,
];

#[test]
fn a_planted_cause_comes_first_and_what_restates_the_outcome_is_left_out() {
    for seed in 0..100 {
        let cases = orders(seed, 2000, planted);
        let found = lateness(&cases);
        assert_eq!((rules(&found), found.causes[0].chance), (PLANTED.map(String::from).to_vec(), false), "{seed}");
        assert_eq!(found.restating, ["Breached", "Minutes"]);
        let is_late = |case: &&Case| case.attributes[3].1 == "true";
        let own =
            cases.iter().filter(|case| case.attributes[0].1 == "S3" && case.events.iter().any(|e| e.0 == "Inspect"));
        let counts =
            [cases.len(), cases.iter().filter(is_late).count(), own.clone().count(), own.filter(is_late).count()];
        assert_eq!(
            [found.cases, found.matching, found.causes[0].cases, found.causes[0].matching],
            counts.map(|n| n as u32)
        );
    }
}

/// A test of significance errs now and then, so this bounds how often.
#[test]
fn logs_without_a_cause_yield_none() {
    let sizes = (0..400).zip([100, 500, 2000, 5000].into_iter().cycle());
    let causes: Vec<_> = sizes.flat_map(|(seed, count)| lateness(&orders(seed, count, |_, _| 0.15)).causes).collect();
    println!("{} findings in 400 logs", causes.len());
    assert!(causes.len() <= 2 && causes.iter().all(|cause| cause.chance), "{causes:?}");
}

#[test]
fn a_weak_cause_is_sometimes_said_to_be_maybe_chance() {
    let causes = (0..30)
        .flat_map(|seed| lateness(&orders(seed, 400, |supplier, _| if supplier == 3 { 0.4 } else { 0.12 })).causes);
    let doubts: Vec<bool> = causes.map(|cause| cause.chance).collect();
    assert!(doubts.contains(&true) && doubts.contains(&false), "{doubts:?}");
}

#[test]
fn the_order_of_the_cases_changes_nothing_and_weights_count() {
    let mut cases = orders(1, 2000, planted);
    let found = lateness(&cases);
    cases.reverse();
    assert_eq!(lateness(&cases).causes[0].z, found.causes[0].z);
    cases.iter_mut().for_each(|case| case.weight = 3);
    let grouped = lateness(&cases);
    assert_eq!((grouped.cases, grouped.matching), (6000, 3 * found.matching));
    assert_eq!(rules(&grouped), PLANTED);
}

#[test]
fn an_outcome_is_not_explained_by_its_own_terms() {
    let cases = orders(1, 2000, planted);
    let passes = json!([{"rule": {"contains": ["Amend"]}}, {"rule": {"attribute": {"name": "Supplier", "values": ["S1", "S2"]}}}]);
    let found = explain(&cases, json!({"measure": {"passes": passes}}));
    assert!(found.matching > 100 && !json!(found.causes).to_string().contains("Amend"));
    assert!(!json!(found.causes).to_string().contains("Supplier"));
    assert_eq!(explain(&cases, json!({"measure": "rework"})).matching, 0);
    assert!(why(bench_with(&cases).selection(), &from(json!({}))).is_err());
}
