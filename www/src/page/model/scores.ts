import { fitInWords } from '../../draw/caption.ts';
import { counted, formatCount, formatScore } from '../../format.ts';
import { type Automaton, type Net, outlineOf, type PetriNet } from '../../model.ts';
import { note } from '../controls.ts';
import { type Child, figures, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';

export const scores: Panel = {
  id: 'scores',
  title: 'Quality',
  place: 'side',
  shown: ({ shown }) => shown !== undefined && shown.kind !== 'map',
  create({ watch }) {
    const element = h('div', { class: 'scores' });
    watch(['shown', 'isPassing'], ({ shown, isPassing }) => {
      if (!shown || shown.kind === 'map') return;
      const [first, ...rest] = shown.kind === 'automaton' ? automatonScores(shown) : netScores(shown);
      const fit = fitInWords(shown);
      const searching = isPassing && h('p', { class: 'warning' }, 'Still searching, so these figures will change.');
      fill(element, first, fit && h('p', {}, fit), searching, ...rest);
    });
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

function netScores(net: Net | PetriNet): Child[] {
  const { parts } = outlineOf(net);
  const heldOut = 'heldOutFitness' in net ? net.heldOutFitness : null;
  const lacks = net.fitness == null ? 'no scores' : 'no precision';
  return [
    net.fitness != null && figures(...qualityFigures(net)),
    net.sound === false && h('p', { class: 'warning' }, `This net is not sound, so it has ${lacks}.`),
    heldOut != null && h('p', {}, `Fitness on held-out cases: ${formatScore(heldOut)}`),
    note(`${net.sound ? 'Sound: every case can finish. ' : ''}${parts}.`),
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
    !automaton.fit &&
      automaton.casesLeftOut > 0 &&
      h('p', { class: 'warning' }, `Leaves out ${counted(automaton.casesLeftOut, 'rare case')}.`),
    note('Fewer bits mean better predictions.'),
  ];
}
