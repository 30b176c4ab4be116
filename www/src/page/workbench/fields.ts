// The fields that filters and questions share: amounts, stretches and measures.
import type { AttributeSummary, CaseMeasure, Occurrence, Overview, Stretch } from '#core';
import { TIME_UNITS } from '../../format.ts';
import { measureText } from '../../words/filters.ts';
import { PLAIN_MEASURES } from '../../words/measures.ts';
import { inWholeUnits } from '../../words/time.ts';
import { choice } from '../controls.ts';
import { field, fill, h } from '../dom.ts';
import { resourceOf, type View } from '../session/view.ts';

/** What a log offers to choose from. */
export interface Catalogue {
  overview: Overview;
  attributes: AttributeSummary[];
}

/** A number that may be left empty. A time comes with its unit, and is milliseconds. */
export function amountField(label: string, given: number | null | undefined, isTime: boolean, { isWorking }: View) {
  const [value, unitName] = isTime && given != null ? inWholeUnits(given, isWorking) : [given ?? undefined, 'h'];
  const amount = h('input', { type: 'number', step: 'any', min: isTime ? 0 : undefined, value, 'aria-label': label });
  const units = isWorking
    ? { s: 'working seconds', min: 'working minutes', h: 'working hours' }
    : { s: 'seconds', min: 'minutes', h: 'hours', d: 'days' };
  const unit = choice(`${label}: unit`, units as Record<string, string>);
  unit.value = unitName;
  const inMilliseconds = () => Math.round(amount.valueAsNumber * TIME_UNITS[unit.value as keyof typeof TIME_UNITS]);
  return {
    element: h('div', { class: 'field' }, h('span', {}, label), h('span', { class: 'row' }, amount, isTime && unit)),
    value: () => (amount.value === '' ? undefined : isTime ? inMilliseconds() : amount.valueAsNumber),
  };
}

/** Offers `given` even if the log lacks it. Without one, the `usual` place in the sorted list is chosen. */
export function activityChoice(label: string, { activities }: Overview, given?: string, usual = 0): HTMLSelectElement {
  const names = [...new Set([...activities.map(({ name }) => name), ...(given === undefined ? [] : [given])])].sort();
  const select = choice(label, names);
  select.value = given ?? names[Math.min(usual, names.length - 1)];
  return select;
}

export function stretchFields(overview: Overview, given?: Stretch) {
  const commonest = (count: 'starts' | 'ends') => overview.activities.toSorted((a, b) => b[count] - a[count])[0]?.name;
  const end = (label: string, name?: string, occurrence: Occurrence = 'first') => {
    const which = choice(`${label}: which one`, { first: 'the first', last: 'the last' });
    const activity = activityChoice(label, overview, name);
    which.value = occurrence;
    const element = h('div', { class: 'field' }, h('span', {}, label), h('span', { class: 'row' }, which, activity));
    return { element, which, activity };
  };
  const from = end('From', given?.first ?? commonest('starts'), given?.from);
  const to = end('To', given?.then ?? commonest('ends'), given?.to);
  return {
    fields: [from.element, to.element],
    stretch: () =>
      ({ first: from.activity.value, then: to.activity.value, from: from.which.value, to: to.which.value }) as Stretch,
  };
}

/** A choice among the measures that the log has, and the fields of the chosen one. A change bubbles up from them. */
export function measureFields(state: View, { overview, attributes }: Catalogue, given: CaseMeasure) {
  const { period, hasService } = state.log?.report ?? {};
  const plain = (name: CaseMeasure & string, applies: unknown) => [name, PLAIN_MEASURES[name], applies] as const;
  const kinds = [
    plain('duration', period),
    ['between', 'Time from one activity to another', period],
    plain('waiting', period),
    plain('service', hasService),
    plain('events', true),
    ['count', 'How often an activity occurs', true],
    plain('rework', true),
    plain('reworkTime', period),
    plain('handovers', resourceOf(state)),
    ...attributes.map(({ name, numeric }) => [`attribute:${name}`, name, numeric]),
  ];
  const own: Partial<{ between: Stretch; count: string; attribute: string; passes: unknown }> =
    typeof given === 'string' ? {} : { ...given };
  const givenKind =
    typeof given === 'string' ? given : 'attribute' in own ? `attribute:${own.attribute}` : Object.keys(own)[0];
  const offered = Object.fromEntries(kinds.filter(([, , applies]) => applies));
  const kind = choice('Measure', { ...offered, [givenKind]: offered[givenKind] ?? measureText(given, state) }, show);
  const details = h('div', { class: 'contents' });
  let measure: () => CaseMeasure;
  function show(): void {
    const { value } = kind;
    const [stretch, activity] = [
      value === 'between' && stretchFields(overview, own.between),
      value === 'count' && activityChoice('Activity', overview, own.count),
    ];
    fill(details, ...(stretch ? stretch.fields : []), activity && field('Activity', activity));
    measure = () => {
      if (stretch) return { between: stretch.stretch() };
      if (activity) return { count: activity.value };
      if (value === givenKind) return given;
      return value.startsWith('attribute:') ? { attribute: value.slice('attribute:'.length) } : (value as CaseMeasure);
    };
  }
  function choose(value: string): void {
    kind.value = value;
    show();
  }
  choose(givenKind);
  return {
    kind,
    choose,
    element: h('div', { class: 'contents' }, field('Measure', kind), details),
    measure: () => measure(),
  };
}
