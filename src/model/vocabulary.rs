//! Matches a model's labels with a log's activities. Whatever sets the two side by side does it here.

use crate::log::Activity;

/// A log's sorted activities, followed by the sorted labels that only a model has.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    names: Vec<String>,
    /// How many of the names are the log's.
    logged: usize,
}

impl Vocabulary {
    /// Adds a model's `labels` to a log's sorted `activities`.
    pub fn new<'a>(activities: &[String], labels: impl IntoIterator<Item = &'a String>) -> Self {
        let mut own: Vec<_> = labels.into_iter().filter(|label| find(activities, label).is_none()).cloned().collect();
        own.sort_unstable();
        own.dedup();
        Self { names: [activities, &own].concat(), logged: activities.len() }
    }

    /// The activity that one of the model's labels stands for.
    pub fn activity(&self, label: &str) -> Activity {
        let (logged, own) = self.names.split_at(self.logged);
        let among_own = || logged.len() + own.partition_point(|other| other.as_str() < label);
        Activity::new(find(logged, label).unwrap_or_else(among_own))
    }

    /// Whether the log has this activity.
    pub fn is_logged(&self, activity: Activity) -> bool {
        activity.index() < self.logged
    }

    /// Each activity's name.
    pub fn names(&self) -> &[String] {
        &self.names
    }
}

/// ProM's `Pay+complete` stands for the log's `Pay`, and so does `Pay` with spaces around it.
fn find(activities: &[String], label: &str) -> Option<usize> {
    let exactly = |name: &str| activities.binary_search_by(|known| known.as_str().cmp(name)).ok();
    let bare = label.rsplit_once('+').filter(|(_, stage)| stage.trim().eq_ignore_ascii_case("complete"));
    exactly(label).or_else(|| exactly(label.trim())).or_else(|| exactly(bare?.0.trim()))
}
