// Hides an automaton's lightest arcs from the picture. The model and its figures stay as they are.
import type { Overlay } from '../../draw/diagram.ts';
import { counted, formatShare } from '../../format.ts';
import { type Automaton, automatonOf } from '../../model.ts';
import { h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import type { View } from '../session/view.ts';

/** The slider's stops: the most traffic that may be hidden. */
const SHARES = [0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3];

/** The arcs below the highest count that keeps them within `share` of the traffic, and the states left without arcs. */
function rareParts({ states, arcs }: Automaton, share: number) {
  const total = arcs.reduce((sum, { count }) => sum + count, 0);
  const counts = arcs.map(({ count }) => count).sort((a, b) => a - b);
  let sum = 0;
  const threshold = share > 0 ? (counts.find((count) => (sum += count) > share * total) ?? 0) : 0;
  const edges = new Set([...arcs.keys()].filter((arc) => arcs[arc].count < threshold));
  const linked = new Set(arcs.flatMap(({ from, to }, arc) => (edges.has(arc) ? [] : [from, to])));
  const nodes = new Set([...states.keys()].filter((state) => !linked.has(state)));
  const traffic = [...edges].reduce((hidden, arc) => hidden + arcs[arc].count, 0) / total;
  const note = `${counted(edges.size, 'arc')} hidden, with ${formatShare(traffic)} of the traffic`;
  return edges.size > 0 ? { nodes, edges, note } : undefined;
}

export function rareArcsOverlay({ shown, hiddenShare = 0 }: Pick<View, 'shown' | 'hiddenShare'>): Overlay | undefined {
  const automaton = automatonOf(shown);
  const hidden = automaton && rareParts(automaton, hiddenShare);
  return hidden ? { hidden } : undefined;
}

export const rareArcs: Panel = {
  id: 'rare-arcs',
  title: 'Rare arcs',
  place: 'side',
  shown: ({ shown }) => automatonOf(shown) !== undefined,
  create({ session, watch }) {
    const slider: HTMLInputElement = h('input', {
      type: 'range',
      min: 0,
      max: SHARES.length - 1,
      'aria-label': 'Hide rare arcs',
      oninput: () => session.act('hideRareArcs', SHARES[slider.valueAsNumber]),
    });
    const note = h('p', { class: 'note' });
    watch(['shown', 'hiddenShare'], (state) => {
      slider.valueAsNumber = SHARES.indexOf(state.hiddenShare ?? 0);
      note.textContent = `${rareArcsOverlay(state)?.hidden?.note ?? 'This slider hides no arcs'}.`;
      slider.setAttribute('aria-valuetext', note.textContent);
    });
    const range = h('div', { class: 'slider' }, h('span', {}, 'Show'), slider, h('span', {}, 'Hide'));
    return h('div', { class: 'stack' }, range, note);
  },
};
