// A Petri net as a diagram: its places, beginning with the first one that is marked, and then its transitions.
import type { CheckReport, NamedNet } from '../engine/check-types.ts';
import { counted, formatCount } from '../format.ts';
import type { Diagram, DiagramEdge, DiagramNode } from './diagram.ts';

/** The node of a place, and the place of a node. */
export function placeNode({ net }: NamedNet, place: number): number {
  const [start = 0] = net.initialMarking;
  return place === start ? 0 : place === 0 ? start : place;
}

export const transitionNode = ({ net }: NamedNet, transition: number): number => net.places + transition;

const tokensIn = (places: number[], place: number) => places.filter((other) => other === place).length;

/** `usage` is empty for a net without frequencies. */
export function petriDiagram(model: NamedNet, usage: CheckReport['usage']): Diagram {
  const { places, transitions, initialMarking, finalMarking } = model.net;
  const most = usage.reduce((most, { fired }) => Math.max(most, fired), 0);
  const nodes = Array.from({ length: places }, (_, node): DiagramNode => {
    const place = placeNode(model, node);
    const [first, last] = [tokensIn(initialMarking, place), tokensIn(finalMarking, place)];
    const roles = [first && `starts with ${counted(first, 'token')}`, last && `ends with ${counted(last, 'token')}`];
    return {
      shape: first + last !== 1 ? 'place' : first ? 'start' : 'end',
      label: first ? `${first}` : undefined,
      weight: 1,
      title: [`Place ${model.places[place]}`, ...roles].filter(Boolean).join(', '),
    };
  });
  const edges: DiagramEdge[] = [];
  transitions.forEach(({ label, inputs, outputs }, index) => {
    const name = label === null ? undefined : model.activities[label];
    const weight = most ? Math.sqrt(usage[index].fired / most) : 0.3;
    const title = `${name ?? 'Silent step'}${most ? `: ${counted(usage[index].fired, 'time')}` : ''}`;
    const text = most ? formatCount(usage[index].fired) : undefined;
    const node =
      nodes.push({ shape: name === undefined ? 'silent' : 'activity', label: name, text, weight, title }) - 1;
    for (const side of [inputs, outputs]) {
      for (const place of new Set(side)) {
        const [from, to] = side === inputs ? [placeNode(model, place), node] : [node, placeNode(model, place)];
        const tokens = tokensIn(side, place);
        edges.push({ from, to, weight, title, text: tokens > 1 ? `×${tokens}` : undefined });
      }
    }
  });
  const size = `${counted(places, 'place')} and ${counted(transitions.length, 'transition')}`;
  return { title: `Petri net with ${size}`, nodes, edges };
}
