// Which miner runs, how far it is, and how its best score has grown.
import type { MineOptions } from '#core';
import { counted } from '../../format.ts';
import { plot } from '../../views/plot.ts';
import { choice, note } from '../controls.ts';
import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { leavesNothing } from '../session/filtering.ts';
import type { View } from '../session/view.ts';

const MINERS = {
  swarm: 'Causal net: swarm',
  skeletal: 'Automaton: skeletal',
  heuristics: 'Causal net: Heuristics Miner',
  genetic: 'Causal net: Genetic Miner',
};

const ACTIONS = { stop: 'Stop', keepImproving: 'Keep improving', mineAgain: 'Mine again' };

const nextAction = ({ job, current }: View): keyof typeof ACTIONS =>
  job.kind === 'mining' ? 'stop' : current && current.ending !== 'saved' ? 'keepImproving' : 'mineAgain';

export const search: Panel = {
  id: 'search',
  title: 'Search',
  place: 'side',
  shown: ({ log, held }) => log !== undefined && !held,
  create({ session, watch }) {
    const onchange = () => session.act('configure', { miner: miner.value as MineOptions['miner'] });
    const miner: HTMLSelectElement = choice('Miner', MINERS, onchange);
    const action = button('', () => session.act(nextAction(session.state)));
    const bar = h('progress', { 'aria-label': 'Search' });
    const tried = h('span', { class: 'note' });
    const stopped = note('Stopped early, so another run may give another model.');
    const convergence = h('div');

    watch(['options'], ({ options }) => (miner.value = options.miner ?? 'swarm'));
    watch(['job', 'current', 'filtering'], (state) => {
      action.textContent = ACTIONS[nextAction(state)];
      action.disabled = leavesNothing(state.filtering);
      bar.hidden = state.job.kind !== 'mining';
      stopped.hidden = !bar.hidden || state.current?.ending !== 'stopped';
    });
    watch(['progress', 'history'], ({ progress, history = [], options }) => {
      bar.value = progress?.fraction ?? 0;
      tried.textContent = progress ? `${counted(progress.evaluations, 'candidate')} tried` : '';
      const measure =
        options.miner === 'skeletal'
          ? 'Bits per trace'
          : options.preset || options.miner === 'genetic'
            ? 'Replay fitness'
            : 'F-score';
      const points = history.filter(([, score]) => Number.isFinite(score));
      if (!progress || points.length === 0 || points[0][0] === progress.evaluations) return fill(convergence);
      points.push([progress.evaluations, progress.score]);
      const xName = `${measure} by candidates tried`;
      fill(convergence, plot({ title: `Convergence: ${xName}`, xName, points, steps: true }));
    });
    return h(
      'div',
      { class: 'stack' },
      miner,
      convergence,
      bar,
      h('div', { class: 'row spread' }, tried, action),
      stopped,
    );
  },
};
