//! Partial-order reduction: which firings a search must try in a marking, and which it may put off.
//!
//! A stubborn set (Valmari, 1989) starts from transitions of which one has to fire. A disabled member draws in the
//! producers of one place that it lacks. An enabled member draws in whatever keeps it from being moved to the front of
//! a run. Every run can then be reordered to begin with an enabled member, so trying only those loses nothing, and n
//! concurrent branches cost about n markings in place of 2^n. One set takes time in the arcs that it touches.
//!
//! Towards a goal, an enabled member draws in the producers of its contested places, not their other consumers as in
//! the published rule: only causes of the goal are then fired, and every other choice stays open.

use crate::collections::grouped::Grouped;
use crate::conform::outcome::Obstacle;
use crate::log::Activity;
use crate::model::petri::{PetriNet, Place, Tokens, Transition, weighted};

/// What a search wants to happen next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Perform(Activity),
    Finish,
}

impl Goal {
    /// One word for the goal and a state, to look up what is known about the pair.
    #[inline]
    pub fn key(self, state: impl Into<u32>) -> u64 {
        let label = if let Self::Perform(label) = self { label } else { Activity::MAX };
        u64::from(state.into()) << 32 | u64::from(u32::from(label))
    }
}

/// Which transitions may be fired on the way to a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Via {
    Any,
    Silent,
}

/// A net's transitions by place and by label.
pub(crate) struct Index {
    pub consumers: Grouped<Place, u32>,
    pub producers: Grouped<Place, u32>,
    labelled: Grouped<Activity, u32>,
    /// The transitions without inputs.
    unconditional: Vec<u32>,
}

impl Index {
    fn new(net: &PetriNet) -> Self {
        let numbered = net.transitions.iter().zip(0..);
        let by_place = |side: fn(&Transition) -> &Tokens| {
            let pairs = numbered.clone().flat_map(|(t, id)| weighted(side(t)).map(move |(place, _)| (place, id)));
            Grouped::new(net.places as usize, pairs)
        };
        let labels = numbered.clone().filter_map(|(transition, id)| Some((transition.label?, id)));
        let bound = labels.clone().map(|(label, _)| label.index() + 1).max().unwrap_or(0);
        let labelled = Grouped::new(bound, labels);
        let unconditional = numbered.clone().filter(|(t, _)| t.inputs.is_empty()).map(|(_, id)| id).collect();
        Self { consumers: by_place(|t| &t.inputs), producers: by_place(|t| &t.outputs), labelled, unconditional }
    }

    /// A number above every label.
    pub fn labels(&self) -> usize {
        self.labelled.keys()
    }

    pub fn labelled(&self, label: Activity) -> &[u32] {
        if label.index() < self.labels() { self.labelled.of(label) } else { &[] }
    }
}

/// Finds stubborn sets in one net, and keeps count of the work of all searches in it.
pub(crate) struct StubbornSets {
    pub net: PetriNet,
    pub index: Index,
    pub work: u64,
    pub work_limit: u64,
    /// The tokens in each place; all zero between calls.
    tokens: Vec<u32>,
    members: Vec<u32>,
    /// Whether each transition is in `members`; all false between calls.
    is_member: Vec<bool>,
    /// The number of sets grown so far.
    sets: u64,
    /// For each place, the last set that drew in its producers, and the last that drew in its rivals.
    drawn_in: Vec<[u64; 2]>,
}

impl StubbornSets {
    pub fn new(net: &PetriNet) -> Self {
        let (tokens, is_member) = (vec![0; net.places as usize], vec![false; net.transitions.len()]);
        Self {
            net: net.clone(),
            index: Index::new(net),
            work: 0,
            work_limit: u64::MAX,
            tokens,
            members: Vec::new(),
            is_member,
            sets: 0,
            drawn_in: vec![[0; 2]; net.places as usize],
        }
    }

    pub fn transition(&self, id: u32) -> &Transition {
        &self.net.transitions[id as usize]
    }

    /// Counts `work`, in units of about a nanosecond.
    pub fn spend(&mut self, work: usize) -> Result<(), Obstacle> {
        self.work += work as u64;
        if self.work > self.work_limit { Err(Obstacle::TooLarge) } else { Ok(()) }
    }

    /// The firings to try in `marking` so as to miss no cheapest way to `goal`.
    pub fn towards(&mut self, marking: &[Place], goal: Goal, via: Via, enabled: &mut Vec<u32>) {
        self.mark(marking);
        let Self { net, index, tokens, members, .. } = self;
        match goal {
            Goal::Perform(label) => members.extend(index.labelled(label)),
            Goal::Finish => {
                let wanted = |place: Place| net.final_marking.iter().filter(|&&p| p == place).count();
                let surplus = weighted(marking).find(|&(place, count)| count > wanted(place));
                let needed = match (surplus, lacking(tokens, &net.final_marking).next()) {
                    (Some((place, _)), _) => index.consumers.of(place),
                    (None, Some(place)) => index.producers.of(place),
                    (None, None) => &[],
                };
                members.extend(needed.iter().filter(|&&t| via.allows(&net.transitions[t as usize])));
            }
        }
        self.close(via, |index| &index.producers, enabled);
        self.unmark(marking);
    }

    /// Every firing that is possible in `marking`.
    pub fn all_enabled(&mut self, marking: &[Place], enabled: &mut Vec<u32>) {
        self.mark(marking);
        let is_enabled = |&id: &u32| lacking(&self.tokens, &self.transition(id).inputs).next().is_none();
        enabled.clear();
        enabled.extend((0..self.net.transitions.len() as u32).filter(is_enabled));
        self.work += 3 * self.net.transitions.len() as u64;
        self.unmark(marking);
    }

    /// The sorted labels to which a token in one of `places` could flow silently. No other can be performed next.
    pub fn labels_downstream(&mut self, places: impl Iterator<Item = Place>) -> Vec<Activity> {
        let Self { net, index, members, is_member, .. } = self;
        let mut draw_in = |members: &mut Vec<u32>, others: &[u32]| {
            members.extend(others.iter().filter(|&&other| !std::mem::replace(&mut is_member[other as usize], true)));
        };
        draw_in(members, &index.unconditional);
        places.for_each(|place| draw_in(members, index.consumers.of(place)));
        let (mut labels, mut next) = (Vec::new(), 0);
        while let Some(transition) = members.get(next).map(|&member| &net.transitions[member as usize]) {
            next += 1;
            match transition.label {
                Some(label) => labels.push(label),
                None => transition.outputs.iter().for_each(|&place| draw_in(members, index.consumers.of(place))),
            }
        }
        self.forget_members();
        labels.sort_unstable();
        labels.dedup();
        labels
    }

    /// Cuts the `enabled` firings of `marking` down to as few as still lead to every marking without any.
    pub fn keep_towards_halts(&mut self, marking: &[Place], enabled: &mut Vec<u32>) {
        self.mark(marking);
        let mut candidate = Vec::new();
        for seed in enabled.clone() {
            if enabled.len() == 1 {
                break;
            }
            self.members.push(seed);
            self.close(Via::Any, |index| &index.consumers, &mut candidate);
            if candidate.len() < enabled.len() {
                std::mem::swap(enabled, &mut candidate);
            }
        }
        self.unmark(marking);
    }

    fn mark(&mut self, marking: &[Place]) {
        marking.iter().for_each(|&place| self.tokens[place] += 1);
    }

    fn unmark(&mut self, marking: &[Place]) {
        marking.iter().for_each(|&place| self.tokens[place] = 0);
    }

    /// Grows `members` into a stubborn set, and moves its enabled ones to `enabled`.
    fn close(&mut self, via: Via, rivals: impl Fn(&Index) -> &Grouped<Place, u32>, enabled: &mut Vec<u32>) {
        let Self { net, index, tokens, members, is_member, sets, drawn_in, .. } = self;
        *sets += 1;
        let mut is_first = |place: Place, list: usize| std::mem::replace(&mut drawn_in[place][list], *sets) != *sets;
        enabled.clear();
        members.iter().for_each(|&member| is_member[member as usize] = true);
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            next += 1;
            let mut draw_in = |others: &[u32]| {
                for &other in others.iter().filter(|&&other| via.allows(&net.transitions[other as usize])) {
                    if !std::mem::replace(&mut is_member[other as usize], true) {
                        members.push(other);
                    }
                }
            };
            let inputs = &net.transitions[member as usize].inputs;
            if let Some(place) = lacking(tokens, inputs).next() {
                if is_first(place, 0) {
                    draw_in(index.producers.of(place));
                }
            } else {
                enabled.push(member);
                let contested = inputs.iter().filter(|&&place| index.consumers.of(place).len() > 1);
                contested.filter(|&&place| is_first(place, 1)).for_each(|&place| draw_in(rivals(index).of(place)));
            }
        }
        self.forget_members();
    }

    fn forget_members(&mut self) {
        self.work += 20 + 12 * self.members.len() as u64;
        self.members.drain(..).for_each(|member| self.is_member[member as usize] = false);
    }
}

impl Via {
    fn allows(self, transition: &Transition) -> bool {
        self == Via::Any || transition.label.is_none()
    }
}

/// The places that hold fewer `tokens` than are `wanted`.
fn lacking<'a>(tokens: &'a [u32], wanted: &'a [Place]) -> impl Iterator<Item = Place> {
    weighted(wanted).filter(|&(place, count)| (tokens[place] as usize) < count).map(|(place, _)| place)
}
