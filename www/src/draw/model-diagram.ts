// Causal nets and automata as diagrams. The first nodes are the model's tasks or states and the first edges its arcs.
//
// Bindings read as in BPMN. A condition with one subset is a plain choice, and its arcs touch the task. One with
// several has an AND gateway with a branch for each subset, which leads to an XOR gateway if the subset holds a choice.
// An arc that is in several subsets at one end passes through an AND gateway of its own.
import { counted, formatCount, formatShare } from '../format.ts';
import type { Automaton, Model, Net } from '../model.ts';
import type { Diagram, DiagramEdge, DiagramNode } from './diagram.ts';

type Step = { label: string | null; count: number; context?: string | null };

export function diagramOf(model: Model): Diagram {
  return model.kind === 'net' ? netDiagram(model) : automatonDiagram(model);
}

/** What a task or state is called in sentences. */
export function nameOf(model: Model, index: number): string {
  const { label, context }: Step = (model.kind === 'net' ? model.tasks : model.states)[index];
  return label == null ? (['Start', 'End'][index] ?? 'Silent step') : context ? `${label} (${context})` : label;
}

/** Square roots keep the rare parts visible beside the frequent ones. */
function scaleTo(parts: { count: number }[]): (count: number) => number {
  const most = parts.reduce((most, part) => Math.max(most, part.count), 1);
  return (count) => Math.min(1, Math.sqrt(count / most));
}

function nodesOf(model: Model, steps: Step[]): DiagramNode[] {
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
    nodes: nodesOf(automaton, automaton.states),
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
  const nodes = nodesOf(net, net.tasks);
  const edges: DiagramEdge[] = net.arcs.map(({ from, to, count }) => ({
    from,
    to,
    text: formatCount(count),
    weight: weigh(count),
    title: `${nameOf(net, from)} → ${nameOf(net, to)}: ${counted(count, 'time')}`,
  }));
  const arcIndex = new Map(net.arcs.map(({ from, to }, index) => [`${from} ${to}`, index]));

  net.tasks.forEach((task, owner) => {
    for (const leaving of [true, false]) {
      const condition = leaving ? task.outputs : task.inputs;
      const arcTo = (other: number) => arcIndex.get(leaving ? `${owner} ${other}` : `${other} ${owner}`) as number;
      if (condition.length < 2) {
        if (leaving && condition[0]?.length > 1)
          condition[0].forEach((other) => (edges[arcTo(other)].branch ??= 'xor'));
        continue;
      }
      const choice = (subset: number[]) => subset.map((other) => nameOf(net, other)).join(' or ');
      const sentence = (subsets: number[][]) =>
        `${nameOf(net, owner)} ${leaving ? 'enables' : 'waits for'} ${subsets.map(choice).join('; and ')}`;
      const gateway = (shape: 'and' | 'xor', title: string) => nodes.push({ shape, weight: 1, title, owner }) - 1;
      const link = (near: number, far: number, others: number[], branch?: 'and') => {
        const carries = [...new Set(others)].map(arcTo);
        const count = Math.min(
          task.count,
          carries.reduce((sum, arc) => sum + net.arcs[arc].count, 0),
        );
        const [from, to] = leaving ? [near, far] : [far, near];
        edges.push({ from, to, weight: weigh(count), title: nodes[far].title, branch, carries });
      };

      const all = gateway('and', sentence(condition));
      link(owner, all, condition.flat());
      const ends = condition.map((subset) => {
        if (subset.length === 1) return all;
        const one = gateway('xor', sentence([subset]));
        link(all, one, subset, 'and');
        return one;
      });
      for (const other of new Set(condition.flat())) {
        const touched = ends.filter((_, subset) => condition[subset].includes(other));
        const end = touched.length === 1 ? touched[0] : gateway('and', `${nameOf(net, other)} serves several branches`);
        if (touched.length > 1) touched.forEach((near) => link(near, end, [other], 'and'));
        edges[arcTo(other)][leaving ? 'from' : 'to'] = end;
        if (leaving && end === all) edges[arcTo(other)].branch = 'and';
        else if (end === all) edges[arcTo(other)].branch ??= 'and';
      }
    }
  });
  const tasks = counted(net.tasks.length - 2, 'task');
  return { title: `Causal net with ${tasks} and ${counted(net.arcs.length, 'arc')}`, nodes, edges };
}
