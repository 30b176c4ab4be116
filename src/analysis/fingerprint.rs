//! A hash by which a project recognises its log.

use crate::log::EventLog;
use sha2::{Digest, Sha256};

/// The SHA-256 of the cases, activities and times as they were read, in hexadecimal. Attributes do not count.
/// Projects store it: what is hashed must never change.
pub fn fingerprint(log: &EventLog) -> String {
    fn add_texts<'a>(hash: &mut Sha256, texts: impl ExactSizeIterator<Item = &'a str>) {
        hash.update((texts.len() as u64).to_le_bytes());
        for text in texts {
            hash.update((text.len() as u32).to_le_bytes());
            hash.update(text);
        }
    }
    let mut hash = Sha256::new();
    add_texts(&mut hash, log.activities().iter().map(String::as_str));
    add_texts(&mut hash, (0..log.cases()).map(|case| log.case_id(case)));
    for case in 0..log.cases() {
        hash.update(log.weight(case).to_le_bytes());
        hash.update((log.case_events(case).len() as u32).to_le_bytes());
        for event in log.case_events(case) {
            hash.update(u32::from(log.activity(event)).to_le_bytes());
            [log.start(event), log.end(event)]
                .iter()
                .for_each(|time| hash.update(time.unwrap_or(i64::MIN).to_le_bytes()));
        }
    }
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
