//! The working calendar, and the clock that runs only in its hours.
//!
//! The working time before any moment has a closed form in the time on the wall, so a duration is a difference of two
//! such figures, whatever its length. Each change of the zone's offset adds a constant, which keeps it real time: a
//! night shift in which the clocks go back is an hour longer.

use crate::json::{BadField, require};
use crate::log::{DAY, Time, Zone};
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

const MINUTE: Time = 60_000_000;

/// When work is done, by the clocks of the log's zone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Calendar {
    /// From 1 for Monday to 7 for Sunday.
    pub days: Vec<u32>,
    /// When work begins and ends, such as `09:00` and `17:00`. An end that is not later is on the next day.
    pub hours: (String, String),
    /// Days on which no work begins, such as `2024-12-25`.
    #[serde(default)]
    pub holidays: Vec<String>,
}

/// The number of a day's week, and the day's place in it from 0 for Monday. Day 0 is 1 January 1970.
pub(super) fn week_of(day: i64) -> (i64, usize) {
    ((day + 3).div_euclid(7), (day + 3).rem_euclid(7) as usize)
}

fn time_of_day(text: &str) -> Option<Time> {
    let (hours, minutes) = text.split_once(':').filter(|(_, minutes)| minutes.len() == 2)?;
    let (hours, minutes) = (hours.parse::<u32>().ok()?, minutes.parse::<u32>().ok()?);
    Some((Time::from(hours.min(25)) * 60 + Time::from(minutes)) * MINUTE).filter(|&time| minutes < 60 && time <= DAY)
}

/// A calendar in a zone.
#[derive(Debug)]
pub struct WorkingClock {
    opens: Time,
    /// Of a working day.
    length: Time,
    /// The working days of a week before each weekday, and in all.
    days_before: [i64; 8],
    /// Those that would be working days. Sorted.
    holidays: Vec<i64>,
    /// When the zone's offset changes.
    changes: Vec<Time>,
    /// The offset before the first change and after each, with what to add to the working time on the wall then.
    offsets: Vec<(Time, Time)>,
}

impl WorkingClock {
    /// Fails with the field of `calendar` that is wrong.
    pub fn new(calendar: &Calendar, zone: &Zone) -> Result<Self, BadField> {
        let Calendar { days, hours, holidays } = calendar;
        let are_days = !days.is_empty() && days.iter().all(|day| (1..=7).contains(day));
        require(are_days, "calendar.days", "expected one or more days, from 1 for Monday to 7 for Sunday")?;
        let hours = time_of_day(&hours.0).zip(time_of_day(&hours.1)).filter(|&(opens, _)| opens < DAY);
        require(hours.is_some(), "calendar.hours", "expected two times of day, such as 09:00 and 17:00")?;
        let (opens, closes) = hours.unwrap_or_default();
        let mut clock = Self {
            opens,
            length: if closes > opens { closes - opens } else { closes + DAY - opens },
            days_before: [0; 8],
            holidays: Vec::new(),
            changes: Vec::new(),
            offsets: vec![(zone.offset_at(Time::MIN), 0)],
        };
        for day in 1..=7 {
            clock.days_before[day] = clock.days_before[day - 1] + i64::from(days.contains(&(day as u32)));
        }
        for text in holidays {
            let day = text.parse::<NaiveDate>().ok().filter(|_| text.len() == 10);
            require(
                day.is_some(),
                "calendar.holidays",
                &format!("found \"{text}\", expected a day such as 2024-12-25"),
            )?;
            let day = day.unwrap_or_default().to_epoch_days().into();
            if let (Err(at), true) = (clock.holidays.binary_search(&day), clock.is_worked(week_of(day).1)) {
                clock.holidays.insert(at, day);
            }
        }
        for &(moment, offset) in &zone.changes {
            let (moment, offset) = ((moment * 1000.0) as Time, (offset * 1000.0) as Time);
            let correction = clock.worked(moment) - clock.on_the_wall(moment + offset);
            clock.changes.push(moment);
            clock.offsets.push((offset, correction));
        }
        Ok(clock)
    }

    fn is_worked(&self, weekday: usize) -> bool {
        self.days_before[weekday + 1] > self.days_before[weekday]
    }

    /// The working time before `time`, counted from some fixed moment.
    #[inline(never)]
    pub fn worked(&self, time: Time) -> Time {
        let (offset, correction) = self.offsets[self.changes.partition_point(|&change| change <= time)];
        self.on_the_wall(time + offset) + correction
    }

    #[inline]
    fn on_the_wall(&self, time: Time) -> Time {
        let day = (time - self.opens).div_euclid(DAY);
        let (week, weekday) = week_of(day);
        let holidays = self.holidays.partition_point(|&holiday| holiday < day);
        let is_open = self.is_worked(weekday) & (self.holidays.get(holidays) != Some(&day));
        let whole_days = week * self.days_before[7] + self.days_before[weekday] - holidays as i64;
        whole_days * self.length + Time::from(is_open) * self.length.min(time - self.opens - day * DAY)
    }
}
