// The cases that the drawn automaton expects least, each with the step at which it goes astray.
import type { Surprise } from '#core';
import { formatCount, formatShare } from '../../format.ts';
import { automatonOf } from '../../model.ts';
import { note } from '../controls.ts';
import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import type { Session } from '../session/session.ts';
import { askModel, whyNoAnswer } from '../workbench/ask-model.ts';

const LIMIT = 50;
const STEPS_BEFORE = 3;
const ALTERNATIVES = 2;

const stepName = (activity?: string | null) => activity ?? 'the end';

function odds(probability: number): string {
  if (probability === 0) return 'No path';
  return probability < 0.1 ? `1 in ${formatCount(1 / probability)}` : formatShare(probability);
}

function row(session: Session, surprise: Surprise): HTMLElement {
  const { activities, cases, caseIds, bits, step, probability, expected } = surprise;
  const others = cases > caseIds.length ? ` and ${formatCount(cases - caseIds.length)} more` : '';
  const first = Math.max(0, step - STEPS_BEFORE);
  const before = [...(first > 0 ? ['…'] : []), ...activities.slice(first, step), ''].join(' → ');
  const instead = expected.next
    .filter(({ activity }) => activity !== (activities[step] ?? null))
    .slice(0, ALTERNATIVES)
    .map((next) => `${stepName(next.activity)} (${formatShare(next.probability)})`);
  const list = () => session.act('listCases', { which: 'with this surprise', trace: activities, oddStep: step });
  const showState = (index: number) => session.act('showPart', { kind: 'node', index });
  return h(
    'tr',
    {},
    h('td', {}, button(caseIds.join(', ') + others, list, { class: 'link', title: 'List these cases' })),
    h('td', { title: activities.join(' → ') }, before, h('strong', { class: 'warning' }, stepName(activities[step]))),
    h('td', { class: 'number' }, step < activities.length ? `${step + 1} of ${activities.length}` : 'End'),
    h('td', { class: 'number' }, odds(probability)),
    h('td', {}, instead.join(' or ')),
    h('td', { class: 'number' }, bits?.toFixed(1) ?? '–'),
    h(
      'td',
      {},
      button('Show', () => showState(expected.states[0]), { class: 'link', title: 'Choose the state before the step' }),
    ),
  );
}

export const surprises: Panel = {
  id: 'surprises',
  title: 'Surprises',
  place: 'tab',
  under: ['check'],
  shown: ({ log, held, options }) => Boolean(log && (held ? automatonOf(held.model) : options.miner === 'skeletal')),
  create({ session, watch }) {
    const rows = h('tbody');
    const missing = note('');
    watch(['shown', 'filtering'], async (state, signal) => {
      const found = await askModel(session, signal, (log, model) => log.call('surprises', model, LIMIT));
      missing.textContent = found ? '' : whyNoAnswer(state);
      fill(rows, ...(found ?? []).map((surprise) => row(session, surprise)));
    });
    const columns = ['Cases', 'Where it goes astray', 'Step', 'Chance', 'Expected instead', 'Bits', 'Model'];
    const numbers = ['Step', 'Chance', 'Bits'];
    const head = columns.map((name) => h('th', { scope: 'col', class: numbers.includes(name) && 'number' }, name));
    return h(
      'div',
      { class: 'sheet' },
      h('h2', {}, 'The most surprising cases'),
      note(
        `Cases are ranked by their least likely step, given all that came before it. Up to ${LIMIT} variants are listed.`,
      ),
      h('div', { class: 'card' }, h('table', {}, h('thead', {}, h('tr', {}, ...head)), rows), missing),
    );
  },
};
