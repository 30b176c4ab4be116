// The options of the search. Changing one mines again.
import type { MineOptions } from '#core';
import { DEFAULT_FITNESS_WEIGHT, DEFAULT_SEED, freshSeed } from '../../engine/search.ts';
import { choice } from '../controls.ts';
import { button, field, h } from '../dom.ts';
import type { Panel } from '../panel.ts';

export const settings: Panel = {
  id: 'settings',
  title: 'Settings',
  place: 'side',
  shown: ({ log, held }) => log !== undefined && !held,
  create({ session, watch }) {
    const input = (
      attributes: Record<string, string | number | boolean>,
      change: (input: HTMLInputElement) => unknown,
    ) => {
      const element: HTMLInputElement = h('input', {
        ...attributes,
        onchange: () => element.reportValidity() && change(element),
      });
      return element;
    };
    const objective: HTMLSelectElement = choice(
      'Look for',
      { description: 'The real process', score: 'The best F-score' },
      () => session.act('configure', { objective: objective.value as MineOptions['objective'] }),
    );
    const aim = field('Look for', objective);
    aim.title =
      'The real process is the net that describes the log in the fewest bits. The best F-score leaves out more.';
    const weight = input(
      { type: 'range', min: 0.1, max: 0.95, step: 0.05, 'aria-label': 'Fitness against precision' },
      ({ valueAsNumber }) => session.act('configure', { fitnessWeight: valueAsNumber }),
    );
    const holdOut = input({ type: 'checkbox' }, ({ checked }) => session.act('configure', { holdOut: checked }));
    const paper = input({ type: 'checkbox' }, ({ checked }) =>
      session.act('configure', { preset: checked ? 'paper' : undefined }),
    );
    const seed = input({ type: 'number', min: 0, max: 2 ** 32 - 1, required: true }, ({ valueAsNumber }) =>
      session.act('configure', { seed: valueAsNumber }),
    );
    const reseed = async () => session.act('configure', { seed: await freshSeed() });
    const balance = h(
      'div',
      { class: 'slider', title: 'Allow only what is common, or explain every case' },
      h('span', {}, 'Precision'),
      weight,
      h('span', {}, 'Fitness'),
    );

    watch(['options'], ({ options: { miner = 'swarm', ...options } }) => {
      weight.valueAsNumber = options.fitnessWeight ?? DEFAULT_FITNESS_WEIGHT;
      objective.value = options.objective ?? (options.fitnessWeight == null ? 'description' : 'score');
      aim.hidden = miner !== 'swarm' || Boolean(options.preset);
      balance.hidden = aim.hidden || objective.value !== 'score';
      holdOut.checked = Boolean(options.holdOut);
      paper.disabled = miner !== 'swarm' && miner !== 'skeletal';
      paper.checked = !paper.disabled && options.preset === 'paper';
      seed.valueAsNumber = options.seed ?? DEFAULT_SEED;
    });
    return h(
      'div',
      { class: 'stack' },
      aim,
      balance,
      h('label', { class: 'row' }, holdOut, 'Hold out a third of the cases'),
      h('label', { class: 'row' }, paper, 'Algorithm as published'),
      field('Seed', seed),
      button('Try another seed', () => session.attempt(reseed)),
    );
  },
};
