//! BPMN 2.0 with diagram interchange, with the same complete runs as the model's PNML.
//!
//! A place becomes an exclusive gateway, and a transition its task between a parallel join and a parallel split. An
//! automaton's state becomes its task between exclusive gateways, without the probabilities. A gateway that would both
//! join and split becomes two, and one that would do neither is left out. Where a choice depends on other tokens, the
//! exclusive split is freer than the net: a wrong branch is a run that cannot complete.

use super::xml::Escaped;
use crate::model::flow_graph::{self, FlowGraph};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter};

/// The kinds of node, named as their elements are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum ElementKind {
    StartEvent,
    EndEvent,
    Task,
    ExclusiveGateway,
    ParallelGateway,
}

/// An event, task or gateway.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Element {
    /// What it is.
    pub kind: ElementKind,
    /// A task's activity.
    pub name: Option<String>,
}

/// A process that has yet to be laid out. Element 0 is its start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Process {
    /// Its nodes.
    pub nodes: Vec<Element>,
    /// Its sequence flows, between indices into `nodes`.
    pub flows: Vec<(usize, usize)>,
}

/// Where the parts of a [`Process`] lie, in its order.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Placement {
    /// Left, top, width and height.
    pub nodes: Vec<[f64; 4]>,
    /// Waypoints.
    pub flows: Vec<Vec<[f64; 2]>>,
}

impl Process {
    /// Converts a model's graph.
    pub fn new(FlowGraph { nodes, arrows, starts, ends }: &FlowGraph) -> Self {
        let mut process = Self::default();
        let (start, end) = (process.add(ElementKind::StartEvent), process.add(ElementKind::EndEvent));
        let convert = |node: &flow_graph::Node| match node {
            flow_graph::Node::Place => process.join_and_split(ElementKind::ExclusiveGateway, None),
            flow_graph::Node::Transition(name) => process.join_and_split(ElementKind::ParallelGateway, name.clone()),
            flow_graph::Node::State(name) => process.join_and_split(ElementKind::ExclusiveGateway, name.clone()),
        };
        let nodes: Vec<_> = nodes.iter().map(convert).collect();
        let (first, last) = (process.add(ElementKind::ParallelGateway), process.add(ElementKind::ParallelGateway));
        process.flows.extend(arrows.iter().map(|arrow| (nodes[arrow.from].1, nodes[arrow.to].0)));
        process.flows.extend(starts.iter().map(|&node| (first, nodes[node].0)));
        process.flows.extend(ends.iter().map(|&node| (nodes[node].1, last)));
        process.flows.extend([(start, first), (last, end)]);
        process.without_idle_gateways()
    }

    fn add(&mut self, kind: ElementKind) -> usize {
        self.nodes.push(Element { kind, name: None });
        self.nodes.len() - 1
    }

    /// Two gateways in a row, with a task between them if there is a `name`.
    fn join_and_split(&mut self, kind: ElementKind, name: Option<String>) -> (usize, usize) {
        let join = self.add(kind);
        self.nodes.extend(name.map(|name| Element { kind: ElementKind::Task, name: Some(name) }));
        let split = self.add(kind);
        self.flows.extend((join..split).map(|node| (node, node + 1)));
        (join, split)
    }

    fn without_idle_gateways(self) -> Self {
        let (mut entering, mut leaving) = (vec![0; self.nodes.len()], vec![Vec::new(); self.nodes.len()]);
        for &(from, to) in &self.flows {
            entering[to] += 1;
            leaving[from].push(to);
        }
        let is_idle = |node: usize| {
            matches!(self.nodes[node].kind, ElementKind::ExclusiveGateway | ElementKind::ParallelGateway)
                && (entering[node], leaving[node].len()) == (1, 1)
        };
        let kept: Vec<usize> = (0..self.nodes.len()).filter(|&node| !is_idle(node)).collect();
        let next_kept = |mut node| {
            while is_idle(node) {
                node = leaving[node][0];
            }
            kept.partition_point(|&other| other < node)
        };
        let flows =
            self.flows.iter().filter(|flow| !is_idle(flow.0)).map(|&(from, to)| (next_kept(from), next_kept(to)));
        Self { flows: flows.collect(), nodes: kept.iter().map(|&node| self.nodes[node].clone()).collect() }
    }

    /// The file.
    pub fn xml(&self, placement: &Placement) -> String {
        Document(self, placement).to_string()
    }
}

struct Document<'a>(&'a Process, &'a Placement);

impl Display for Document<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL""#)?;
        writeln!(out, r#"    xmlns:bpmndi="http://www.omg.org/spec/BPMN/20100524/DI""#)?;
        writeln!(out, r#"    xmlns:dc="http://www.omg.org/spec/DD/20100524/DC""#)?;
        writeln!(out, r#"    xmlns:di="http://www.omg.org/spec/DD/20100524/DI""#)?;
        writeln!(out, r#"    id="definitions" targetNamespace="urn:traceflock" exporter="Traceflock">"#)?;
        self.process(out)?;
        self.diagram(out)?;
        writeln!(out, "</definitions>")
    }
}

impl Document<'_> {
    fn process(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Process { nodes, flows } = self.0;
        let mut touching = vec![[Vec::new(), Vec::new()]; nodes.len()];
        for (flow, &(from, to)) in flows.iter().enumerate() {
            touching[to][0].push(flow);
            touching[from][1].push(flow);
        }
        writeln!(out, r#"  <process id="process" isExecutable="false">"#)?;
        for (index, (node, [incoming, outgoing])) in nodes.iter().zip(&touching).enumerate() {
            let tag = match node.kind {
                ElementKind::StartEvent => "startEvent",
                ElementKind::EndEvent => "endEvent",
                ElementKind::Task => "task",
                ElementKind::ExclusiveGateway => "exclusiveGateway",
                ElementKind::ParallelGateway => "parallelGateway",
            };
            write!(out, r#"    <{tag} id="node{index}""#)?;
            if let Some(name) = &node.name {
                write!(out, r#" name="{}""#, Escaped(name))?;
            } else if matches!(node.kind, ElementKind::ExclusiveGateway | ElementKind::ParallelGateway) {
                write!(out, r#" gatewayDirection="{}""#, if incoming.len() > 1 { "Converging" } else { "Diverging" })?;
            }
            write!(out, ">")?;
            incoming.iter().try_for_each(|flow| write!(out, "<incoming>flow{flow}</incoming>"))?;
            outgoing.iter().try_for_each(|flow| write!(out, "<outgoing>flow{flow}</outgoing>"))?;
            writeln!(out, "</{tag}>")?;
        }
        for (index, (from, to)) in flows.iter().enumerate() {
            writeln!(out, r#"    <sequenceFlow id="flow{index}" sourceRef="node{from}" targetRef="node{to}"/>"#)?;
        }
        writeln!(out, "  </process>")
    }

    fn diagram(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, r#"  <bpmndi:BPMNDiagram id="diagram"><bpmndi:BPMNPlane id="plane" bpmnElement="process">"#)?;
        for (index, (node, [x, y, width, height])) in self.0.nodes.iter().zip(&self.1.nodes).enumerate() {
            let marker = if node.kind == ElementKind::ExclusiveGateway { r#" isMarkerVisible="true""# } else { "" };
            write!(out, r#"    <bpmndi:BPMNShape id="shape{index}" bpmnElement="node{index}"{marker}>"#)?;
            writeln!(out, r#"<dc:Bounds x="{x}" y="{y}" width="{width}" height="{height}"/></bpmndi:BPMNShape>"#)?;
        }
        for (index, waypoints) in self.1.flows.iter().enumerate() {
            write!(out, r#"    <bpmndi:BPMNEdge id="edge{index}" bpmnElement="flow{index}">"#)?;
            waypoints.iter().try_for_each(|[x, y]| write!(out, r#"<di:waypoint x="{x}" y="{y}"/>"#))?;
            writeln!(out, "</bpmndi:BPMNEdge>")?;
        }
        writeln!(out, "  </bpmndi:BPMNPlane></bpmndi:BPMNDiagram>")
    }
}
