// Models as diagrams. The first nodes are the model's own, and the first edges its arcs.
//
// Bindings read as in BPMN. The alternatives of a plain choice touch their task, and anything nested gets gateways.
// In a tangle of subsets, an arc that is in several of them passes through an AND gateway of its own.
import { counted, formatCount, formatShare } from '../format.ts';
import {
  arcName,
  type Automaton,
  type Model,
  type Net,
  type Outline,
  outlineOf,
  type PetriNet,
  type Step,
} from '../model.ts';
import { type Binding, factor, inWords, tasksOf } from './bindings.ts';
import type { Diagram, DiagramEdge, DiagramNode, Overlay, Picture } from './diagram.ts';

type Branch = DiagramEdge['branch'];

/** Nobody could read a Petri net with more, and it would take seconds to paint. */
const MOST_PETRI_NODES = 3000;

export function diagramOf(model: Model): Diagram {
  const outline = outlineOf(model);
  if (model.kind === 'net') return netDiagram(model, outline);
  return model.kind === 'automaton' ? automatonDiagram(model, outline) : petriDiagram(model, outline);
}

/** None for a model that has no layout. */
export const pictureOf = (model?: Model, overlay?: Overlay): Picture | undefined =>
  model?.layout && { diagram: diagramOf(model), layout: model.layout, overlay };

export const isTooLarge = (model: Model): boolean =>
  model.kind === 'petriNet' && model.places.length + model.transitions.length > MOST_PETRI_NODES;

/** Square roots keep the rare parts visible beside the frequent ones. */
function scaleTo(parts: { count: number }[]): (count: number) => number {
  const most = parts.reduce((most, part) => Math.max(most, part.count), 1);
  return (count) => Math.min(1, Math.sqrt(count / most));
}

function nodesOf(steps: (Automaton['states'][number] & { context?: string | null })[], names: Step[]): DiagramNode[] {
  const weigh = scaleTo(steps.filter((step) => step.label != null));
  return steps.map(({ label, count, context }, index) => ({
    shape: index === 0 ? 'start' : index === 1 ? 'end' : label == null ? 'silent' : 'activity',
    label: label ?? undefined,
    context: context ?? undefined,
    text: formatCount(count),
    weight: weigh(count),
    title: `${names[index].name}: ${counted(count, index < 2 ? 'case' : 'time')}`,
  }));
}

function automatonDiagram(automaton: Automaton, { steps, parts }: Outline): Diagram {
  const weigh = scaleTo(automaton.arcs);
  return {
    title: `Automaton with ${parts}`,
    nodes: nodesOf(automaton.states, steps),
    edges: automaton.arcs.map(({ from, to, count, probability }) => ({
      from,
      to,
      text: formatShare(probability),
      weight: weigh(count),
      title: `${arcName(steps, { from, to })}: ${formatShare(probability)}, ${counted(count, 'time')}`,
    })),
  };
}

function petriDiagram({ places, transitions, arcs }: PetriNet, { steps, parts }: Outline): Diagram {
  const weigh = scaleTo(transitions.map(({ count }) => ({ count: count ?? 0 })));
  const nodes = places.map(({ initialTokens: first, finalTokens: last }, place): DiagramNode => {
    const roles = [first && `starts with ${counted(first, 'token')}`, last && `ends with ${counted(last, 'token')}`];
    return {
      shape: first + last !== 1 ? 'place' : first ? 'start' : 'end',
      label: first ? `${first}` : undefined,
      weight: 1,
      title: [steps[place].name, ...roles].filter(Boolean).join(', '),
    };
  });
  for (const { label, count } of transitions) {
    const { name } = steps[nodes.length];
    const figures =
      count == null
        ? { weight: 0.3, title: name }
        : { weight: weigh(count), title: `${name}: ${counted(count, 'time')}`, text: formatCount(count) };
    nodes.push({ shape: label == null ? 'silent' : 'activity', label: label ?? undefined, ...figures });
  }
  const edges = arcs.map(({ from, to, tokens }): DiagramEdge => {
    const { weight, title } = nodes[Math.max(from, to)];
    return { from, to, weight, title, text: tokens > 1 ? `×${tokens}` : undefined };
  });
  const start = places.findIndex(({ initialTokens }) => initialTokens > 0);
  return { title: `Petri net with ${parts}`, nodes, edges, start: Math.max(start, 0) };
}

function netDiagram(net: Net, { steps, parts }: Outline): Diagram {
  const weigh = scaleTo(net.arcs);
  const nodes = nodesOf(net.tasks, steps);
  const edges: DiagramEdge[] = net.arcs.map(({ from, to, count }) => ({
    from,
    to,
    text: formatCount(count),
    weight: weigh(count),
    title: `${arcName(steps, { from, to })}: ${counted(count, 'time')}`,
  }));
  const arcIndex = new Map(net.arcs.map(({ from, to }, index) => [`${from} ${to}`, index]));

  function drawCondition(owner: number, leaving: boolean): void {
    const arcTo = (other: number) => arcIndex.get(leaving ? `${owner} ${other}` : `${other} ${owner}`) as number;
    const countOf = (binding: Binding): number => {
      if (binding.kind === 'task') return net.arcs[arcTo(binding.task)].count;
      if (binding.kind === 'tangle') return countOf(factor([binding.subsets[0]]));
      return binding.kind === 'and'
        ? countOf(binding.parts[0])
        : binding.parts.reduce((sum, part) => sum + countOf(part), 0);
    };
    const gateway = (shape: 'and' | 'xor', binding: Binding) => {
      const title = `${steps[owner].name} ${leaving ? 'enables' : 'waits for'} ${inWords(binding, (task) => steps[task].name)}`;
      return nodes.push({ shape, weight: 1, title, owner }) - 1;
    };
    const link = (near: number, far: number, binding: Binding, branch?: Branch) => {
      const [from, to] = leaving ? [near, far] : [far, near];
      const carries = tasksOf(binding).map(arcTo);
      edges.push({ from, to, weight: weigh(countOf(binding)), title: nodes[far].title, branch, carries });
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
  return { title: `Causal net with ${parts}`, nodes, edges };
}
