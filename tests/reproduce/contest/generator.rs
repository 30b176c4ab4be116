//! Random sound nets with the constructs of the Process Discovery Contest in other shapes, and logs and pairs for them.

use traceflock::log::Activity;
use traceflock::model::named::NamedNet;
use traceflock::model::petri::{PetriNet, Place, Transition};
use traceflock::random::{Draw, Random, seeded};
use traceflock::simulate::{SimulateOptions, simulate};

pub type Trace = Vec<String>;

const MOST_THREADS: usize = 4;

/// A choice that is made exactly once in each run of the part that holds it: the first transition of each option.
type Choice = [usize; 2];

struct Builder {
    net: PetriNet,
    random: Random,
    activities: usize,
    has_dependencies: bool,
    has_or: bool,
    /// The chances of a loop, of a skip and of a label that has been used before.
    loops: f64,
    skips: f64,
    repeats: f64,
}

/// A net with 20 to 30 activities and up to four threads at a time. As in the contest, each construct is on or off.
pub fn process(seed: u32) -> NamedNet {
    let mut random = seeded(seed, 0);
    let [has_dependencies, has_or, has_skips, has_repeats] = [(); 4].map(|()| random.chance(0.5));
    let (size, loops) = (20 + random.below(11), [0.0, 0.12, 0.25][random.below(3)]);
    let [start, end] = [0, 1].map(Place::new);
    loop {
        let net = PetriNet {
            places: 2,
            initial_marking: [start][..].into(),
            final_marking: [end][..].into(),
            ..PetriNet::default()
        };
        let (skips, repeats) = (if has_skips { 0.15 } else { 0.0 }, if has_repeats { 0.15 } else { 0.0 });
        let mut builder = Builder { net, random, activities: 0, has_dependencies, has_or, loops, skips, repeats };
        builder.sequence(start, end, size + if has_repeats { size / 6 } else { 0 }, MOST_THREADS);
        let is_parallel = builder.net.transitions.iter().any(|transition| transition.outputs.len() > 1);
        if is_parallel && (20..=30).contains(&builder.activities) {
            let mut names: Vec<String> = (0..builder.activities).map(|activity| format!("t{activity:02}")).collect();
            builder.random.shuffle(&mut names);
            return NamedNet::new(builder.net, names);
        }
        random = builder.random;
    }
}

impl Builder {
    fn add(&mut self, label: Option<Activity>, inputs: &[Place], outputs: &[Place]) -> usize {
        let mut transition = Transition { label, inputs: inputs.into(), outputs: outputs.into() };
        transition.inputs.sort_unstable();
        transition.outputs.sort_unstable();
        self.net.transitions.push(transition);
        self.net.transitions.len() - 1
    }

    /// `count` sizes of at least 1 that sum to `size`.
    fn shares(&mut self, size: usize, count: usize) -> Vec<usize> {
        let mut cuts: Vec<usize> = (1..size).collect();
        self.random.shuffle(&mut cuts);
        cuts.truncate(count - 1);
        cuts.extend([0, size]);
        cuts.sort_unstable();
        cuts.windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    /// Sometimes lets a choice in one part decide a choice in a later one. Returns the choices that are still free.
    fn tie(&mut self, mut parts: Vec<Vec<Choice>>) -> Vec<Choice> {
        parts.retain(|choices| !choices.is_empty());
        if self.has_dependencies && parts.len() > 1 && self.random.chance(0.7) {
            let last = parts.len() - 1;
            for (earlier, later) in parts[0].remove(0).into_iter().zip(parts[last].remove(0)) {
                let place = self.net.add_place();
                self.net.transitions[earlier].outputs.push(place);
                self.net.transitions[later].inputs.push(place);
            }
        }
        parts.concat()
    }

    fn sequence(&mut self, mut from: Place, to: Place, size: usize, threads: usize) -> Vec<Choice> {
        let count = size.min(2 + self.random.below(4));
        let mut parts = Vec::new();
        for (index, size) in self.shares(size, count).into_iter().enumerate() {
            let next = if index + 1 == count { to } else { self.net.add_place() };
            parts.push(self.part(from, next, size, threads));
            from = next;
        }
        self.tie(parts)
    }

    fn part(&mut self, from: Place, to: Place, size: usize, threads: usize) -> Vec<Choice> {
        if size < 6 && self.random.chance(self.skips) {
            self.add(None, &[from], &[to]);
            self.plain_part(from, to, size, threads);
            return Vec::new();
        }
        if size > 1 && self.random.chance(self.loops) {
            let [first, last] = [(); 2].map(|()| self.net.add_place());
            let back = self.random.below(size.min(3));
            self.add(None, &[from], &[first]);
            self.inner(first, last, size - back, threads);
            if back == 0 {
                self.add(None, &[last], &[first]);
            } else {
                self.sequence(last, first, back, 1);
            }
            // Leaving is twice as likely as going round again.
            (0..2).for_each(|_| _ = self.add(None, &[last], &[to]));
            return Vec::new();
        }
        self.plain_part(from, to, size, threads)
    }

    fn inner(&mut self, from: Place, to: Place, size: usize, threads: usize) -> Vec<Choice> {
        if self.random.chance(0.75) {
            self.sequence(from, to, size, threads)
        } else {
            self.plain_part(from, to, size, threads)
        }
    }

    fn plain_part(&mut self, from: Place, to: Place, size: usize, threads: usize) -> Vec<Choice> {
        if size == 1 {
            let is_repeat = self.activities > 0 && self.random.chance(self.repeats);
            let label = if is_repeat { self.random.below(self.activities) } else { self.activities };
            self.activities += usize::from(!is_repeat);
            self.add(Some(Activity::new(label)), &[from], &[to]);
            Vec::new()
        } else if threads > 1 && self.random.chance(if size > 6 { 0.8 } else { 0.4 }) {
            self.parallel(from, to, size, threads)
        } else if size <= 8 && self.random.chance(0.6) {
            let mut choice = [0; 2];
            for (option, size) in choice.iter_mut().zip(self.shares(size, 2)) {
                let first = self.net.add_place();
                *option = self.add(None, &[from], &[first]);
                self.inner(first, to, size, threads);
            }
            vec![choice]
        } else {
            self.sequence(from, to, size, threads)
        }
    }

    fn parallel(&mut self, from: Place, to: Place, size: usize, threads: usize) -> Vec<Choice> {
        let is_or = self.has_or && self.random.chance(0.5);
        let count = if is_or { 2 } else { size.min(2 + self.random.below(threads - 1)) };
        let [firsts, lasts] = [(); 2].map(|()| (0..count).map(|_| self.net.add_place()).collect::<Vec<_>>());
        self.add(None, &[from], &firsts);
        self.add(None, &lasts, &[to]);
        let branches = self.shares(size, count).into_iter().zip(self.shares(threads, count)).enumerate();
        let parts = branches.map(|(at, (size, threads))| self.inner(firsts[at], lasts[at], size, threads)).collect();
        if !is_or {
            return self.tie(parts);
        }
        (0..2).for_each(|only| _ = self.add(None, &[from], &[firsts[only], lasts[1 - only]]));
        Vec::new()
    }
}

pub fn play(process: &NamedNet, cases: u32, seed: u32) -> Vec<Trace> {
    let log = simulate(process, &SimulateOptions { cases, noise: 0.0, seed }).expect("it is sound");
    log.traces.iter().map(|trace| trace.iter().map(|&activity| log.activities[activity].clone()).collect()).collect()
}

/// The contest's noise: one event is removed, moved or copied.
pub fn disturbed(mut trace: Trace, random: &mut Random) -> Trace {
    if !trace.is_empty() {
        let (at, kind) = (random.below(trace.len()), random.below(5));
        let event = if kind < 3 { trace.remove(at) } else { trace[at].clone() };
        if kind >= 2 {
            trace.insert(random.below(trace.len() + 1), event);
        }
    }
    trace
}
