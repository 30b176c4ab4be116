import { counted, formatCount, formatScore } from '../../format.ts';
import type { Automaton, Net } from '../../model.ts';
import { note } from '../controls.ts';
import { type Child, figures, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';

export const scores: Panel = {
  id: 'scores',
  title: 'Quality',
  place: 'side',
  compact: true,
  shown: ({ model }) => model !== undefined,
  create({ watch }) {
    const element = h('div');
    watch(
      ['model'],
      ({ model }) => model && fill(element, ...(model.kind === 'net' ? netScores(model) : automatonScores(model))),
    );
    return element;
  },
};

export function qualityFigures(of: Pick<Net, 'fitness' | 'precision' | 'fScore'>): Parameters<typeof figures> {
  return [
    ['Fitness', formatScore(of.fitness), 'How much of what happened the model can replay'],
    ['Precision', formatScore(of.precision), 'How much of what the model allows did happen'],
    ['F-score', formatScore(of.fScore), 'The harmonic mean of fitness and precision'],
  ];
}

function netScores(net: Net): Child[] {
  const size = `${counted(net.tasks.length - 2, 'task')}, ${counted(net.arcs.length, 'arc')}`;
  if (!net.sound) return [h('p', { class: 'warning' }, 'This net is not sound, so it has no scores.'), note(size)];
  return [
    figures(...qualityFigures(net)),
    net.heldOutFitness != null && h('p', {}, `Fitness on held-out cases: ${formatScore(net.heldOutFitness)}`),
    note(`Sound: every case can finish. ${size}.`),
  ];
}

function automatonScores(automaton: Automaton): Child[] {
  const heldOut = automaton.heldOutBitsPerTrace;
  return [
    figures(
      [
        'Bits per trace',
        automaton.bitsPerTrace?.toFixed(2),
        'Entropic relevance: the bits needed to describe a case with this model',
      ],
      ['States', formatCount(automaton.states.length)],
      ['Arcs', formatCount(automaton.arcs.length)],
    ),
    heldOut != null && h('p', {}, `Bits per held-out trace: ${heldOut.toFixed(2)}`),
    automaton.casesLeftOut > 0 &&
      h('p', { class: 'warning' }, `Leaves out ${counted(automaton.casesLeftOut, 'rare case')}.`),
    note('Fewer bits mean better predictions.'),
  ];
}
