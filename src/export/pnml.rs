//! PNML, with ProM's conventions for silent transitions, final markings and stochastic weights.

use super::xml::Escaped;
use crate::model::named::NamedNet;
use crate::model::petri::{PetriNet, weighted};
use std::fmt::{self, Display, Formatter};

/// Writes a net. One with weights becomes a stochastic Petri net.
pub fn pnml(NamedNet { net, activities, places, weights, .. }: &NamedNet) -> String {
    Document { net, activities, places, weights }.to_string()
}

struct Document<'a> {
    net: &'a PetriNet,
    activities: &'a [String],
    places: &'a [String],
    weights: &'a [f64],
}

impl Display for Document<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, "<pnml>")?;
        writeln!(out, r#"  <net id="net" type="http://www.pnml.org/version-2009/grammar/pnmlcoremodel">"#)?;
        writeln!(out, r#"    <page id="page">"#)?;
        self.places(out)?;
        self.transitions(out)?;
        self.arcs(out)?;
        writeln!(out, "    </page>\n    <finalmarkings>\n      <marking>")?;
        for (place, tokens) in weighted(&self.net.final_marking) {
            writeln!(out, r#"        <place idref="p{place}"><text>{tokens}</text></place>"#)?;
        }
        writeln!(out, "      </marking>\n    </finalmarkings>\n  </net>\n</pnml>")
    }
}

impl Document<'_> {
    fn places(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for place in self.net.place_ids() {
            let name = Escaped(&self.places[place]);
            write!(out, r#"      <place id="p{place}"><name><text>{name}</text></name>"#)?;
            let tokens = self.net.initial_marking.iter().filter(|&&marked| marked == place).count();
            if tokens > 0 {
                write!(out, "<initialMarking><text>{tokens}</text></initialMarking>")?;
            }
            writeln!(out, "</place>")?;
        }
        Ok(())
    }

    fn transitions(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (index, transition) in self.net.transitions.iter().enumerate() {
            let name = Escaped(transition.label.map_or("tau", |label| &self.activities[label]));
            let silent = transition.label.is_none();
            write!(out, r#"      <transition id="t{index}"><name><text>{name}</text></name>"#)?;
            if let Some(weight) = self.weights.get(index) {
                write!(out, r#"<toolspecific tool="StochasticPetriNet" version="0.2">"#)?;
                write!(out, r#"<property key="distributionType">IMMEDIATE</property>"#)?;
                write!(out, r#"<property key="priority">1</property><property key="invisible">{silent}</property>"#)?;
                write!(out, r#"<property key="weight">{weight}</property></toolspecific>"#)?;
            }
            if silent {
                write!(out, r#"<toolspecific tool="ProM" version="6.4" activity="$invisible$"/>"#)?;
            }
            writeln!(out, "</transition>")?;
        }
        Ok(())
    }

    fn arcs(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut arc = |source: String, target: String, weight: usize| {
            write!(out, r#"      <arc id="{source}-{target}" source="{source}" target="{target}""#)?;
            match weight {
                1 => writeln!(out, "/>"),
                _ => writeln!(out, "><inscription><text>{weight}</text></inscription></arc>"),
            }
        };
        for (index, transition) in self.net.transitions.iter().enumerate() {
            for (place, weight) in weighted(&transition.inputs) {
                arc(format!("p{place}"), format!("t{index}"), weight)?;
            }
            for (place, weight) in weighted(&transition.outputs) {
                arc(format!("t{index}"), format!("p{place}"), weight)?;
            }
        }
        Ok(())
    }
}
