// The fields of each kind of filter.
import type { Bounds, Overview, Rule, Zone } from '#core';
import type { EventLog } from '../../engine/event-log.ts';
import { formatDate, TIME_UNITS } from '../../format.ts';
import { bare, isAlignable } from '../../model.ts';
import { AMOUNTS, type Rules } from '../../words/filters.ts';
import { unitOf } from '../../words/measures.ts';
import { offsetOfClock, UTC } from '../../zone.ts';
import { checklist, choice, findingIn, note } from '../controls.ts';
import { type Child, field, fill, h } from '../dom.ts';
import { questionOf } from '../session/question.ts';
import type { Session } from '../session/session.ts';
import { resourceOf, type View } from '../session/view.ts';
import { activityChoice, amountField, type Catalogue, measureFields, stretchFields } from './fields.ts';

export interface Form {
  fields: Child[];
  /** The buttons that apply the rule and its inverse. */
  verbs?: [string, string];
  /** Throws what the user must still do. */
  rule(): Rule | Promise<Rule>;
}

interface Subject extends Catalogue {
  session: Session;
  log: EventLog;
  /** The number of filters before this one. The overview is of what they leave. */
  filters: number;
  /** Whether the filter may hide events. */
  hides: boolean;
  /** Aborts when the dialog closes. */
  signal: AbortSignal;
}

/** The title of the form for each kind of rule. Those that hold traces or a model cannot be edited. */
const TITLES = {
  followedBy: 'One activity followed by another',
  contains: 'Has an activity',
  startsWith: 'Starts with an activity',
  endsWith: 'Ends with an activity',
  attribute: 'Attribute',
  number: 'Attribute',
  duration: 'Case duration',
  measure: 'Another measure',
  period: 'Period',
  trim: 'Trim to a stretch',
  hide: 'Hide activities',
};

export const formTitleOf = (rule: Rule): string | undefined => TITLES[Object.keys(rule)[0] as keyof typeof TITLES];

/** The forms that apply to this log, by their titles. The form of the `given` rule starts with its values. */
export function formsFor(subject: Subject, given: Partial<Rules> = {}): Map<string, () => Form> {
  const { log, overview, attributes, hides } = subject;
  const { state } = subject.session;
  const { model, filtering } = state;
  const { period } = overview;
  const hiding = () => activities(overview, 'hide', 'cases', given);
  const forms: [string, unknown, () => Form][] = [
    [TITLES.followedBy, true, () => followedBy(subject, given.followedBy)],
    [TITLES.contains, true, () => activities(overview, 'contains', 'cases', given)],
    [TITLES.startsWith, true, () => activities(overview, 'startsWith', 'starts', given)],
    [TITLES.endsWith, true, () => activities(overview, 'endsWith', 'ends', given)],
    [TITLES.attribute, attributes.length, () => attribute(subject, given)],
    [TITLES.duration, period, () => duration(state, given.duration)],
    [TITLES.measure, true, () => measure(subject, given.measure)],
    [TITLES.period, period, () => dates(period ?? [0, 0], log.report.zone, given.period)],
    ['Has ended', filtering.setup.ends?.length, () => ({ fields: [], rule: () => ({ ended: true }) })],
    ['Commonest variants', true, () => commonest(log)],
    ['Deviates from the model', !model || isAlignable(model), () => deviating(subject)],
    [TITLES.trim, hides, () => trim(overview, given.trim)],
    [TITLES.hide, hides, () => ({ ...hiding(), verbs: ['Hide these', 'Hide the others'] })],
  ];
  return new Map(forms.filter(([, applies]) => applies).map(([title, , form]) => [title, form]));
}

/** A lower and an upper bound, either of which may be left empty. Given bounds stay as strict as they are. */
function boundsFields(state: View, kind: 'wait' | 'duration' | 'number', given: Bounds = {}) {
  const timed = kind !== 'number';
  const keys: (keyof Bounds)[] = [
    given.over != null || (timed && given.atLeast == null) ? 'over' : 'atLeast',
    given.under != null ? 'under' : 'atMost',
  ];
  const ends = keys.map((key) => {
    const label = kind === 'wait' ? `After ${AMOUNTS[key]}` : AMOUNTS[key].replace(/./, (first) => first.toUpperCase());
    return amountField(label, given[key], timed, state);
  });
  return {
    fields: ends.map(({ element }) => element),
    bounds(): Bounds {
      const [lower, upper] = ends.map(({ value }) => value());
      if (kind !== 'wait' && lower === undefined && upper === undefined) throw new Error('Give at least one bound.');
      if ((lower ?? -Infinity) > (upper ?? Infinity)) throw new Error('The lower bound is above the upper one.');
      return { [keys[0]]: lower, [keys[1]]: upper };
    },
  };
}

function followedBy({ session: { state }, overview, attributes }: Subject, given?: Rules['followedBy']): Form {
  const [first, then] = [
    activityChoice('First', overview, given?.first),
    activityChoice('Then', overview, given?.then, 1),
  ];
  const directly = h('input', { type: 'checkbox', checked: given?.directly });
  const wait = boundsFields(state, 'wait', given?.wait);
  const names = [resourceOf(state), given?.same, given?.different, ...attributes.map(({ name }) => name).sort()];
  const demands = [...new Set(names.filter((name) => name != null))].flatMap((name) => [
    [JSON.stringify({ same: name }), `the same ${name}`],
    [JSON.stringify({ different: name }), `a different ${name}`],
  ]);
  const own = JSON.stringify({ same: given?.same ?? undefined, different: given?.different ?? undefined });
  const demand = choice('With', { [own]: 'both, as before', '{}': 'anything', ...Object.fromEntries(demands) });
  demand.value = own;
  return {
    fields: [
      field('First', first),
      field('Then', then),
      demands.length > 0 && field('With', demand),
      ...(overview.period ? wait.fields : []),
      h('label', { class: 'row' }, directly, 'With no other event between them'),
    ],
    rule: () => ({
      followedBy: {
        first: first.value,
        then: then.value,
        directly: directly.checked,
        wait: wait.bounds(),
        ...JSON.parse(demand.value),
      },
    }),
  };
}

function trim(overview: Overview, given?: Rules['trim']): Form {
  const { fields, stretch } = stretchFields(overview, given);
  return {
    fields: [...fields, note('Events before and after it are hidden, and cases without it are removed.')],
    verbs: ['Trim the cases', 'Keep those without it'],
    rule: () => ({ trim: stretch() }),
  };
}

function measure(subject: Subject, given?: Rules['measure']): Form {
  const { state } = subject.session;
  const chosen = measureFields(state, subject, given?.of ?? questionOf(state).measure);
  const kind = () => (unitOf(chosen.measure()) === 'time' ? 'duration' : 'number');
  let [shown, range] = [kind(), boundsFields(state, kind(), given?.range)];
  const bounds = h('div', { class: 'contents' }, ...range.fields);
  chosen.element.addEventListener('change', () => {
    if (kind() === shown) return;
    [shown, range] = [kind(), boundsFields(state, kind())];
    fill(bounds, ...range.fields);
  });
  return {
    fields: [chosen.element, bounds],
    rule: () => ({ measure: { of: chosen.measure(), range: range.bounds() } }),
  };
}

function activities(
  overview: Overview,
  kind: 'contains' | 'startsWith' | 'endsWith' | 'hide',
  count: 'cases' | 'starts' | 'ends',
  given: Partial<Rules>,
): Form {
  const all = overview.activities.filter((activity) => activity[count] > 0).sort((a, b) => b[count] - a[count]);
  const list = checklist(findingIn(all.map((found) => ({ value: found.name, cases: found[count] }))), given[kind]);
  return { fields: list.fields, rule: () => ({ [kind]: list.ticked() }) as Rule };
}

function attribute({ session, log, attributes, filters }: Subject, given: Partial<Rules>): Form {
  const givenName = (given.attribute ?? given.number)?.name;
  const values = h('div', { class: 'stack' });
  let rule: () => Rule;
  const how = choice('Choose by', { range: 'A range', values: 'Single values' }, () => show(how.value === 'range'));
  const show = (byRange?: boolean) => {
    const { name, numeric, scale } = attributes.find(({ name }) => name === which.value) ?? attributes[0];
    const own = name === givenName ? given : {};
    byRange ??= Boolean(own.number) || (!own.attribute && (numeric || scale === 'dates'));
    how.value = byRange ? 'range' : 'values';
    const switcher = scale && field('Choose by', how);
    if (byRange) {
      const range =
        scale === 'dates'
          ? dayFields(own.number?.range ?? {}, UTC)
          : boundsFields(session.state, 'number', own.number?.range);
      fill(values, switcher, ...range.fields);
      rule = () => ({ number: { name, range: range.bounds() } });
    } else {
      const list = checklist(
        (search, count) => log.call('values', name, search, count, filters),
        own.attribute?.values,
      );
      fill(values, switcher, ...list.fields);
      rule = () => ({ attribute: { name, values: list.ticked() } });
    }
  };
  const which: HTMLSelectElement = choice('Attribute', attributes.map(({ name }) => name).sort(), () => show());
  if (attributes.some(({ name }) => name === givenName)) which.value = givenName as string;
  show();
  return {
    fields: [field('Attribute', which), values, note('A case counts if it, or any of its events, has such a value.')],
    rule: () => rule(),
  };
}

function duration(state: View, given?: Bounds): Form {
  const range = boundsFields(state, 'duration', given);
  return { fields: range.fields, rule: () => ({ duration: range.bounds() }) };
}

/** A first and a last day, either of which may be left empty. */
function dayFields({ atLeast, under }: Bounds, zone: Zone) {
  const [from, to] = [atLeast, under == null ? under : under - 1].map((time) =>
    h('input', { type: 'date', value: time == null ? '' : formatDate(time, zone) }),
  );
  const momentOf = (midnight: number) =>
    Number.isNaN(midnight) ? undefined : midnight - offsetOfClock(zone, midnight);
  return {
    fields: [field('First day', from), field('Last day', to)],
    bounds(): Bounds {
      if (!from.value && !to.value) throw new Error('Give at least one day.');
      if (from.valueAsNumber > to.valueAsNumber) throw new Error('The first day is after the last.');
      return { atLeast: momentOf(from.valueAsNumber), under: momentOf(to.valueAsNumber + TIME_UNITS.d) };
    },
  };
}

function dates(period: [number, number], zone: Zone, { start, end }: Rules['period'] = {}): Form {
  const mode = choice('Cases that', {
    start: 'start in it',
    end: 'end in it',
    within: 'lie wholly in it',
    active: 'are open in it',
  });
  if (end) mode.value = !start ? 'end' : start.under == null ? 'within' : 'active';
  const given = { ...start, ...end };
  const days = dayFields({ atLeast: given.atLeast ?? period[0], under: given.under ?? period[1] + 1 }, zone);
  return {
    fields: [...days.fields, field('Cases that', mode), note(`Days are in ${zone.name}.`)],
    rule() {
      const { atLeast, under } = days.bounds();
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
      const { rows } = await log.call('variants', 0, count.valueAsNumber);
      return { variants: rows.map(({ activities }) => activities) };
    },
  };
}

function deviating({ session, signal }: Subject): Form {
  const status = h('p', { role: 'status' });
  return {
    fields: [
      h('p', {}, h('strong', {}, session.state.modelName)),
      note('The cases that this model does not allow. The filter remembers the model.'),
      status,
    ],
    async rule() {
      status.textContent = 'Waiting for the search to end…';
      const model = await session.demand(signal).finally(() => (status.textContent = ''));
      return { deviates: bare(model) };
    },
  };
}
