// Automata for tests and benchmarks, with a forward algorithm that shares no code with the core's.

/** Entropic relevance of `traces`, in a log with so many `activities`. */
export function bitsPerTrace({ states, arcs }, traces, activities) {
  const leaving = states.map(() => []);
  for (const arc of arcs) leaving[arc.from].push(arc);
  let [total, leftOut] = [0, 0];
  for (const trace of traces) {
    let [belief, bits] = [new Map([[0, 1]]), 0];
    for (const label of [...trace, null]) {
      const next = new Map();
      for (const [state, chance] of belief) {
        for (const { to, probability } of leaving[state]) {
          if (states[to].label === label) next.set(to, (next.get(to) ?? 0) + chance * probability);
        }
      }
      const sum = [...next.values()].reduce((sum, chance) => sum + chance, 0);
      belief = new Map([...next].map(([state, chance]) => [state, chance / sum]));
      bits -= Math.log2(sum);
    }
    total += Number.isFinite(bits) ? bits : (trace.length + 1) * Math.log2(activities + 1);
    leftOut += Number.isFinite(bits) ? 0 : 1;
  }
  const flag = (part) => (part > 0 ? part * Math.log2(traces.length / part) : 0);
  return (total + flag(leftOut) + flag(traces.length - leftOut)) / traces.length;
}

/** The states of one random run, without start and end. It gives up after `longest`. */
function walk({ arcs }, random, longest = Infinity) {
  const path = [];
  for (let state = 0; path.length < longest; path.push(state)) {
    let rest = random();
    const leaving = arcs.filter(({ from }) => from === state);
    state = (leaving.find(({ probability }) => (rest -= probability) < 0) ?? leaving[0]).to;
    if (state === 1) break;
  }
  return path;
}

export function sample(automaton, cases, random) {
  return Array.from({ length: cases }, () => walk(automaton, random).map((state) => automaton.states[state].label));
}

/**
 * An automaton with `size` states besides start and end, about three for each label, and two or three arcs from each.
 * It is drawn again until a run has at most 30 events on average, and visits every state in one run of twenty.
 */
export function randomAutomaton(size, deterministic, random) {
  const below = (bound) => Math.floor(random() * bound);
  const labels = Math.floor(size / 3) + 1;
  const labelled = Array.from({ length: size }, (_, index) => ({ label: 'abcdefghij'[index % labels] }));
  const states = [{ label: null }, { label: null }, ...labelled];
  for (;;) {
    let forks = false;
    const arcs = [...states.keys()].flatMap((from) => {
      if (from === 1) return [];
      const targets = new Set(from > 0 && random() < 0.3 ? [1] : []);
      for (const count = 2 + below(2); targets.size < count;) {
        const to = 2 + below(size);
        const fork = [...targets].some((other) => other !== to && states[other].label === states[to].label);
        if (!(fork && deterministic)) targets.add(to);
        forks ||= fork;
      }
      const weights = [...targets].map(() => 0.25 + random());
      const total = weights.reduce((sum, weight) => sum + weight);
      return [...targets].map((to, index) => ({ from, to, probability: weights[index] / total }));
    });
    const runs = Array.from({ length: 200 }, () => walk({ arcs }, random, 300));
    const visited = labelled.every((_, index) => runs.filter((run) => run.includes(index + 2)).length >= 10);
    const ends = runs.every((run) => run.length < 300) && runs.flat().length <= 30 * runs.length;
    if (visited && ends && (deterministic || forks)) return { states, arcs };
  }
}
