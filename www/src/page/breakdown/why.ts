// What sets apart the cases with an outcome, as sentences.
import type { Cause, Explanation } from '#core';
import type { EventLog } from '../../engine/event-log.ts';
import { counted, formatCount, formatShare, TIME_UNITS } from '../../format.ts';
import { causeCounts, causeText, doubtText, outcomeFilter, outcomeText, ratesOf } from '../../words/filters.ts';
import { unitOf } from '../../words/measures.ts';
import { meter, note } from '../controls.ts';
import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { addingAll } from '../session/filtering.ts';
import { type Asked, questionOf } from '../session/question.ts';
import type { Session } from '../session/session.ts';
import type { View } from '../session/view.ts';
import styles from './breakdown.css';
import { measureControls } from './question.ts';

export const why: Panel = {
  id: 'why',
  title: 'Why',
  place: 'tab',
  under: ['breakdown'],
  needs: 'none',
  styles,
  shown: ({ log }) => log !== undefined,
  create(context) {
    const { session, watch } = context;
    const answer = h('section', { class: 'card stack', 'aria-live': 'polite' });
    watch(['filtering', 'question'], async (state, signal) => {
      const { log } = state;
      if (!log) return;
      fill(answer, note('Looking for causes…'));
      const content = await explain(session, state, log, signal).catch((error: Error) => [
        h('p', { class: 'warning' }, error.message),
      ]);
      if (!signal.aborted) fill(answer, ...content);
    });
    const lead = h('p', {}, 'Choose an outcome, and see what the cases that have it have in common.');
    return h(
      'div',
      { class: 'sheet' },
      h('div', { class: 'card stack' }, lead, measureControls(context, true)),
      answer,
    );
  },
};

/** For want of the user's target: a round value that about a tenth of the cases are over, or for rare things none. */
async function usualTarget(log: EventLog, { measure }: Asked, isWorking: boolean): Promise<number> {
  if (unitOf(measure) === 'yes' || measure === 'rework') return 0;
  const high = (await log.call('breakdown', { measure }, 0, 0)).all.p90 ?? 0;
  if (unitOf(measure) === 'count') return Math.max(0, Math.ceil(high) - 1);
  const { s, min, h, d } = TIME_UNITS;
  const unit = unitOf(measure) === 'time' ? ([isWorking ? h : d, h, min].find((unit) => high >= 5 * unit) ?? s) : 0;
  return unit ? Math.floor(high / unit) * unit : Number(high.toPrecision(2));
}

async function explain(session: Session, state: View, log: EventLog, signal: AbortSignal) {
  const question = questionOf(state);
  const [{ measure }, target] = [question, question.target ?? (await usualTarget(log, question, state.isWorking))];
  const found = await session.inTurn(signal, () => log.call('why', { measure, target }));
  const { cases, matching, causes, restating } = found;
  const ended = state.filtering.setup.ends?.length ? [{ rule: { ended: true } }] : [];
  const keep = (label: string, filters: Cause['filters']) =>
    button(label, () => session.moveFilters(addingAll([...ended, ...filters])));
  const isOpen = matching > 0 && matching < cases;
  return [
    h(
      'div',
      { class: 'row spread' },
      h('h2', {}, `${outcomeText(measure, target, state)}: ${formatCount(matching)} of ${counted(cases, 'case')}`),
      isOpen && keep('Keep those', [outcomeFilter(measure, target)]),
    ),
    question.target == null && target !== 0 && note('You have set no target, so this is about the top tenth.'),
    !isOpen && h('p', {}, 'There is something to explain only if it happens in some cases and not in others.'),
    isOpen &&
      causes.length === 0 &&
      h('p', {}, 'No activity, attribute or start time sets these cases apart by more than chance would.'),
    causes.length > 0 &&
      h(
        'ol',
        { class: 'causes' },
        ...causes.map((cause) => item(cause, found, state, keep('Keep these cases', cause.filters))),
      ),
    restating.length > 0 && note(`Left out, since they only say the same again: ${restating.join(', ')}.`),
    isOpen &&
      note(
        'Each finding comes from one half of the cases, and is tested on the other. It shows what goes together, which need not be a cause.',
      ),
  ];
}

function item(cause: Cause, found: Explanation, state: View, keep: HTMLElement): HTMLElement {
  const rates = ratesOf(cause, found).map((rate, index) =>
    h(
      'div',
      {},
      h('span', {}, index ? 'Others' : 'These'),
      meter(rate, index ? '' : 'warm'),
      h('span', {}, formatShare(rate)),
    ),
  );
  return h(
    'li',
    {},
    h(
      'div',
      {},
      h('h3', {}, causeText(cause, state)),
      h('p', {}, causeCounts(cause, found)),
      h(
        'p',
        { class: cause.chance ? 'warning' : 'note' },
        cause.chance ? doubtText(found.causes.indexOf(cause)) : 'This is too clear to be chance.',
      ),
    ),
    h('div', { class: 'histogram' }, ...rates),
    keep,
  );
}
