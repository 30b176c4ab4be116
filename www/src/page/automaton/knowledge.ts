// The skeletal miner's own settings: what the user knows beforehand, the code and the parts. A change mines again.
import type { MineOptions } from '../../engine/calls/mine.ts';
import { choice, note } from '../controls.ts';
import { button, field, fill, h, iconButton } from '../dom.ts';
import type { Panel } from '../panel.ts';

const option = (value: string, text = value) => h('option', { value }, text);

/** The page keeps its options through other logs, filters and presets, so it passes on only those that apply. */
export function applicable(options: MineOptions, activities: string[]): MineOptions {
  const known = new Set(activities);
  return {
    ...options,
    oneState: options.oneState?.filter((activity) => known.has(activity)),
    keepApart: options.keepApart?.filter(({ activity, after }) => known.has(activity) && known.has(after)),
    parts: options.preset ? undefined : options.parts,
  };
}

export const knowledge: Panel = {
  id: 'knowledge',
  title: 'Automaton settings',
  place: 'side',
  shown: ({ log, options }) => log !== undefined && options.miner === 'skeletal',
  styles: '.rule { flex-wrap: nowrap; overflow-wrap: anywhere; }',
  create({ session, watch }) {
    const activity = h('select', { 'aria-label': 'Activity' });
    const claim = h('select', { 'aria-label': 'What you know of it' });
    const rules = h('div', { class: 'stack' });
    const code: HTMLSelectElement = choice('Code', { bayes: 'Bayesian', mdl: 'MDL' }, () =>
      session.mine({ code: code.value as MineOptions['code'] }),
    );
    const parts: HTMLInputElement = h('input', {
      type: 'number',
      min: 1,
      max: 64,
      required: true,
      onchange: () => parts.reportValidity() && session.mine({ parts: parts.valueAsNumber }),
    });

    /** A new rule takes the place of those that it repeats or contradicts. */
    function addRule(): void {
      const { oneState = [], keepApart = [] } = session.state.options;
      const [name, after] = [activity.value, claim.selectedIndex > 0 ? claim.value : undefined];
      const single = oneState.filter((other) => other !== name);
      const apart = keepApart.filter((rule) => rule.activity !== name || (after !== undefined && rule.after !== after));
      if (after === undefined) single.push(name);
      else apart.push({ activity: name, after });
      session.mine({ oneState: single, keepApart: apart });
    }

    watch(['revision'], async ({ log }, signal) => {
      const names = (await log?.call('activities')) ?? [];
      if (signal.aborted) return;
      activity.replaceChildren(...names.map((name) => option(name)));
      claim.replaceChildren(option('', 'is one state'), ...names.map((name) => option(name, `differs after ${name}`)));
    });
    watch(['options'], ({ options }) => {
      const { oneState = [], keepApart = [] } = options;
      const rule = (text: string, without: MineOptions) =>
        h(
          'div',
          { class: 'row spread rule' },
          text,
          iconButton('close', `Remove the rule: ${text}`, () => session.mine(without)),
        );
      fill(
        rules,
        ...oneState.map((name, i) => rule(`${name} is one state`, { oneState: oneState.toSpliced(i, 1) })),
        ...keepApart.map(({ activity, after }, i) =>
          rule(`${activity} differs after ${after}`, { keepApart: keepApart.toSpliced(i, 1) }),
        ),
      );
      rules.hidden = !rules.hasChildNodes();
      code.value = options.code ?? 'bayes';
      parts.valueAsNumber = options.parts ?? 1;
      parts.disabled = options.preset !== undefined;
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
