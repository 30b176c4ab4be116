// Changes to the stack of filters. Each step back or forth brings its models with it, so it needs no mining.
import type { Filter, Outcome, Rule } from '../../engine/analysis-types.ts';
import type { Session } from '../session.ts';
import type { State } from '../state.ts';

export interface Filtering {
  filters: Filter[];
  /** The whole log, and then what each filter leaves. Empty until the first filter. */
  outcomes: Outcome[];
  /** The last model drawn before any case was removed. Comparisons use it, as it knows both groups' ways. */
  wholeModel?: State['model'];
  past: Step[];
  future: Step[];
}

type Step = Pick<Filtering, 'filters'> & Pick<State, 'front' | 'options'>;

export const UNFILTERED: Filtering = { filters: [], outcomes: [], past: [], future: [] };

export const removesCases = (filters: Filter[]): boolean => filters.some(({ rule }) => !('hide' in rule));

export const selectedCases = ({ log, filtering }: State): number =>
  filtering.outcomes.at(-1)?.size.cases ?? log?.report.cases ?? 0;

const stepOf = ({ filtering: { filters }, front, options }: State): Step => ({ filters, front, options });

function go(
  session: Session,
  step: Partial<Step> & Pick<Step, 'filters'>,
  history: Pick<Filtering, 'past' | 'future'>,
): void {
  session.attempt(async () => {
    const { log, model, filtering, options } = session.state;
    const outcomes = await log?.call('setFilters', { filters: step.filters });
    if (!outcomes || session.state.log !== log) return;
    const wholeModel = removesCases(filtering.filters) ? filtering.wholeModel : model;
    const front = step.options === options ? step.front : undefined;
    await session.logChanged({ filters: step.filters, outcomes, wholeModel, ...history }, front);
  });
}

export function setFilters(session: Session, filters: Filter[]): void {
  go(session, { filters }, { past: [...session.state.filtering.past, stepOf(session.state)], future: [] });
}

export function addFilter(session: Session, rule: Rule, invert = false): void {
  setFilters(session, [...session.state.filtering.filters, { rule, invert }]);
}

export function undo(session: Session): void {
  const { past, future } = session.state.filtering;
  const step = past.at(-1);
  if (step) go(session, step, { past: past.slice(0, -1), future: [stepOf(session.state), ...future] });
}

export function redo(session: Session): void {
  const { past, future } = session.state.filtering;
  if (future[0]) go(session, future[0], { past: [...past, stepOf(session.state)], future: future.slice(1) });
}
