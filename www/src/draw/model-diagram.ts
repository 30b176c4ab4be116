// Causal nets and automata as diagrams. The first nodes are the model's tasks or states and the first edges its arcs.
//
// Bindings read as in BPMN. The alternatives of a plain choice touch their task, and anything nested gets gateways.
// In a tangle of subsets, an arc that is in several of them passes through an AND gateway of its own.
import { counted, formatCount, formatShare } from '../format.ts';
import { type Automaton, type Model, type Net, stepsOf } from '../model.ts';
import { type Binding, factor, inWords, tasksOf } from './bindings.ts';
import type { Diagram, DiagramEdge, DiagramNode } from './diagram.ts';

type Branch = DiagramEdge['branch'];

export function diagramOf(model: Model): Diagram {
  return model.kind === 'net' ? netDiagram(model) : automatonDiagram(model);
}

/** What a task or state is called in sentences. */
export function nameOf(model: Model, index: number): string {
  const { label, context } = stepsOf(model)[index];
  return label == null ? (['Start', 'End'][index] ?? 'Silent step') : context ? `${label} (${context})` : label;
}

export function arcName(model: Model, index: number): string {
  const { from, to } = model.arcs[index];
  return `${nameOf(model, from)} → ${nameOf(model, to)}`;
}

/** Square roots keep the rare parts visible beside the frequent ones. */
function scaleTo(parts: { count: number }[]): (count: number) => number {
  const most = parts.reduce((most, part) => Math.max(most, part.count), 1);
  return (count) => Math.min(1, Math.sqrt(count / most));
}

function nodesOf(model: Model): DiagramNode[] {
  const steps = stepsOf(model);
  const weigh = scaleTo(steps.filter((step) => step.label != null));
  return steps.map(({ label, count, context }, index) => ({
    shape: index === 0 ? 'start' : index === 1 ? 'end' : label == null ? 'silent' : 'activity',
    label: label ?? undefined,
    context: context ?? undefined,
    text: formatCount(count),
    weight: weigh(count),
    title: `${nameOf(model, index)}: ${counted(count, index < 2 ? 'case' : 'time')}`,
  }));
}

function automatonDiagram(automaton: Automaton): Diagram {
  const weigh = scaleTo(automaton.arcs);
  return {
    title: `Automaton with ${counted(automaton.states.length, 'state')} and ${counted(automaton.arcs.length, 'arc')}`,
    nodes: nodesOf(automaton),
    edges: automaton.arcs.map(({ from, to, count, probability }) => ({
      from,
      to,
      text: formatShare(probability),
      weight: weigh(count),
      title: `${nameOf(automaton, from)} → ${nameOf(automaton, to)}: ${formatShare(probability)}, ${counted(count, 'time')}`,
    })),
  };
}

function netDiagram(net: Net): Diagram {
  const weigh = scaleTo(net.arcs);
  const nodes = nodesOf(net);
  const edges: DiagramEdge[] = net.arcs.map(({ from, to, count }) => ({
    from,
    to,
    text: formatCount(count),
    weight: weigh(count),
    title: `${nameOf(net, from)} → ${nameOf(net, to)}: ${counted(count, 'time')}`,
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
      const title = `${nameOf(net, owner)} ${leaving ? 'enables' : 'waits for'} ${inWords(binding, (task) => nameOf(net, task))}`;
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
  const tasks = counted(net.tasks.length - 2, 'task');
  return { title: `Causal net with ${tasks} and ${counted(net.arcs.length, 'arc')}`, nodes, edges };
}
