//! Reads place/transition nets from PNML, as ProM, PM4Py, WoPeD, Yasper and Apromore write it.

use super::named::NamedNet;
use super::petri::{MOST_TOKENS, PetriNet, Place, Tokens, Transition, weighted};
use crate::log::Activity;
use roxmltree::{Document, Node, ParsingOptions};
use rustc_hash::FxHashMap;
use std::iter::repeat_n;

/// Why a file holds no net that can be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PnmlError {
    #[error("The model is not well-formed XML, or is cut off: {0}.")]
    Xml(#[from] roxmltree::Error),
    #[error("The model is not PNML: its outermost element is <{0}>.")]
    Foreign(String),
    #[error("The PNML file holds {0} nets. It must hold exactly one.")]
    Nets(usize),
    #[error("The net has no places.")]
    Empty,
    #[error("Two parts of the net have the id \"{0}\".")]
    Duplicate(String),
    #[error("The net refers to \"{0}\", which it does not define.")]
    Undefined(String),
    #[error("The arc from \"{0}\" to \"{1}\" does not join a place and a transition.")]
    Arc(String, String),
    #[error("The net has an arc of type \"{0}\". Only ordinary arcs can be checked.")]
    ArcType(String),
    #[error("\"{0}\" is not a number of tokens from 0 to {MOST_TOKENS}.")]
    Count(String),
    #[error("The net gives no initial marking, and has {0} places without incoming arcs, so its start is unclear.")]
    Start(usize),
    #[error("The net gives no final marking, and has {0} places without outgoing arcs, so its end is unclear.")]
    End(usize),
}

#[derive(Clone, Copy)]
enum Part<'a> {
    Place(Place),
    Transition(usize),
    Reference(&'a str),
}

/// The net in `text`. Without an initial or a final marking, it starts in its source place or ends in its sink place.
pub fn read_pnml(text: &str) -> Result<NamedNet, PnmlError> {
    let document = Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() })?;
    let root = document.root_element();
    if !root.has_tag_name("pnml") {
        return Err(PnmlError::Foreign(root.tag_name().name().to_owned()));
    }
    let nets: Vec<Node> = children(root, "net").collect();
    let &[net] = nets.as_slice() else { return Err(PnmlError::Nets(nets.len())) };
    let elements = flattened(net);
    let all = |name: &'static str| elements.iter().copied().filter(move |node| node.has_tag_name(name));

    let mut reader = Reader::default();
    all("place").try_for_each(|place| reader.place(place))?;
    all("transition").try_for_each(|transition| reader.transition(transition))?;
    for reference in all("referencePlace").chain(all("referenceTransition")) {
        reader.define(reference, Part::Reference(reference.attribute("ref").unwrap_or_default()))?;
    }
    all("arc").try_for_each(|arc| reader.arc(arc))?;
    // WoPeD spells a subprocess out on a page with the transition's id.
    let pages: Vec<&str> = all("page").filter(|page| children(*page, "net").next().is_some()).map(id).collect();
    let mut weights = Vec::new();
    let drawn = std::mem::take(&mut reader.net.transitions);
    for (node, transition) in all("transition").zip(drawn).filter(|(node, _)| !pages.contains(&id(*node))) {
        reader.keep(node, transition);
        weights.resize(reader.net.transitions.len(), weight(node));
    }
    if all("transition").any(|node| node.attribute("guard").is_some_and(|guard| !["", "true"].contains(&guard))) {
        reader.warnings.push("The model has guards on data. Only the order of activities is checked.".into());
    }
    reader.markings(all("finalmarkings").flat_map(|list| children(list, "marking")))?;
    weights.resize(reader.net.transitions.len(), None);
    let is_stochastic = weights.iter().any(Option::is_some);
    let weights = weights.into_iter().filter(|_| is_stochastic).map(|weight| weight.unwrap_or(1.0)).collect();
    let Reader { net, activities, places, warnings, .. } = reader;
    // Arcs between the same two nodes add up.
    let sides = net.transitions.iter().flat_map(|t| [&t.inputs, &t.outputs]).chain([&net.final_marking]);
    if let Some((_, tokens)) = sides.flat_map(|side| weighted(side)).find(|&(_, tokens)| tokens > MOST_TOKENS) {
        return Err(PnmlError::Count(tokens.to_string()));
    }
    Ok(NamedNet { net, activities, places, weights, warnings })
}

#[derive(Default)]
struct Reader<'a> {
    net: PetriNet,
    activities: Vec<String>,
    places: Vec<String>,
    warnings: Vec<String>,
    parts: FxHashMap<&'a str, Part<'a>>,
    labels: FxHashMap<&'a str, Activity>,
}

impl<'a> Reader<'a> {
    fn define(&mut self, node: Node<'a, '_>, part: Part<'a>) -> Result<(), PnmlError> {
        self.parts.insert(id(node), part).map_or(Ok(()), |_| Err(PnmlError::Duplicate(id(node).to_owned())))
    }

    fn resolve(&self, id: &'a str) -> Result<Part<'a>, PnmlError> {
        let mut target = id;
        // The bound ends a circle of references.
        for _ in 0..self.parts.len() {
            match self.parts.get(target) {
                Some(Part::Reference(next)) => target = next,
                Some(&part) => return Ok(part),
                None => break,
            }
        }
        Err(PnmlError::Undefined(target.to_owned()))
    }

    fn place(&mut self, node: Node<'a, '_>) -> Result<(), PnmlError> {
        // A subprocess of WoPeD repeats the places before and after it.
        let in_subprocess = || node.ancestors().filter(|outer| outer.has_tag_name("net")).count() > 1;
        if self.parts.contains_key(id(node)) && in_subprocess() {
            return Ok(());
        }
        let place = self.net.add_place();
        self.define(node, Part::Place(place))?;
        self.places.push(annotation(node, "name").unwrap_or(id(node)).to_owned());
        let tokens = annotation(node, "initialMarking").map_or(Ok(0), count)?;
        self.net.initial_marking.extend(repeat_n(place, tokens));
        self.net.final_marking.extend(repeat_n(place, annotation(node, "finalMarking").map_or(Ok(0), count)?));
        Ok(())
    }

    fn transition(&mut self, node: Node<'a, '_>) -> Result<(), PnmlError> {
        self.define(node, Part::Transition(self.net.transitions.len()))?;
        let label = annotation(node, "name").filter(|_| !is_silent(node)).map(|name| {
            *self.labels.entry(name).or_insert_with(|| {
                self.activities.push(name.to_owned());
                Activity::new(self.activities.len() - 1)
            })
        });
        self.net.transitions.push(Transition { label, inputs: Tokens::new(), outputs: Tokens::new() });
        Ok(())
    }

    fn arc(&mut self, node: Node<'a, '_>) -> Result<(), PnmlError> {
        let [source, target] = ["source", "target"].map(|end| node.attribute(end).unwrap_or_default());
        let (place, transition, is_input) = match (self.resolve(source)?, self.resolve(target)?) {
            (Part::Place(place), Part::Transition(transition)) => (place, transition, true),
            (Part::Transition(transition), Part::Place(place)) => (place, transition, false),
            _ => return Err(PnmlError::Arc(source.to_owned(), target.to_owned())),
        };
        let kind = annotation(node, "arctype").or_else(|| annotation(node, "type")).or(node.attribute("type"));
        let both_ways = match kind.map(str::trim) {
            None | Some("normal") => false,
            Some("biflow" | "read") => true,
            Some(other) => return Err(PnmlError::ArcType(other.to_owned())),
        };
        let tokens = repeat_n(place, annotation(node, "inscription").map_or(Ok(1), count)?);
        let transition = &mut self.net.transitions[transition];
        if is_input || both_ways {
            transition.inputs.extend(tokens.clone());
        }
        if !is_input || both_ways {
            transition.outputs.extend(tokens);
        }
        Ok(())
    }

    /// Adds a finished transition. Yasper's XOR takes from one of its inputs and gives to one of its outputs.
    fn keep(&mut self, node: Node, mut transition: Transition) {
        if annotation(node, "type") == Some("XOR") {
            for (&from, &to) in transition.inputs.iter().flat_map(|i| transition.outputs.iter().map(move |o| (i, o))) {
                let (inputs, outputs) = (Tokens::from_slice(&[from]), Tokens::from_slice(&[to]));
                self.net.transitions.push(Transition { label: transition.label, inputs, outputs });
            }
        } else {
            transition.inputs.sort_unstable();
            transition.outputs.sort_unstable();
            self.net.transitions.push(transition);
        }
    }

    fn markings<'input: 'a>(&mut self, finals: impl Iterator<Item = Node<'a, 'input>>) -> Result<(), PnmlError> {
        if self.net.places == 0 {
            return Err(PnmlError::Empty);
        }
        let mut ends = finals.map(|marking| self.marking(marking)).collect::<Result<Vec<Tokens>, _>>()?;
        ends.retain(|marking| !marking.is_empty());
        if self.net.initial_marking.is_empty() {
            self.net.initial_marking = self.only_place_outside(|t| &t.outputs).map_err(PnmlError::Start)?;
        }
        if ends.len() > 1 {
            // Silent steps lead from each final marking to a new one, which keeps the language.
            self.net.final_marking = Tokens::from_slice(&[self.net.add_place()]);
            self.places.push("end".into());
            let exit = |inputs| Transition { label: None, inputs, outputs: self.net.final_marking.clone() };
            self.net.transitions.extend(ends.into_iter().map(exit));
        } else if let Some(end) = ends.pop() {
            self.net.final_marking = end;
        } else if self.net.final_marking.is_empty() {
            self.net.final_marking = self.only_place_outside(|t| &t.inputs).map_err(PnmlError::End)?;
        }
        Ok(())
    }

    fn marking(&self, marking: Node<'a, '_>) -> Result<Tokens, PnmlError> {
        let mut tokens = Tokens::new();
        for entry in children(marking, "place") {
            let id = entry.attribute("idref").unwrap_or_default();
            let Part::Place(place) = self.resolve(id)? else { return Err(PnmlError::Undefined(id.to_owned())) };
            tokens.extend(repeat_n(place, text(entry).map_or(Ok(1), count)?));
        }
        tokens.sort_unstable();
        Ok(tokens)
    }

    /// The one place that is on no transition's `side`, or how many there are. Places without any arc do not count.
    fn only_place_outside(&self, side: impl Fn(&Transition) -> &Tokens) -> Result<Tokens, usize> {
        let mut outside = vec![false; self.places.len()];
        let transitions = self.net.transitions.iter();
        transitions.clone().flat_map(|t| t.inputs.iter().chain(&t.outputs)).for_each(|&p| outside[p] = true);
        transitions.flat_map(side).for_each(|&place| outside[place] = false);
        let places: Tokens = self.net.place_ids().filter(|&place| outside[place]).collect();
        if places.len() == 1 { Ok(places) } else { Err(places.len()) }
    }
}

/// The elements of `net` itself, and then those of its pages.
fn flattened<'a, 'input>(net: Node<'a, 'input>) -> Vec<Node<'a, 'input>> {
    let (mut elements, mut next) = (vec![net], 0);
    while let Some(&element) = elements.get(next) {
        if element.has_tag_name("net") || element.has_tag_name("page") {
            elements.extend(element.children().filter(Node::is_element));
        }
        next += 1;
    }
    elements
}

fn children<'a, 'input>(node: Node<'a, 'input>, name: &'static str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn id<'a>(node: Node<'a, '_>) -> &'a str {
    node.attribute("id").unwrap_or_default()
}

/// The content of an annotation, unless it is blank. Older tools write `value` for `text`.
fn text<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let content = children(node, "text").chain(children(node, "value")).next().and_then(|child| child.text());
    content.or(node.attribute("value")).or(node.text()).filter(|content| !content.trim().is_empty())
}

fn annotation<'a>(node: Node<'a, '_>, name: &'static str) -> Option<&'a str> {
    children(node, name).next().and_then(text)
}

fn count(text: &str) -> Result<usize, PnmlError> {
    text.trim().parse().ok().filter(|&tokens| tokens <= MOST_TOKENS).ok_or_else(|| PnmlError::Count(text.to_owned()))
}

/// The weight of a transition of ProM's stochastic nets.
fn weight(transition: Node) -> Option<f64> {
    let mut properties = children(transition, "toolspecific").flat_map(|tool| children(tool, "property"));
    let text = properties.find(|property| property.attribute("key") == Some("weight"))?.text()?;
    text.trim().parse().ok().filter(|weight: &f64| weight.is_finite() && *weight >= 0.0)
}

fn is_silent(transition: Node) -> bool {
    let says_so = |tool: Node| {
        tool.attribute("activity") == Some("$invisible$")
            || children(tool, "property").any(|p| p.attribute("key") == Some("invisible") && p.text() == Some("true"))
    };
    transition.attribute("invisible") == Some("true") || children(transition, "toolspecific").any(says_so)
}
