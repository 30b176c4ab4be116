// The stack of filters, and the moves that change it.
import type { Filter, Outcome, Rule } from '#core';

export interface Filtering {
  filters: Filter[];
  /** The whole log, and then what each filter leaves. Empty until the first filter. */
  outcomes: Outcome[];
  past: Filter[][];
  future: Filter[][];
}

/** Gives nothing if it would change nothing. */
export type Move = (filtering: Filtering) => Omit<Filtering, 'outcomes'> | undefined;

export const UNFILTERED: Filtering = { filters: [], outcomes: [], past: [], future: [] };

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

const hidingOnly = (filters: Filter[]) => filters.filter(({ rule }) => 'hide' in rule);

export const removesCases = (filters: Filter[]): boolean => hidingOnly(filters).length < filters.length;

export const hideTheSame = (a: Filter[], b: Filter[]): boolean => same(hidingOnly(a), hidingOnly(b));

export const leavesNothing = ({ outcomes }: Filtering): boolean => outcomes.at(-1)?.size.events === 0;

const changing =
  (change: (filters: Filter[]) => Filter[]): Move =>
  ({ filters, past }) => {
    const changed = change(filters);
    return same(changed, filters) ? undefined : { filters: changed, past: [...past, filters], future: [] };
  };

export const adding = (rule: Rule, invert = false): Move =>
  changing((filters) => [...filters, { rule: { ...rule }, invert }]);

/** A filter is known by its `rule` object, since its place may have changed by then. */
export const replacing = ({ rule }: Filter, by: (filter: Filter) => Filter[]): Move =>
  changing((filters) => filters.flatMap((filter) => (filter.rule === rule ? by(filter) : filter)));

export const undoing: Move = ({ filters, past, future }) =>
  past.length === 0
    ? undefined
    : { filters: past[past.length - 1], past: past.slice(0, -1), future: [filters, ...future] };

export const redoing: Move = ({ filters, past, future: [next, ...future] }) =>
  next && { filters: next, past: [...past, filters], future };
