// Models as diagrams. The first nodes are the model's own, and the first edges its arcs.
//
// Bindings read as in BPMN. The alternatives of a plain choice touch their task, and anything nested gets gateways.
// In a tangle of subsets, an arc that is in several of them passes through an AND gateway of its own.
import type { NodeCounts } from '#core';
import { counted, formatCount, formatShare } from '../format.ts';
import { arcName, type Automaton, type Model, type Net, type Outline, outlineOf, type PetriNet } from '../model.ts';
import { type Binding, factor, inWords, tasksOf } from './bindings.ts';
import type { Diagram, DiagramEdge, DiagramNode, Overlay, Picture } from './diagram.ts';
import { mapDiagram } from './map-diagram.ts';
import { countScale } from './scales.ts';

type Branch = DiagramEdge['branch'];

/** Nobody could read a Petri net with more, and it would take seconds to paint. */
const MOST_PETRI_NODES = 3000;

export function diagramOf(model: Model): Diagram {
  const outline = outlineOf(model);
  if (model.kind === 'map') return mapDiagram(model, outline);
  if (model.kind === 'net') return netDiagram(model, outline);
  return model.kind === 'automaton' ? automatonDiagram(model, outline) : petriDiagram(model, outline);
}

/** None for a model that has no layout. */
export const pictureOf = (model?: Model, overlay?: Overlay): Picture | undefined =>
  model?.layout && { diagram: diagramOf(model), layout: model.layout, overlay };

export const isTooLarge = (model: Model): boolean =>
  model.kind === 'petriNet' && model.places.length + model.transitions.length > MOST_PETRI_NODES;

/** In words, with what does not fit. */
export const deviationsOf = ({ skipped, outOfPlace }: NodeCounts): string[] =>
  [skipped && `${formatCount(skipped)} skipped`, outOfPlace && `${formatCount(outOfPlace)} out of place`].filter(
    (text): text is string => Boolean(text),
  );

/**
 * What nets and automata share. A model without a `fit` has the counts of its alignments, which are the log's own only
 * if it is `exact`, and its layout may be of version 1.
 */
function skeletonOf(
  model: Net | Automaton,
  nodes: (NodeCounts & { count: number })[],
  { steps }: Outline,
  exact: boolean,
) {
  const mark = model.fit || exact ? '' : '~';
  const version = !model.fit && model.layout?.version === 1 ? 1 : undefined;
  const counts = nodes.map(({ events, count }) => events ?? count);
  const weigh = countScale(counts.filter((_, index) => steps[index].label !== undefined));
  return {
    mark,
    version,
    note: mark ? "~ Counted on the model, and not on the log's own events" : undefined,
    nodes: steps.map(({ label, name, isCopy, context }, index): DiagramNode => {
      const deviations = deviationsOf(nodes[index]);
      const count = mark + counted(counts[index], index < 2 ? 'case' : 'time');
      return {
        shape: index === 0 ? 'start' : index === 1 ? 'end' : label === undefined ? 'silent' : 'activity',
        ...(version === 1 ? { label, context: context ?? undefined } : { label: label && name }),
        isCopy,
        text: mark + formatCount(counts[index]),
        deviations,
        weight: weigh(counts[index]),
        title: `${name}${context ? ` (${context})` : ''}: ${[count, ...deviations].join(', ')}`,
      };
    }),
  };
}

function automatonDiagram(automaton: Automaton, outline: Outline): Diagram {
  const { steps, parts } = outline;
  const exact = !automaton.casesLeftOut && automaton.heldOutBitsPerTrace == null;
  const { mark, ...skeleton } = skeletonOf(automaton, automaton.states, outline, exact);
  const weigh = countScale(automaton.arcs.map(({ count }) => count));
  return {
    title: `Automaton with ${parts}`,
    ...skeleton,
    shares: automaton.fit ? "The share of a box's events that go this way" : "The model's chance of the next step",
    edges: automaton.arcs.map(({ from, to, count, probability }) => ({
      from,
      to,
      text: formatShare(automaton.fit ? count / (automaton.states[from].events || 1) : probability),
      weight: weigh(count),
      title: `${arcName(steps, { from, to })}: ${mark}${counted(count, 'time')}, and a chance of ${formatShare(probability)} in the model`,
    })),
  };
}

function petriDiagram({ places, transitions, arcs }: PetriNet, { steps, parts }: Outline): Diagram {
  const weigh = countScale(transitions.map(({ events }) => events ?? 0));
  const nodes = places.map(({ initialTokens: first, finalTokens: last }, place): DiagramNode => {
    const roles = [first && `starts with ${counted(first, 'token')}`, last && `ends with ${counted(last, 'token')}`];
    return {
      shape: first + last !== 1 ? 'place' : first ? 'start' : 'end',
      label: first ? `${first}` : undefined,
      weight: 1,
      title: [steps[place].name, ...roles].filter(Boolean).join(', '),
    };
  });
  for (const transition of transitions) {
    const [{ label, name, isCopy }, { events }] = [steps[nodes.length], transition];
    const deviations = deviationsOf(transition);
    const figures =
      events == null
        ? { weight: 0.3, title: name }
        : {
            weight: weigh(events),
            title: `${name}: ${[counted(events, 'time'), ...deviations].join(', ')}`,
            text: formatCount(events),
          };
    nodes.push({
      shape: label === undefined ? 'silent' : 'activity',
      label: label && name,
      isCopy,
      deviations,
      ...figures,
    });
  }
  const edges = arcs.map(({ from, to, tokens }): DiagramEdge => {
    const { weight, title } = nodes[Math.max(from, to)];
    return { from, to, weight, title, text: tokens > 1 ? `×${tokens}` : undefined };
  });
  const start = places.findIndex(({ initialTokens }) => initialTokens > 0);
  return { title: `Petri net with ${parts}`, nodes, edges, start: Math.max(start, 0) };
}

function netDiagram(net: Net, outline: Outline): Diagram {
  const { steps, parts } = outline;
  const { mark, nodes, ...about } = skeletonOf(
    net,
    net.tasks,
    outline,
    net.fitness === 1 && net.heldOutFitness == null,
  );
  // The layout follows the model's own flow, which deviations would otherwise tear.
  const flows = net.arcs.map(({ count, supposed = 0 }) => count + supposed);
  const [weigh, weighFlow] = [countScale(net.arcs.map(({ count }) => count)), countScale(flows)];
  const edges: DiagramEdge[] = net.arcs.map(({ from, to, count, supposed }, arc) => ({
    from,
    to,
    text: mark + formatCount(count),
    weight: weigh(count),
    flow: weighFlow(flows[arc]),
    title: `${arcName(steps, { from, to })}: ${mark}${counted(count, 'time')}${supposed ? `, and ${formatCount(supposed)} that only the model supposes` : ''}`,
  }));
  const arcIndex = new Map(net.arcs.map(({ from, to }, index) => [`${from} ${to}`, index]));

  function drawCondition(owner: number, leaving: boolean): void {
    const arcTo = (other: number) => arcIndex.get(leaving ? `${owner} ${other}` : `${other} ${owner}`) as number;
    const sum = (binding: Binding, figure: (arc: number) => number): number => {
      if (binding.kind === 'task') return figure(arcTo(binding.task));
      if (binding.kind === 'tangle') return sum(factor([binding.subsets[0]]), figure);
      return binding.kind === 'and'
        ? sum(binding.parts[0], figure)
        : binding.parts.reduce((total, part) => total + sum(part, figure), 0);
    };
    const gateway = (shape: 'and' | 'xor', binding: Binding) => {
      const title = `${steps[owner].name} ${leaving ? 'enables' : 'waits for'} ${inWords(binding, (task) => steps[task].name)}`;
      return nodes.push({ shape, weight: 1, title, owner }) - 1;
    };
    const link = (near: number, far: number, binding: Binding, branch?: Branch) => {
      const [from, to] = leaving ? [near, far] : [far, near];
      const carries = tasksOf(binding).map(arcTo);
      const [weight, flow] = [
        weigh(sum(binding, (arc) => net.arcs[arc].count)),
        weighFlow(sum(binding, (arc) => flows[arc])),
      ];
      edges.push({ from, to, weight, flow, title: nodes[far].title, branch, carries });
    };

    /** Draws `binding` outwards from the node `near`. */
    function attach(binding: Binding, near: number, branch?: Branch): void {
      if (binding.kind === 'task') {
        const edge = edges[arcTo(binding.task)];
        edge[leaving ? 'from' : 'to'] = near;
        if (branch === 'xor') edge.branch = branch;
        else edge.branch ??= branch;
        return;
      }
      // Arcs that merge need no gateway, and nor do those that leave a task as alternatives.
      if (binding.kind === 'xor' && near === owner) {
        return binding.parts.forEach((part) => attach(part, owner, leaving ? 'xor' : undefined));
      }
      const own = gateway(binding.kind === 'xor' ? 'xor' : 'and', binding);
      link(near, own, binding, branch);
      if (binding.kind === 'tangle') untangle(binding.subsets, own);
      else binding.parts.forEach((part) => attach(part, own, binding.kind === 'and' ? 'and' : undefined));
    }

    function untangle(subsets: number[][], all: number): void {
      const ends = subsets.map((subset) => {
        const one = gateway('xor', factor([subset]));
        link(all, one, factor([subset]), 'and');
        return one;
      });
      for (const task of new Set(subsets.flat())) {
        const leaf: Binding = { kind: 'task', task };
        const touched = ends.filter((_, subset) => subsets[subset].includes(task));
        const end = touched.length === 1 ? touched[0] : gateway('and', leaf);
        if (touched.length > 1) touched.forEach((near) => link(near, end, leaf, 'and'));
        attach(leaf, end);
      }
    }

    const condition = net.tasks[owner][leaving ? 'outputs' : 'inputs'];
    if (condition.length > 0) attach(factor(condition), owner);
  }

  for (const task of net.tasks.keys()) for (const leaving of [true, false]) drawCondition(task, leaving);
  return { title: `Causal net with ${parts}`, nodes, edges, ...about };
}
