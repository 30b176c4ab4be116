use crate::nets::*;
use traceflock::export::pnml::pnml;
use traceflock::model::named::NamedNet;
use traceflock::model::pnml::read_pnml;
use traceflock::model::saved::{Model, SavedPetriNet};
use traceflock::random::seeded;

fn document(body: &str) -> String {
    format!(r#"<pnml><net id="n">{body}</net></pnml>"#)
}

fn places(ids: &str) -> String {
    ids.chars().map(|id| format!(r#"<place id="{id}"/>"#)).collect()
}

fn task(id: &str, inside: &str) -> String {
    format!(r#"<transition id="{id}"><name><text>{id}</text></name>{inside}</transition>"#)
}

/// An arc between each two neighbours in `path`.
fn arcs(path: &str) -> String {
    let ids: Vec<char> = path.chars().collect();
    ids.windows(2).map(|pair| format!(r#"<arc source="{}" target="{}"/>"#, pair[0], pair[1])).collect()
}

fn assert_reads_as(body: &[&str], expected: &str) {
    assert_eq!(read_pnml(&document(&body.concat())).unwrap().over(&alphabet(26)).net, net(expected).net);
}

#[test]
fn export_then_import_gives_the_same_net_and_names() {
    let names = [" lead", "\"q\" & <b>", "tau", "two\r\nlines\t", "名前 🐦"].map(String::from);
    for seed in 0..100 {
        let net = tangled_net(&mut seeded(seed, 5), 8, names.len());
        let weights = vec![0.5; net.transitions.len()];
        for weights in [Vec::new(), weights] {
            let expected = NamedNet { weights, ..NamedNet::new(net.clone(), names.to_vec()) };
            assert_eq!(read_pnml(&pnml(&expected)).unwrap().over(&names), expected);
            let saved = serde_json::to_string(&Model::PetriNet(SavedPetriNet::new(&expected))).unwrap();
            let Model::PetriNet(saved) = serde_json::from_str(&saved).unwrap() else { panic!("not a Petri net") };
            assert_eq!(saved.to_named_net().over(&names), expected);
        }
    }
}

#[test]
fn missing_markings_are_the_source_and_the_sink() {
    assert_reads_as(&[&places("012"), &task("a", ""), r#"<transition id="x"/>"#, &arcs("0a2x1")], "a 0>2, _ 2>1");
}

#[test]
fn nested_pages_and_references_are_flattened() {
    let inner =
        [r#"<page id="p"><page id="q"><referencePlace id="r" ref="2"/>"#, &task("b", ""), &arcs("rb1")].concat();
    assert_reads_as(&[&places("012"), &task("a", ""), &arcs("0a2"), &inner, "</page></page>"], "a 0>2, b 2>1");
}

#[test]
fn a_woped_subprocess_replaces_its_transition() {
    let inner = [&places("012"), &task("a", ""), &task("b", ""), &arcs("0a2b1")].map(String::as_str).concat();
    let page = format!(r#"<page id="s"><net>{inner}</net></page>"#);
    assert_reads_as(&[&places("01"), &task("s", ""), &arcs("0s1"), &page], "a 0>2, b 2>1");
}

#[test]
fn yaspers_xor_and_two_way_arcs_are_spelled_out() {
    let choice = task("a", "<type><text>XOR</text></type>");
    let both_ways = r#"<arc source="2" target="c"><type><text>biflow</text></type></arc>"#;
    let body = [&places("012"), &choice, &task("b", ""), &task("c", ""), &arcs("0a2b1"), &arcs("a1"), both_ways];
    assert_reads_as(&body, "a 0>2, a 0>1, b 2>1, c 2>2");
}

#[test]
fn any_of_several_final_markings_ends_a_run() {
    let marking = |id| format!(r#"<marking><place idref="{id}"><text>1</text></place></marking>"#);
    let ends = format!("<finalmarkings>{}{}</finalmarkings>", marking(1), marking(2));
    let read =
        read_pnml(&document(&[places("012"), task("a", ""), task("b", ""), arcs("0a1b2"), ends].concat())).unwrap();
    assert_eq!(read.net.transitions, net("a 0>1, b 1>2, _ 1>3, _ 2>3").net.transitions);
    assert_eq!(read.net.final_marking, crate::nets::tokens(&[3]));
}

#[test]
fn proms_lifecycle_suffix_matches_the_bare_activity_unless_the_log_has_it() {
    let model =
        NamedNet::new(net("a 0>2, b 2>3, c 3>1").net, ["x+complete", "y+complete", "x+start"].map(String::from).into());
    let bound = model.over(&["x", "y", "y+complete"].map(String::from));
    assert_eq!(bound.net.transitions.iter().map(|t| t.label.unwrap().index()).collect::<Vec<_>>(), [0, 2, 3]);
    assert_eq!(bound.activities[3], "x+start");
}

#[test]
fn a_bad_file_gets_a_message_that_names_the_cause() {
    let with = |more: &str| document(&[&places("01"), &task("a", ""), &arcs("0a1"), more].concat());
    let arc = |inside: &str| with(&format!(r#"<arc source="0" target="a">{inside}</arc>"#));
    for (text, cause) in [
        (with("")[..40].to_owned(), "cut off"),
        ("<definitions/>".to_owned(), "<definitions>"),
        ("<pnml/>".to_owned(), "0 nets"),
        (document(""), "no places"),
        (with(&places("0")), "the id \"0\""),
        (with(&arcs("a9")), "\"9\", which it does not define"),
        (with(&arcs("01")), "does not join"),
        (with(r#"<referencePlace id="r" ref="r"/><arc source="r" target="a"/>"#), "does not define"),
        (arc("<arctype><text>inhibitor</text></arctype>"), "inhibitor"),
        (arc("<inscription><text>4000000000</text></inscription>"), "from 0 to 1000"),
        (with(&(places("2") + &arcs("a2"))), "its end is unclear"),
        (with(&(places("2") + &arcs("2a"))), "its start is unclear"),
    ] {
        let message = read_pnml(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_doctype_changes_nothing() {
    let plain = document(&[places("01"), task("a", ""), arcs("0a1")].concat());
    let declared = format!(r#"<?xml version="1.0"?><!DOCTYPE pnml SYSTEM "pnml.dtd">{plain}"#);
    assert_eq!(read_pnml(&declared).unwrap(), read_pnml(&plain).unwrap());
}
