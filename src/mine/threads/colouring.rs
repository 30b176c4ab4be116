//! Tells two threads apart by directly-follows counts alone. One order of two members draws them into one thread,
//! and both orders drive them apart.

use super::code::Step;
use super::layout::{Kind, Layout, Node};
use crate::random::{Draw, Random};

/// Two members that follow each other, with the counts of their rarer order and of both.
struct Pair {
    members: [Node; 2],
    rarer: f64,
    both: f64,
}

pub struct Colouring {
    /// The two members that it grew from.
    pub first: [Node; 2],
    pub sides: [Vec<Node>; 2],
    pairs: Vec<Pair>,
    /// For each member: its occurrences, how often it interleaves with the sides, and how much it prefers the first.
    occurrences: Vec<f64>,
    mixing: Vec<f64>,
    leaning: Vec<f64>,
}

impl Colouring {
    /// Starts from two members that follow each other both ways, and draws in what interleaves with them.
    pub fn grow(layout: &Layout, steps: &[Step], random: &mut Random) -> Option<Self> {
        let pairs = pairs(layout, steps);
        let first = pairs[random.roulette(pairs.iter().map(|pair| pair.rarer * pair.rarer / pair.both))?].members;
        let [mut occurrences, mixing, leaning] = [(); 3].map(|()| vec![0.0; layout.ids().len()]);
        steps.iter().for_each(|step| occurrences[step.from as usize] += f64::from(step.count));
        let mut own = Self { first, sides: Default::default(), pairs, occurrences, mixing, leaning };
        own.add(first[0], 0);
        own.add(first[1], 1);
        let least = [0.0, 0.02, 0.06, 0.15, 0.3][random.below(5)];
        for _ in 0..if random.chance(0.3) { random.below(4) } else { usize::MAX } {
            let next = layout.ids().max_by(|&a, &b| own.share(a).total_cmp(&own.share(b)));
            let Some(member) = next.filter(|&member| own.share(member) > least) else { break };
            own.add(member, own.preferred(member));
        }
        // Early members chose their side when little was known.
        for member in own.sides.concat().repeat(2) {
            let side = usize::from(own.sides[1].contains(&member));
            if own.sides[side].len() > 1 && side != own.preferred(member) {
                own.sides[side].retain(|&other| other != member);
                own.sides[1 - side].push(member);
                (0..2).for_each(|_| own.draw_towards(member, 1 - side));
            }
        }
        Some(own)
    }

    /// The other members that interleave with it now and then.
    pub fn beside(&self) -> impl Iterator<Item = Node> {
        (0..self.mixing.len() as Node).filter(|&member| self.share(member) > 0.01)
    }

    fn share(&self, member: Node) -> f64 {
        self.mixing[member as usize] / self.occurrences[member as usize].max(1.0)
    }

    fn preferred(&self, member: Node) -> usize {
        usize::from(self.leaning[member as usize] < 0.0)
    }

    fn add(&mut self, member: Node, side: usize) {
        self.sides[side].push(member);
        self.mixing[member as usize] = f64::MIN;
        around(&self.pairs, member).for_each(|(other, pair)| self.mixing[other] += pair.rarer);
        self.draw_towards(member, side);
    }

    fn draw_towards(&mut self, member: Node, side: usize) {
        for (other, pair) in around(&self.pairs, member) {
            self.leaning[other] += [1.0, -1.0][side] * (pair.both - 4.0 * pair.rarer);
        }
    }
}

fn around(pairs: &[Pair], member: Node) -> impl Iterator<Item = (usize, &Pair)> {
    let own = pairs.iter().filter(move |pair| pair.members.contains(&member));
    own.map(move |pair| ((pair.members[0] + pair.members[1] - member) as usize, pair))
}

fn pairs(layout: &Layout, steps: &[Step]) -> Vec<Pair> {
    let is_member = |node| layout.kind(node) != Kind::Thread;
    let members = |step: &Step| [step.from.min(step.to), step.from.max(step.to)];
    let mut steps = steps.to_vec();
    steps.retain(|step| step.from != step.to && is_member(step.from) && is_member(step.to));
    steps.sort_unstable_by_key(members);
    let pair = |orders: &[Step]| {
        let [one, other] = [0, 1].map(|order| orders.get(order).map_or(0.0, |step| f64::from(step.count)));
        Pair { members: members(&orders[0]), rarer: one.min(other), both: one + other }
    };
    steps.chunk_by(|a, b| members(a) == members(b)).map(pair).collect()
}
