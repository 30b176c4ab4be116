//! Which options go with which miner.

use serde_json::{Value, json};
use traceflock::log::Variants;
use traceflock::mine::{MineOptions, mine};

fn options(given: Value) -> MineOptions {
    serde_json::from_value(given).unwrap()
}

#[test]
fn an_option_that_does_not_apply_is_refused_by_name_or_else_dropped() {
    let log = Variants::from_names([(["a", "b"], 1)]);
    for (miner, option, value) in [
        (json!({}), "code", json!("bayes")),
        (json!({}), "oneState", json!(["a"])),
        (json!({}), "mutation", json!("guided")),
        (json!({"preset": "paper"}), "fitnessWeight", json!(0.6)),
        (json!({"miner": "genetic"}), "without", json!(["copies"])),
        (json!({"miner": "genetic"}), "keepApart", json!([{"activity": "b", "after": "a"}])),
        (json!({"miner": "heuristics"}), "preset", json!("paper")),
        (json!({"objective": "description"}), "fitnessWeight", json!(0.9)),
        (json!({"miner": "skeletal"}), "objective", json!("score")),
        (json!({"preset": "paper"}), "noCopies", json!(true)),
        (json!({"miner": "skeletal"}), "fitnessWeight", json!(0.9)),
        (json!({"miner": "skeletal", "preset": "paper"}), "parts", json!(1)),
    ] {
        let mut given = miner.clone();
        given[option] = value;
        let message = mine(&log, &options(given.clone())).unwrap_err().to_string();
        assert!(message.starts_with(&format!("`{option}` needs")), "{message}");
        assert_eq!(options(given).applicable_to(&log), options(miner));
    }
}

#[test]
fn settings_lose_only_the_rules_about_activities_that_the_log_lacks() {
    let log = Variants::from_names([(["a", "b"], 1)]);
    let rules = json!({"miner": "skeletal", "oneState": ["a", "x"], "keepApart": [{"activity": "b", "after": "x"}]});
    assert_eq!(options(rules).applicable_to(&log), options(json!({"miner": "skeletal", "oneState": ["a"]})));
}
