//! The map of a selection's people: the process map, with each event named after its resource.

use super::breakdown::Dimension;
use super::map::chart;
use super::mentions::Mentions;
use super::{NoAnswer, Selection, ranked};
use crate::collections::grouped::Grouped;
use crate::log::Activity;
use crate::model::saved::SavedMap;

/// So many of the busiest people get a box of their own.
const MOST_PEOPLE: usize = 50;

/// Who passes the cases of `selection` to whom. Those with few events share a box, as do the events of nobody.
pub fn people_map(selection: &Selection) -> Result<SavedMap, NoAnswer> {
    let mut mentions = Mentions::default();
    mentions.dimension(&Dimension::Resource);
    mentions.require(selection)?;
    let (log, column) = (&*selection.log, selection.resource().expect("it was required"));
    let people = &column.attribute.values;
    let codes = |case| {
        selection.events(case).map({
            let column = &column;
            move |event| column.code(case, event).unwrap_or(people.len())
        })
    };
    let mut events = vec![0.0; people.len() + 1];
    selection.cases().for_each(|case| codes(case).for_each(|code| events[code] += f64::from(log.weight(case))));
    let mut busiest = ranked((0..people.len()).filter(|&code| events[code] > 0.0), |code| events[code]);
    let others = busiest.len().saturating_sub(MOST_PEOPLE);
    busiest.truncate(MOST_PEOPLE);
    let mut names: Vec<String> = busiest.iter().map(|&code| people[code].clone()).collect();
    let mut boxes = vec![Activity::new(names.len()); people.len()];
    busiest.iter().zip(Activity::all()).for_each(|(&code, own)| boxes[code] = own);
    boxes.push(Activity::new(names.len() + 1));
    for mut name in [format!("({others} more)"), "(nobody)".into()] {
        while names.contains(&name) {
            name.push(' ');
        }
        names.push(name);
    }
    // Each case is a variant of its own.
    let (mut traces, mut counts) = (Grouped::<u32, Activity>::open(), vec![0; log.cases()]);
    selection.cases().for_each(|case| counts[case] = log.weight(case));
    for (case, &count) in counts.iter().enumerate() {
        if count > 0 {
            codes(case).for_each(|code| traces.push(boxes[code]));
        }
        traces.close();
    }
    Ok(chart(selection, &names, &counts, &|case| traces.of(case as u32), &|case| case))
}
