// The controls of the question: its measure and target, which several tabs share, and its dimensions.
import type { BreakdownQuery, CaseMeasure, Dimension, Filter } from '#core';
import type { EventLog } from '../../engine/event-log.ts';
import { bare, isAlignable } from '../../model.ts';
import { dimensionText, PERIODS, unitOf } from '../../words/measures.ts';
import { refill } from '../controls.ts';
import { button, field, h } from '../dom.ts';
import type { PanelContext } from '../panel.ts';
import { same } from '../session/filtering.ts';
import { type Asked, questionOf, usualPeriod } from '../session/question.ts';
import type { Session } from '../session/session.ts';
import { resourceOf, type View } from '../session/view.ts';
import { amountField, type Catalogue, measureFields } from '../workbench/fields.ts';
import { openFilterDialog } from '../workbench/filter-dialog.ts';

async function catalogueOf(log: EventLog): Promise<Catalogue> {
  const [overview, attributes] = await Promise.all([log.call('overview', 0), log.call('attributes')]);
  return { overview, attributes };
}

/** Changes the question. The chosen figure stays for as long as the measure and the target do. */
export function amend(session: Session, changes: BreakdownQuery): void {
  const isOther = 'measure' in changes || 'target' in changes;
  const question = { ...session.state.question, ...(isOther && { order: undefined }), ...changes };
  session.act('ask', question, isOther ? undefined : session.state.statistic);
}

/** Fills an element with controls of the question, anew whenever one of its `parts` changes. The focus stays. */
function controlsOf(
  { watch }: PanelContext,
  element: HTMLElement,
  parts: (keyof BreakdownQuery)[],
  build: (question: Asked, catalogue: Catalogue, state: View) => (HTMLElement | false)[],
): HTMLElement {
  let catalogue: Promise<Catalogue> | undefined;
  // What is typed takes effect as the user goes on to the next control, which must then still be there.
  let isTyped = false;
  element.addEventListener('change', ({ target }) => (isTyped = target instanceof HTMLInputElement), true);
  element.addEventListener('change', () => (isTyped = false));
  watch(
    (state) => [...parts.map((part) => state.question?.[part]), state.filtering.setup, state.selections],
    async (state, signal) => {
      const known = !isTyped && state.log && (await (catalogue ??= catalogueOf(state.log)));
      if (known && !signal.aborted) refill(element, ...build(questionOf(state), known, state));
    },
  );
  return element;
}

export function measureControls(context: PanelContext, hasTarget: boolean): HTMLElement {
  const { session } = context;
  const element = h('div', { class: 'question-row' });
  const outer = h('div', {}, element);
  function measureBy(measure: CaseMeasure): void {
    const before = questionOf(session.state);
    const keepsTarget = unitOf(measure) === 'time' && unitOf(before.measure) === 'time';
    amend(session, { measure, target: keepsTarget ? before.target : undefined });
  }
  const passing = (...passes: Filter[]) => measureBy({ passes });
  async function byModel(invert: boolean): Promise<void> {
    if (!session.state.model) session.act('notify', 'The cases will be measured as soon as the model is ready.');
    passing({ rule: { deviates: bare(await session.demand()) }, invert });
  }

  controlsOf(context, element, ['measure', 'target'], ({ measure, target }, catalogue, state) => {
    const chosen = measureFields(state, catalogue, measure);
    const yesOrNo: [string, () => unknown][] = [
      ['Passes a filter…', () => openFilterDialog(session, outer, { ask: passing })],
      ...state.selections.map(({ name, filters }): [string, () => void] => [
        `Is in "${name}"`,
        () => passing(...filters),
      ]),
    ];
    if (!state.model || isAlignable(state.model))
      yesOrNo.push(['Fits the model', () => byModel(true)], ['Deviates from the model', () => byModel(false)]);
    const [options, before] = [yesOrNo.map(([title]) => h('option', {}, title)), chosen.kind.value];
    chosen.kind.append(h('optgroup', { label: 'Yes or no' }, ...options));
    chosen.element.addEventListener('change', () => {
      const picked = yesOrNo[options.findIndex(({ selected }) => selected)];
      if (!picked) return measureBy(chosen.measure());
      chosen.choose(before);
      session.attempt(picked[1]);
    });
    const bound = amountField('Target', target, unitOf(measure) === 'time', state);
    // A unit alone is no target yet.
    bound.element.addEventListener(
      'change',
      () =>
        bound.value() === (questionOf(session.state).target ?? undefined) || amend(session, { target: bound.value() }),
    );
    return [chosen.element, hasTarget && unitOf(measure) !== 'yes' && bound.element];
  });
  return outer;
}

function dimensionField(
  session: Session,
  axis: 'by' | 'across',
  given: Dimension | null | undefined,
  catalogue: Catalogue,
) {
  const { state } = session;
  const ranges = given && typeof given === 'object' && 'ranges' in given ? given.ranges : undefined;
  const own = ranges ? { attribute: ranges.attribute } : given;
  const periods = state.log?.report.period ? PERIODS : [];
  const groups: Record<string, Dimension[]> = {
    Process: ['activity', 'variant', ...(resourceOf(state) ? (['resource', 'handedBy'] as const) : [])],
    Attributes: catalogue.attributes
      .map(({ name }) => name)
      .sort()
      .map((attribute) => ({ attribute })),
    Time: [...periods.map((start) => ({ start })), ...periods.map((end) => ({ end }))],
  };
  const option = (dimension: Dimension) => h('option', { value: JSON.stringify(dimension) }, dimensionText(dimension));
  const label = axis === 'by' ? 'By' : 'And by';
  const select: HTMLSelectElement = h(
    'select',
    { 'aria-label': label, onchange: () => amend(session, { [axis]: JSON.parse(select.value) ?? undefined }) },
    axis === 'across' && h('option', { value: 'null' }, 'Nothing else'),
    ...Object.entries(groups).map(([label, all]) => all.length > 0 && h('optgroup', { label }, ...all.map(option))),
  );
  select.value = JSON.stringify(own ?? null);

  const attribute = catalogue.attributes.find(({ name }) => select.value === JSON.stringify({ attribute: name }));
  if (!attribute || !(attribute.numeric || ranges)) return [field(label, select)];
  const onchange = () => {
    const bounds = cuts.value
      .split(/[\s;]+|,\s+/)
      .filter(Boolean)
      .map(Number);
    if (!bounds.every(Number.isFinite))
      return session.act('complain', 'Give numbers with spaces between, such as 18 65.');
    const { name } = attribute;
    amend(session, { [axis]: bounds.length > 0 ? { ranges: { attribute: name, bounds } } : { attribute: name } });
  };
  const cuts = h('input', {
    type: 'text',
    value: ranges?.bounds.join(' '),
    placeholder: 'round numbers',
    size: 12,
    'aria-label': `${label}: cut at`,
    onchange,
  });
  return [field(label, select), field('Cut at', cuts)];
}

export function dimensionControls(context: PanelContext): HTMLElement {
  const { session } = context;
  return controlsOf(context, h('div', { class: 'question-row' }), ['by', 'across'], ({ by, across }, catalogue) => [
    ...dimensionField(session, 'by', by, catalogue),
    ...dimensionField(session, 'across', across, catalogue),
  ]);
}

/** Buttons for the questions that most people ask first. */
export function commonQuestions(context: PanelContext): HTMLElement {
  const { session } = context;
  return controlsOf(context, h('div', { class: 'row pills' }), ['measure', 'by', 'across'], (asked, _, state) => {
    const [isTimed, hasPeople] = [state.log?.report.period, resourceOf(state)];
    const questions: [string, unknown, BreakdownQuery][] = [
      ['Is it getting slower?', isTimed, { measure: 'duration', by: { start: usualPeriod(state) } }],
      ['Which steps are redone?', true, { measure: 'rework', by: 'activity', order: 'total' }],
      ['Who has the most work?', hasPeople, { measure: 'events', by: 'resource', order: 'total' }],
      ['Who does what?', hasPeople, { measure: 'events', by: 'resource', across: 'activity' }],
      [
        'Who hands over to whom?',
        hasPeople,
        { measure: isTimed ? 'waiting' : 'events', by: 'handedBy', across: 'resource' },
      ],
    ];
    const essence = ({ measure, by, across }: BreakdownQuery) => [measure, by, across];
    return questions.map(
      ([title, applies, question]) =>
        Boolean(applies) &&
        button(title, () => session.act('ask', question), {
          class: 'pill',
          'aria-label': title,
          'aria-pressed': `${same(essence(question), essence(asked))}`,
        }),
    );
  });
}
