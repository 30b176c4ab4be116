//! The working calendar.

use crate::analysis::{MINUTE, bench, ids};
use crate::breakdown::{from, set_up};
use chrono::{DateTime, Datelike, Days, Timelike};
use serde_json::json;
use traceflock::analysis::calendar::{Calendar, WorkingClock};
use traceflock::analysis::{lists, map::map, overview::Overview};
use traceflock::log::Zone;
use traceflock::random::{Draw, seeded};

const QUARTER: i64 = 15 * 60_000_000;

#[test]
fn working_time_is_the_quarter_hours_in_which_the_wall_clock_shows_work() {
    let random = &mut seeded(1, 0);
    for _ in 0..200 {
        // Three weeks around 1970 began, so that half of the times are negative.
        let moment = |random: &mut _| (Draw::below(random, 2000) as i64 - 1000) * QUARTER;
        let hours = |hours: usize| (hours as f64 - 11.0) * 3_600_000.0;
        let (offset, change) = (random.below(24), moment(random) as f64 / 1000.0);
        let changes = vec![(change, hours(offset + 1)), (change + hours(111), hours(offset))];
        let zone = Zone { name: String::new(), offset: hours(offset), changes };
        let (opens, closes) = (random.below(96) as u32, random.below(97) as u32);
        let spelt = |quarters: u32| format!("{:02}:{:02}", quarters / 4, quarters % 4 * 15);
        let day = |time: i64| DateTime::from_timestamp_micros(time).unwrap().date_naive().to_string();
        let calendar = Calendar {
            days: (0..4).map(|_| 1 + random.below(7) as u32).collect(),
            hours: (spelt(opens), spelt(closes)),
            holidays: (0..random.below(8)).map(|_| day(moment(random))).collect(),
        };
        let is_worked = |time: i64| {
            let wall = DateTime::from_timestamp_micros(time + zone.offset_at(time)).unwrap();
            let quarter = wall.hour() * 4 + wall.minute() / 15;
            let begins_on = |days_ago| {
                let day = wall.date_naive() - Days::new(days_ago);
                calendar.days.contains(&day.weekday().number_from_monday())
                    && !calendar.holidays.contains(&day.to_string())
            };
            match opens < closes {
                true => begins_on(0) && (opens..closes).contains(&quarter),
                false => begins_on(0) && quarter >= opens || begins_on(1) && quarter < closes,
            }
        };
        let clock = WorkingClock::new(&calendar, &zone).unwrap();
        for time in (-1100..1100).map(|quarter| quarter * QUARTER) {
            let worked = clock.worked(time + QUARTER) - clock.worked(time);
            assert_eq!(worked, i64::from(is_worked(time)) * QUARTER, "{calendar:?} {zone:?} {time}");
        }
    }
}

#[test]
fn a_calendar_holds_for_filters_lists_and_the_map_at_once() {
    let mut bench = bench(json!([{"rule": {"duration": {"over": 55.0 * MINUTE}}}]));
    assert_eq!(ids(&bench, json!({})), "124");
    // 1 January 1970 was a Thursday. Cases 1, 2 and 4 run from minutes 0 to 100, 200 to 330, and 500 to 610.
    set_up(&mut bench, json!({"calendar": {"days": [4], "hours": ["01:00", "05:00"]}}));
    assert_eq!(ids(&bench, json!({})), "2");
    assert_eq!(Overview::of(bench.selection()).duration.unwrap().total, 100.0 * MINUTE);
    bench.set_filters(Vec::new()).unwrap();
    let paths = map(bench.selection()).paths;
    let wait = paths.iter().find(|path| (path.from.as_deref(), path.to.as_deref()) == (Some("b"), Some("c")));
    assert_eq!(wait.unwrap().wait.unwrap().total, 10.0 * MINUTE);
    assert_eq!(lists::timeline(bench.selection(), 1).unwrap().events[3].service, Some(0.0));
    set_up(&mut bench, json!({}));
    assert_eq!(lists::timeline(bench.selection(), 1).unwrap().events[3].service, Some(30.0 * MINUTE));
}

#[test]
fn a_wrong_calendar_names_its_field_and_changes_nothing() {
    let mut bench = bench(json!([{"rule": {"duration": {"over": 55.0 * MINUTE}}}]));
    for (field, value) in [
        ("days", json!([])),
        ("days", json!([0, 1])),
        ("hours", json!(["9", "17:00"])),
        ("hours", json!(["09:60", "17:00"])),
        ("hours", json!(["09:00", "24:01"])),
        ("holidays", json!(["2023-02-29"])),
        ("holidays", json!(["25.12.2024"])),
    ] {
        let mut calendar = json!({"days": [1], "hours": ["09:00", "17:00"]});
        calendar[field] = value;
        let error = bench.set_up(from(json!({"calendar": calendar})), Vec::new()).unwrap_err();
        assert!(error.to_string().starts_with(&format!("calendar.{field}: ")), "{error}");
        assert_eq!(ids(&bench, json!({})), "124");
    }
}
