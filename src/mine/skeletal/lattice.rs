//! All paths of an automaton through a log, for the forward-backward algorithm.
//!
//! Wherever a prefix can only end in one state, what follows does not depend on what came before. So the traces are
//! cut at those points, and the pieces go into a tree for each state, in which equal pieces from all over the log
//! coincide. Building costs one table look-up for each node of the prefix tree. Each pass then runs over a flat list
//! of edges, which for a deterministic automaton is no longer than its list of arcs.

use super::congruence::Congruence;
use super::skeleton::Skeleton;
use crate::conform::measures::relevance::{flag_bits, spelling_bits};
use crate::model::automaton::{Automaton, END, LEAST_BELIEF, START, State, Symbol};
use libm::log2;
use std::ops::Range;

/// The piece for prefixes without a path. Its row leads back to itself.
const DEAD: Place = Place { piece: 0, row: 0 };
const UNSEEN: Place = Place { piece: u32::MAX, row: 0 };
/// Chances are rescaled after this many symbols, before they can underflow.
const RESCALE_EVERY: u32 = 12;
/// An automaton whose paths take more room than this for each prefix is too ambiguous to be worth its time. Only the
/// first prefixes get the larger allowance, which bounds the memory on large logs.
const ROOM_PER_PREFIX: usize = 3;
const ROOM_PER_EARLY_PREFIX: usize = 16;
const EARLY_PREFIXES: usize = 100_000;

/// Where a prefix stands: its last piece, and that piece's row of continuations in the table.
#[derive(Clone, Copy)]
struct Place {
    piece: u32,
    row: u32,
}

/// A sequence of symbols read from a known state. It has a slot for each state that it can end in.
struct Piece {
    slots: Range<u32>,
    length: u32,
}

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    arc: u32,
}

/// A piece at which chances are rescaled.
struct Checkpoint {
    slots: Range<usize>,
    /// The number of edges up to and including its own.
    edges: usize,
    cases: f64,
    scale: f64,
}

/// The paths of one automaton at a time. Its buffers are reused.
#[derive(Default)]
pub struct Lattice {
    places: Vec<Place>,
    table: Vec<Place>,
    /// The dead piece, an empty piece for each state, and the rest.
    pieces: Vec<Piece>,
    /// The row of each state's empty piece.
    rows: Vec<u32>,
    /// How often each piece occurs in the cases that have a path.
    occurrences: Vec<u64>,
    /// Each slot's state. The empty pieces' slots come first, so their numbers are their states.
    slots: Vec<State>,
    /// In the order of the pieces that they enter.
    edges: Vec<Edge>,
    /// The slot and the occurrences of each piece that ends in a known state.
    leaves: Vec<(u32, f64)>,
    checkpoints: Vec<Checkpoint>,
    forward: Vec<f64>,
    backward: Vec<f64>,
    spelt_bits: f64,
    /// The variants without a path.
    pub missing: Vec<usize>,
    /// The cases of those variants.
    pub cases_left_out: u32,
    /// The work done so far.
    pub work: u64,
}

impl Lattice {
    /// Lays out the paths of `automaton`, unless they are too many.
    pub fn build(&mut self, skeleton: &Skeleton, automaton: &Automaton) -> Option<()> {
        self.reset(skeleton, automaton);
        let prefixes = skeleton.prefixes.len();
        let room = self.room() + ROOM_PER_PREFIX * prefixes + ROOM_PER_EARLY_PREFIX * prefixes.min(EARLY_PREFIXES);
        for (index, prefix) in skeleton.prefixes.iter().enumerate().skip(1) {
            let parent = self.places[prefix.parent as usize];
            let cell = (parent.row + prefix.branch) as usize;
            if self.table[cell].piece == UNSEEN.piece {
                self.table[cell] = self.extend(skeleton, automaton, parent.piece, prefix.symbol);
                if self.room() > room {
                    break;
                }
            }
            let place = self.table[cell];
            self.places[index] = place;
            self.occurrences[place.piece as usize] += u64::from(prefix.cases);
        }
        self.work += (2 * skeleton.prefixes.len() + 40 * self.pieces.len() + 12 * self.edges.len()) as u64;
        (self.room() <= room).then(|| {
            self.leave_out_missing(skeleton);
            self.drop_dead_ends();
        })
    }

    fn room(&self) -> usize {
        self.edges.len() + self.table.len() / 4
    }

    fn reset(&mut self, skeleton: &Skeleton, automaton: &Automaton) {
        self.table.clear();
        self.table.resize(skeleton.alphabet.symbols() as usize, DEAD);
        self.pieces.clear();
        self.pieces.push(Piece { slots: 0..0, length: 0 });
        self.pieces.extend((0..automaton.states()).map(|state| Piece { slots: state..state + 1, length: 0 }));
        self.rows = automaton.symbols().iter().map(|&symbol| self.new_row(skeleton, symbol)).collect();
        self.slots.clear();
        self.slots.extend(automaton.state_ids());
        self.occurrences.clear();
        self.occurrences.resize(self.pieces.len(), 0);
        self.edges.clear();
        self.places.resize(skeleton.prefixes.len(), DEAD);
        self.places[0] = Place { piece: 1 + u32::from(START), row: self.rows[START] };
    }

    fn new_row(&mut self, skeleton: &Skeleton, symbol: Symbol) -> u32 {
        let row = self.table.len();
        self.table.resize(row + skeleton.branches[symbol] as usize, UNSEEN);
        row as u32
    }

    #[inline(never)]
    fn extend(&mut self, skeleton: &Skeleton, automaton: &Automaton, piece: u32, symbol: Symbol) -> Place {
        let mut parent = &self.pieces[piece as usize];
        if parent.slots.len() == 1 {
            parent = &self.pieces[1 + self.slots[parent.slots.start as usize].index()];
        }
        let (first, length) = (self.slots.len(), parent.length + 1);
        for from in parent.slots.clone() {
            for arc in automaton.towards(self.slots[from as usize], symbol) {
                let state = automaton.arcs()[arc].to;
                let known = self.slots[first..].iter().position(|&slot| slot == state);
                let to = known.map_or(self.slots.len(), |offset| first + offset) as u32;
                self.slots.extend(known.is_none().then_some(state));
                self.edges.push(Edge { from, to, arc: arc as u32 });
            }
        }
        let row = match self.slots[first..] {
            [] => return DEAD,
            [state] => self.rows[state],
            _ => self.new_row(skeleton, symbol),
        };
        self.pieces.push(Piece { slots: first as u32..self.slots.len() as u32, length });
        self.occurrences.push(0);
        Place { piece: self.pieces.len() as u32 - 1, row }
    }

    fn piece_of(&self, skeleton: &Skeleton, event: usize) -> usize {
        self.places[skeleton.prefix_of[event] as usize].piece as usize
    }

    /// Takes the variants without a path out of the counts, and prices them as entropic relevance does.
    fn leave_out_missing(&mut self, skeleton: &Skeleton) {
        self.missing.clear();
        (self.cases_left_out, self.spelt_bits) = (0, 0.0);
        if self.occurrences[DEAD.piece as usize] == 0 {
            return;
        }
        for (variant, trace) in skeleton.traces.iter().enumerate() {
            if self.piece_of(skeleton, trace.end - 1) == DEAD.piece as usize {
                let cases = skeleton.weights[trace.start];
                for event in trace.clone().skip(1) {
                    let piece = self.piece_of(skeleton, event);
                    self.occurrences[piece] -= u64::from(cases);
                }
                self.missing.push(variant);
                self.cases_left_out += cases;
                self.spelt_bits += f64::from(cases) * spelling_bits(trace.len() - 2, skeleton.alphabet.activities());
                self.work += 20 + 3 * trace.len() as u64;
            }
        }
        self.spelt_bits += flag_bits(f64::from(self.cases_left_out), f64::from(skeleton.cases()));
    }

    /// Keeps only the edges that lie on a whole path, and notes the leaves and checkpoints.
    fn drop_dead_ends(&mut self) {
        let used = || self.pieces.iter().zip(&self.occurrences).filter(|&(_, &times)| times > 0);
        self.leaves.clear();
        let leaves = used().filter(|(piece, _)| piece.slots.len() == 1);
        self.leaves.extend(leaves.map(|(piece, &times)| (piece.slots.start, times as f64)));
        let mut live = vec![false; self.slots.len()];
        self.leaves.iter().for_each(|&(slot, _)| live[slot as usize] = true);
        self.edges.iter().rev().for_each(|edge| live[edge.from as usize] |= live[edge.to as usize]);
        self.edges.retain(|edge| live[edge.to as usize]);
        self.checkpoints.clear();
        for (piece, &times) in used().filter(|(piece, _)| piece.slots.len() > 1 && piece.length % RESCALE_EVERY == 0) {
            let edges = self.edges.partition_point(|edge| edge.to < piece.slots.end);
            let slots = piece.slots.start as usize..piece.slots.end as usize;
            self.checkpoints.push(Checkpoint { slots, edges, cases: times as f64, scale: 1.0 });
        }
    }

    /// The bits of the whole log when the arcs have these positive `chances`.
    fn run_forward(&mut self, chances: &[f64]) -> f64 {
        let forward = &mut self.forward;
        forward.clear();
        forward.resize(self.rows.len(), 1.0);
        forward.resize(self.slots.len(), 0.0);
        let push = |forward: &mut [f64], edges: &[Edge]| {
            for edge in edges {
                forward[edge.to as usize] += forward[edge.from as usize] * chances[edge.arc as usize];
            }
        };
        let (mut bits, mut done) = (self.spelt_bits, 0);
        for checkpoint in &mut self.checkpoints {
            push(forward, &self.edges[done..checkpoint.edges]);
            done = checkpoint.edges;
            let slots = &mut forward[checkpoint.slots.clone()];
            checkpoint.scale = 1.0 / slots.iter().sum::<f64>();
            slots.iter_mut().for_each(|chance| *chance = (*chance * checkpoint.scale).max(LEAST_BELIEF));
            bits += checkpoint.cases * log2(checkpoint.scale);
        }
        push(forward, &self.edges[done..]);
        self.work += (2 * self.edges.len() + 12 * (self.leaves.len() + 2 * self.checkpoints.len())) as u64;
        bits - self.leaves.iter().map(|&(slot, times)| times * log2(forward[slot as usize])).sum::<f64>()
    }

    /// Sets `counts` to how often each arc is expected to be taken, and returns the bits of the whole log.
    pub fn expect(&mut self, chances: &[f64], counts: &mut [f64]) -> f64 {
        let bits = self.run_forward(chances);
        let (forward, backward) = (&self.forward, &mut self.backward);
        backward.clear();
        backward.resize(forward.len(), 0.0);
        self.leaves.iter().for_each(|&(slot, times)| backward[slot as usize] = times / forward[slot as usize]);
        counts.fill(0.0);
        let mut pull = |backward: &mut [f64], edges: &[Edge]| {
            for edge in edges.iter().rev() {
                let flow = backward[edge.to as usize] * chances[edge.arc as usize];
                backward[edge.from as usize] += flow;
                counts[edge.arc as usize] += flow * forward[edge.from as usize];
            }
        };
        let mut left = self.edges.len();
        for checkpoint in self.checkpoints.iter().rev() {
            pull(backward, &self.edges[checkpoint.edges..left]);
            left = checkpoint.edges;
            backward[checkpoint.slots.clone()].iter_mut().for_each(|flow| *flow *= checkpoint.scale);
        }
        pull(backward, &self.edges[..left]);
        self.work += (3 * self.edges.len() + self.slots.len() + 10 * counts.len()) as u64;
        bits
    }

    /// Puts each event in its likeliest state, given the state of the event after it.
    pub fn assign(&mut self, skeleton: &Skeleton, automaton: &Automaton, chances: &[f64]) -> Congruence {
        self.run_forward(chances);
        let mut likeliest = vec![(0, -1.0); self.slots.len()];
        for edge in &self.edges {
            let flow = self.forward[edge.from as usize] * chances[edge.arc as usize];
            if flow > likeliest[edge.to as usize].1 {
                likeliest[edge.to as usize] = (edge.from, flow);
            }
        }
        let mut classes = vec![END; skeleton.symbols.len()];
        for trace in &skeleton.traces {
            if self.piece_of(skeleton, trace.end - 1) != DEAD.piece as usize {
                let mut slot = u32::from(END);
                for event in trace.clone().rev() {
                    if slot < automaton.states() {
                        slot = self.pieces[self.piece_of(skeleton, event)].slots.start;
                    }
                    classes[event] = self.slots[slot as usize];
                    slot = likeliest[slot as usize].0;
                }
            }
        }
        self.work += (4 * self.edges.len() + 4 * classes.len()) as u64;
        Congruence::new(classes, automaton.symbols().to_vec())
    }
}
