// The fields of each kind of filter.
import type { Bounds, Overview, Rule } from '../../engine/analysis-types.ts';
import type { EventLog } from '../../engine/event-log.ts';
import { formatDate, TIME_UNITS } from '../../format.ts';
import type { Model } from '../../model.ts';
import { type Child, field, fill, h } from '../dom.ts';
import { checklist, choice, note } from './controls.ts';
import { isAlignable } from './model-beside.ts';

export interface Form {
  fields: Child[];
  /** The buttons that apply the rule and its inverse. */
  verbs?: [string, string];
  /** Throws what the user must still do. */
  rule(): Rule | Promise<Rule>;
}

interface Subject {
  log: EventLog;
  model?: Model;
  overview: Overview;
  attributes: { name: string; numeric: boolean }[];
}

const VALUES_LISTED = 200;

/** The forms that apply to this log, by their titles. */
export function formsFor(subject: Subject): Map<string, () => Form> {
  const { log, model, overview, attributes } = subject;
  const { period } = overview;
  const forms: [string, unknown, () => Form][] = [
    ['One activity followed by another', true, () => followedBy(overview)],
    ['Has an activity', true, () => activities(overview, 'contains', 'cases')],
    ['Starts with an activity', true, () => activities(overview, 'startsWith', 'starts')],
    ['Ends with an activity', true, () => activities(overview, 'endsWith', 'ends')],
    ['Attribute', attributes.length, () => attribute(subject)],
    ['Case duration', period, duration],
    ['Period', period, () => dates(period ?? [0, 0])],
    ['Commonest variants', true, () => commonest(log)],
    ['Deviates from the model', isAlignable(model), () => deviating(model as Model)],
    [
      'Hide activities',
      true,
      () => ({ ...activities(overview, 'hide', 'cases'), verbs: ['Hide these', 'Hide the others'] }),
    ],
  ];
  return new Map(forms.filter(([, applies]) => applies).map(([title, , form]) => [title, form]));
}

/** A lower and an upper bound, either of which may be left empty. */
function boundsFields(labels: [string, string], lowerKey: 'over' | 'atLeast', timed: boolean) {
  const ends = labels.map((label) => {
    const amount = h('input', { type: 'number', step: 'any', min: timed ? 0 : undefined, 'aria-label': label });
    const unit = choice(`${label}: unit`, { s: 'seconds', min: 'minutes', h: 'hours', d: 'days' });
    unit.value = 'h';
    const inMilliseconds = () => Math.round(amount.valueAsNumber * TIME_UNITS[unit.value as keyof typeof TIME_UNITS]);
    return {
      row: h('div', { class: 'field' }, h('span', {}, label), h('span', { class: 'row' }, amount, timed && unit)),
      value: () => (amount.value === '' ? undefined : timed ? inMilliseconds() : amount.valueAsNumber),
    };
  });
  return {
    fields: ends.map(({ row }) => row),
    bounds(required: boolean): Bounds {
      const [lower, upper] = ends.map(({ value }) => value());
      if (required && lower === undefined && upper === undefined) throw new Error('Give at least one bound.');
      if ((lower ?? -Infinity) > (upper ?? Infinity)) throw new Error('The lower bound is above the upper one.');
      return { [lowerKey]: lower, atMost: upper };
    },
  };
}

function followedBy({ activities, period }: Overview): Form {
  const names = activities.map(({ name }) => name).sort();
  const [first, then] = [choice('First', names), choice('Then', names)];
  then.selectedIndex = Math.min(1, names.length - 1);
  const directly = h('input', { type: 'checkbox' });
  const wait = boundsFields(['After more than', 'After at most'], 'over', true);
  return {
    fields: [
      field('First', first),
      field('Then', then),
      ...(period ? wait.fields : []),
      h('label', { class: 'row' }, directly, 'With no other event between them'),
    ],
    rule: () => ({
      followedBy: { first: first.value, then: then.value, directly: directly.checked, wait: wait.bounds(false) },
    }),
  };
}

function activities(
  overview: Overview,
  kind: 'contains' | 'startsWith' | 'endsWith' | 'hide',
  count: 'cases' | 'starts' | 'ends',
): Form {
  const all = overview.activities.filter((activity) => activity[count] > 0).sort((a, b) => b[count] - a[count]);
  const list = checklist((search) =>
    all
      .filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()))
      .map((found) => [found.name, found[count]]),
  );
  return { fields: list.fields, rule: () => ({ [kind]: list.ticked() }) as Rule };
}

function attribute({ log, attributes }: Subject): Form {
  const values = h('div', { class: 'stack' });
  let rule: () => Rule;
  const show = () => {
    const { name, numeric } = attributes.find(({ name }) => name === which.value) ?? attributes[0];
    if (numeric) {
      const range = boundsFields(['At least', 'At most'], 'atLeast', false);
      fill(values, ...range.fields);
      rule = () => ({ number: { name, range: range.bounds(true) } });
    } else {
      const list = checklist((search) => log.call('attributeValues', { name, search, limit: VALUES_LISTED }));
      fill(values, ...list.fields);
      rule = () => ({ attribute: { name, values: list.ticked() } });
    }
  };
  const which: HTMLSelectElement = choice('Attribute', attributes.map(({ name }) => name).sort(), show);
  show();
  return {
    fields: [field('Attribute', which), values, note('A case counts if it, or any of its events, has such a value.')],
    rule: () => rule(),
  };
}

function duration(): Form {
  const range = boundsFields(['More than', 'At most'], 'over', true);
  return { fields: range.fields, rule: () => ({ duration: range.bounds(true) }) };
}

function dates(period: [number, number]): Form {
  const mode = choice('Cases that', {
    start: 'start in it',
    end: 'end in it',
    within: 'lie wholly in it',
    active: 'are open in it',
  });
  const [from, to] = period.map((time) => h('input', { type: 'date', required: true, value: formatDate(time) }));
  return {
    fields: [field('First day', from), field('Last day', to), field('Cases that', mode), note('Days are in UTC.')],
    rule() {
      const [atLeast, under] = [from.valueAsNumber, to.valueAsNumber + TIME_UNITS.d];
      if (atLeast >= under) throw new Error('The first day is after the last.');
      if (mode.value === 'within') return { period: { start: { atLeast }, end: { under } } };
      if (mode.value === 'active') return { period: { start: { under }, end: { atLeast } } };
      return { period: { [mode.value]: { atLeast, under } } };
    },
  };
}

function commonest(log: EventLog): Form {
  const count = h('input', { type: 'number', min: 1, max: 10_000, value: 10, required: true });
  return {
    fields: [field('Number of variants', count)],
    async rule() {
      const { rows } = await log.call('variantRows', { from: 0, count: count.valueAsNumber });
      return { variants: rows.map(({ activities }) => activities) };
    },
  };
}

const deviating = (model: Model): Form => ({
  fields: [note('The cases that the model now drawn does not allow. The filter remembers this model.')],
  rule: () => ({ deviates: { ...model, layout: undefined } }),
});
