//! The deviating cases of a conformance check, as a table.

use super::csv;
use crate::analysis::Selection;
use crate::conform::audit::Evidence;

/// A row for each of `cases` that deviates, in the log's order.
pub fn deviations_csv(evidence: &Evidence, cases: &Selection) -> String {
    let header = ["case", "count", "deviations", "fitness", "skipped", "unexpected", "alignment"];
    let mut table = csv::table([header]);
    let mut known: Vec<Option<[String; 5]>> = vec![None; evidence.log.len()];
    for (case, variant) in evidence.variants_of(cases).filter(|&(_, variant)| evidence.alignments.costs[variant] > 0) {
        let own = [cases.log.case_id(case).to_owned(), cases.log.weight(case).to_string()];
        csv::push_row(&mut table, own.iter().chain(&*known[variant].get_or_insert_with(|| cells(evidence, variant))));
    }
    table
}

fn cells(evidence: &Evidence, variant: usize) -> [String; 5] {
    let named = || evidence.moves(variant).filter_map(|step| Some((step.kind, step.activity?)));
    let all = |wanted| named().filter(|&(kind, _)| kind == wanted).map(|(_, name)| name).collect::<Vec<_>>();
    let word = |(kind, name): (&str, &str)| if kind == "matched" { name.into() } else { format!("[{kind}: {name}]") };
    [
        evidence.alignments.costs[variant].to_string(),
        format!("{:.4}", evidence.fitness(variant)),
        all("skipped").join(" | "),
        all("unexpected").join(" | "),
        named().map(word).collect::<Vec<String>>().join(" → "),
    ]
}
