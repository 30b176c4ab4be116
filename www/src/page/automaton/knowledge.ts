// The skeletal miner's own settings: what the user knows beforehand, the code and the parts. A change mines again.
import type { MineOptions } from '#core';
import { choice, note, option } from '../controls.ts';
import { button, field, h } from '../dom.ts';
import { type Rule, ruleStyles, showRules } from '../model/rules.ts';
import type { Panel } from '../panel.ts';

export const knowledge: Panel = {
  id: 'knowledge',
  title: 'Automaton settings',
  place: 'side',
  shown: ({ log, held, options }) => log !== undefined && !held && options.miner === 'skeletal',
  styles: ruleStyles,
  create({ session, watch }) {
    const activity = h('select', { 'aria-label': 'Activity' });
    const claim = h('select', { 'aria-label': 'What you know of it' });
    const rules = h('div', { class: 'stack' });
    const code: HTMLSelectElement = choice('Code', { bayes: 'Bayesian', mdl: 'MDL' }, () =>
      session.act('configure', { code: code.value as MineOptions['code'] }),
    );
    const parts: HTMLInputElement = h('input', {
      type: 'number',
      min: 1,
      max: 64,
      required: true,
      onchange: () => parts.reportValidity() && session.act('configure', { parts: parts.valueAsNumber }),
    });

    /** A new rule takes the place of those that it repeats or contradicts. */
    function addRule(): void {
      const { oneState = [], keepApart = [] } = session.state.options;
      const [name, after] = [activity.value, claim.selectedIndex > 0 ? claim.value : undefined];
      const single = oneState.filter((other) => other !== name);
      const apart = keepApart.filter((rule) => rule.activity !== name || (after !== undefined && rule.after !== after));
      if (after === undefined) single.push(name);
      else apart.push({ activity: name, after });
      session.act('configure', { oneState: single, keepApart: apart });
    }

    watch(['filtering'], async ({ log }, signal) => {
      const names = (await log?.call('activities')) ?? [];
      if (signal.aborted) return;
      activity.replaceChildren(...names.map((name) => option(name)));
      claim.replaceChildren(option('', 'is one state'), ...names.map((name) => option(name, `differs after ${name}`)));
    });
    watch(['options'], ({ options }) => {
      const { oneState = [], keepApart = [] } = options;
      showRules(rules, session, [
        ...oneState.map((name, i): Rule => [`${name} is one state`, { oneState: oneState.toSpliced(i, 1) }]),
        ...keepApart.map(({ activity, after }, i): Rule => [
          `${activity} differs after ${after}`,
          { keepApart: keepApart.toSpliced(i, 1) },
        ]),
      ]);
      code.value = options.code ?? 'bayes';
      parts.valueAsNumber = options.parts ?? 1;
      parts.disabled = Boolean(options.preset);
    });
    return h(
      'div',
      { class: 'stack' },
      note('Tell the miner what you already know about an activity.'),
      activity,
      claim,
      button('Add rule', addRule),
      rules,
      field('Code', code),
      field('Mine in parts', parts),
    );
  },
};
