// What the user knows about the net beforehand. A change mines again.
import { note, option } from '../controls.ts';
import { button, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { type Rule, ruleStyles, showRules } from './rules.ts';

export const netKnowledge: Panel = {
  id: 'net-knowledge',
  title: 'What you know',
  place: 'side',
  shown: ({ log, held, options: { miner = 'swarm', preset } }) =>
    log !== undefined && !held && miner === 'swarm' && !preset,
  styles: ruleStyles,
  create({ session, watch }) {
    const noCopies: HTMLInputElement = h('input', {
      type: 'checkbox',
      onchange: () => session.act('configure', { noCopies: noCopies.checked }),
    });
    const activity = h('select', { 'aria-label': 'Activity to keep or hide' });
    const rules = h('div', { class: 'stack' });

    /** A new rule takes the place of the activity's earlier one. */
    const add = (list: 'keep' | 'hide') => () => {
      const others = (names: string[] = []) => names.filter((name) => name !== activity.value);
      const lists = { keep: others(session.state.options.keep), hide: others(session.state.options.hide) };
      lists[list].push(activity.value);
      session.act('configure', lists);
    };

    watch(['filtering'], async ({ log }, signal) => {
      const names = (await log?.call('activities')) ?? [];
      if (!signal.aborted) activity.replaceChildren(...names.map((name) => option(name)));
    });
    watch(['options'], ({ options: { keep = [], hide = [], ...options } }) => {
      noCopies.checked = Boolean(options.noCopies);
      showRules(rules, session, [
        ...keep.map((name, i): Rule => [`${name} is in the model`, { keep: keep.toSpliced(i, 1) }]),
        ...hide.map((name, i): Rule => [`${name} is hidden`, { hide: hide.toSpliced(i, 1) }]),
      ]);
    });
    return h(
      'div',
      { class: 'stack' },
      h('label', { class: 'row' }, noCopies, 'One box for each activity'),
      note('Keep an activity in the model however rare it is, or hide it.'),
      activity,
      h('div', { class: 'row' }, button('Keep', add('keep')), button('Hide', add('hide'))),
      rules,
    );
  },
};
