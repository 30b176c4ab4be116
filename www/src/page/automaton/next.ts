// The likely next activities, from the chosen state or after a typed prefix.
import type { Prediction } from '#core';
import { predict } from '../../engine/automata.ts';
import { formatShare } from '../../format.ts';
import { type Automaton, automatonOf, outlineOf } from '../../model.ts';
import { note } from '../controls.ts';
import { button, type Child, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';

const MOST_ROWS = 8;

/** The activities in a text that separates them by commas. A name may hold commas itself; the longest match wins. */
export function parsePrefix(text: string, names: string[]): string[] {
  const key = (name: string) => name.replace(/\s*,\s*/g, ',').trim();
  const known = new Map<string, string>();
  for (const name of names) known.set(key(name).toLowerCase(), name);
  for (const name of names) known.set(key(name), name);
  const parts = text.split(',');
  const prefix: string[] = [];
  while (parts.length > 0) {
    const find = (length: number) => {
      const typed = key(parts.slice(0, length).join(','));
      return known.get(typed) ?? known.get(typed.toLowerCase());
    };
    const length = 1 + parts.findLastIndex((_, last) => find(last + 1) !== undefined);
    const name = find(length) ?? parts[0].trim();
    if (name) prefix.push(name);
    parts.splice(0, length || 1);
  }
  return prefix;
}

const labelsOf = ({ states }: Automaton) => states.flatMap(({ label }) => label ?? []);

export const next: Panel = {
  id: 'next',
  title: 'What comes next',
  place: 'side',
  shown: ({ model }) => automatonOf(model) !== undefined,
  styles: `
    .next-steps td { padding: 1px 0; border: 0; overflow-wrap: anywhere; }
    .next-steps td:has(progress) { width: 56px; padding: 0 8px; }
    .next-steps progress { display: block; }
    .next-steps .number { width: 40px; }`,
  create({ session, watch }) {
    const typed: HTMLInputElement = h('input', {
      type: 'text',
      placeholder: 'Activities so far, with commas',
      'aria-label': 'Activities so far',
      onchange: () => askAfter(typed.value),
    });
    const answer = h('div', { 'aria-live': 'polite' });

    function askAfter(text: string): void {
      typed.value = text;
      typed.scrollLeft = typed.scrollWidth;
      if (session.state.chosen) session.act('choosePart');
      else show();
    }

    watch(['log'], () => (typed.value = ''));
    const show = watch(['shown', 'chosen'], async ({ shown, chosen }, signal) => {
      const model = automatonOf(shown);
      if (!model) return;
      const prefix = parsePrefix(typed.value, labelsOf(model));
      const state = chosen?.kind === 'node' ? chosen.index : undefined;
      const where =
        state !== undefined
          ? `From the chosen state, ${outlineOf(model).steps[state].name}:`
          : 'At the start of a case:';
      const goOn = state === undefined ? (activity: string) => askAfter([...prefix, activity].join(', ')) : undefined;
      const content = await predict(model, state === undefined ? { prefix } : { state }).then(
        (prediction) => [(!goOn || prefix.length === 0) && note(where), ...steps(prediction, goOn)],
        (error: Error) => [h('p', { class: 'warning' }, error.message)],
      );
      if (!signal.aborted) fill(answer, ...content);
    });
    return h('div', { class: 'stack' }, typed, answer);
  },
};

function steps({ next }: Prediction, goOn?: (activity: string) => void): Child[] {
  const rows = next.slice(0, MOST_ROWS).map(({ activity, probability }) => {
    const name = activity !== null && goOn ? button(activity, () => goOn(activity), { class: 'link' }) : activity;
    return h(
      'tr',
      {},
      h('td', {}, name ?? h('em', {}, 'The case ends')),
      h('td', {}, h('progress', { value: probability, 'aria-hidden': 'true' })),
      h('td', { class: 'number' }, formatShare(probability)),
    );
  });
  const rest = next.slice(MOST_ROWS).reduce((sum, { probability }) => sum + probability, 0);
  return [
    rows.length > 0 ? h('table', { class: 'next-steps' }, h('tbody', {}, ...rows)) : 'The case has ended.',
    rest > 0 && note(`Anything else: ${formatShare(rest)}`),
  ];
}
