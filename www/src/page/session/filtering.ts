// The stack of filters with the setup that it holds under, and the moves that change them.
import type { Filter, Outcome, Rule, Setup } from '#core';

export interface Filtering {
  filters: Filter[];
  setup: Setup;
  /** The whole log, and then what each filter leaves. Empty until the first move. */
  outcomes: Outcome[];
  past: Filter[][];
  future: Filter[][];
}

/** Gives nothing if it would change nothing. */
export type Move = (filtering: Filtering) => Partial<Filtering> | undefined;

export const UNFILTERED: Filtering = { filters: [], setup: {}, outcomes: [], past: [], future: [] };

export const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Those that change what a case shows, and not merely which cases there are. */
const hidingOnly = (filters: Filter[]) =>
  filters.filter(({ rule, invert }) => 'hide' in rule || ('trim' in rule && !invert));

export const removesCases = (filters: Filter[]): boolean => hidingOnly(filters).length < filters.length;

export const hideTheSame = (a: Filter[], b: Filter[]): boolean => same(hidingOnly(a), hidingOnly(b));

export const hasSetup = ({ setup: { calendar, ends = [], resource } }: Filtering): boolean =>
  Boolean(calendar ?? resource) || ends.length > 0;

export const leavesNothing = ({ outcomes }: Filtering): boolean => outcomes.at(-1)?.size.events === 0;

const changing =
  (change: (filters: Filter[]) => Filter[]): Move =>
  ({ filters, past }) => {
    const changed = change(filters);
    return same(changed, filters) ? undefined : { filters: changed, past: [...past, filters], future: [] };
  };

const fresh = ({ rule, invert = false }: Filter): Filter => ({ rule: { ...rule }, invert });

export const addingAll = (added: Filter[]): Move => changing((filters) => [...filters, ...added.map(fresh)]);

export const adding = (rule: Rule, invert = false): Move => addingAll([{ rule, invert }]);

export const switchingTo = (filters: Filter[]): Move => changing(() => filters);

export const settingUp =
  (changes: Setup): Move =>
  ({ setup }) =>
    same(setup, { ...setup, ...changes }) ? undefined : { setup: { ...setup, ...changes } };

/** A filter is known by its `rule` object, since its place may have changed by then. */
export const replacing = ({ rule }: Filter, by: (filter: Filter) => Filter[]): Move =>
  changing((filters) => filters.flatMap((filter) => (filter.rule === rule ? by(filter) : filter)));

export const undoing: Move = ({ filters, past, future }) =>
  past.length === 0
    ? undefined
    : { filters: past[past.length - 1], past: past.slice(0, -1), future: [filters, ...future] };

export const redoing: Move = ({ filters, past, future: [next, ...future] }) =>
  next && { filters: next, past: [...past, filters], future };
