// Which miner runs, how far it is, and how its best score has grown.
import type { MineOptions } from '../../engine/calls/mine.ts';
import { counted } from '../../format.ts';
import { plot } from '../../views/plot.ts';
import { choice } from '../controls.ts';
import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';

const MINERS = {
  swarm: 'Causal net: swarm',
  skeletal: 'Automaton: skeletal',
  heuristics: 'Causal net: Heuristics Miner',
  genetic: 'Causal net: Genetic Miner',
};

export const search: Panel = {
  id: 'search',
  title: 'Search',
  place: 'side',
  shown: ({ log }) => log !== undefined,
  create({ session, watch }) {
    const onchange = () => session.mine({ miner: miner.value as MineOptions['miner'], preset: undefined });
    const miner: HTMLSelectElement = choice('Miner', MINERS, onchange);
    const act = () =>
      session.state.phase === 'mining' ? session.stop() : session.canImprove ? session.keepImproving() : session.mine();
    const action = button('', act);
    const bar = h('progress', { 'aria-label': 'Search' });
    const tried = h('span', { class: 'note' });
    const convergence = h('div');

    watch(['options'], ({ options }) => (miner.value = options.miner ?? 'swarm'));
    watch(['phase'], ({ phase }) => {
      action.textContent = phase === 'mining' ? 'Stop' : session.canImprove ? 'Keep improving' : 'Mine again';
      bar.hidden = phase !== 'mining';
    });
    watch(['progress', 'history'], ({ progress, history, options }) => {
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
    return h('div', { class: 'stack' }, miner, convergence, bar, h('div', { class: 'row spread' }, tried, action));
  },
};
