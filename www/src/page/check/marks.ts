// What a check lays over the Petri net's diagram.
import type { Alignment, Report, SavedPetriNet } from '#core';
import type { Diagram, Mark, Overlay } from '../../draw/diagram.ts';
import { counted, formatCount } from '../../format.ts';

const MOST_NOTED = 8;

const transitionNode = ({ places }: SavedPetriNet, transition: number) => places.length + transition;

/** Skips on their transitions and unexpected events on their places, of one activity or of all. */
export function deviationMarks({ model, usage, strays }: Report, activity?: string): Overlay {
  const nodes: (Mark | undefined)[] = [];
  const most = usage.reduce((most, { skipped }) => Math.max(most, skipped), 1);
  model.transitions.forEach(({ label }, index) => {
    const skipped = usage[index]?.skipped;
    const isMarked = label !== null && skipped && (activity ?? label) === label;
    const marked = { badge: `−${formatCount(skipped)}`, note: `Missing at this point ${counted(skipped, 'time')}` };
    nodes[transitionNode(model, index)] = isMarked
      ? { ...marked, warm: true, weight: 0.15 + 0.6 * Math.sqrt(skipped / most) }
      : { weight: 0.1 };
  });
  const shown = strays.filter((stray) => (activity ?? stray.activity) === stray.activity);
  for (const place of new Set(shown.map((stray) => stray.place))) {
    const here = shown.filter((stray) => stray.place === place);
    const lines = here
      .slice(0, MOST_NOTED)
      .map((stray) => `Unexpected ${stray.activity}: ${counted(stray.times, 'time')}`);
    const times = here.reduce((sum, stray) => sum + stray.times, 0);
    nodes[place] = { badge: `+${formatCount(times)}`, note: lines.join('\n') };
  }
  return {
    nodes,
    legend: usage.some(({ fired }) => fired) ? '− missing at this point, + unexpected events' : 'Activity',
  };
}

/** One case's run, with its skips. */
export function caseMarks({ model }: Report, diagram: Diagram, { moves }: Alignment): Overlay {
  const nodes: (Mark | undefined)[] = diagram.nodes.map(() => ({ weight: 0.1 }));
  for (const { kind, transition } of moves) {
    if (kind === 'skipped')
      nodes[transitionNode(model, transition as number)] = { warm: true, weight: 0.5, badge: 'skipped' };
  }
  const run = moves.flatMap(({ transition }) => transition ?? []);
  return { nodes, path: pathOf(model, diagram, run), legend: "The case's run" };
}

/** The run that leads to the flaw, and the parts at fault. */
export function flawMarks({ model, flaw }: Report, diagram: Diagram): Overlay {
  if (!flaw) return {};
  const nodes: (Mark | undefined)[] = diagram.nodes.map(() => ({ weight: 0.1 }));
  const faulty = [...flaw.places, ...flaw.transitions.map((transition) => transitionNode(model, transition))];
  for (const node of faulty) nodes[node] = { warm: true, weight: 0.5, badge: '!', note: flaw.reason };
  const path = pathOf(model, diagram, flaw.run);
  return { nodes, path: { ...path, nodes: [diagram.start ?? 0, ...faulty] }, legend: 'The way to the flaw' };
}

function pathOf(model: SavedPetriNet, { edges }: Diagram, run: number[]): NonNullable<Overlay['path']> {
  const fired = new Set(run.map((transition) => transitionNode(model, transition)));
  return {
    nodes: [],
    edges: [...edges.keys()].filter((edge) => fired.has(edges[edge].from) || fired.has(edges[edge].to)),
  };
}
