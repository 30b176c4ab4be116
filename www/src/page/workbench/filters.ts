// Changes to the stack of filters. Each step back or forth brings its models with it, so it needs no mining.
import type { Filter, Outcome, Rule } from '../../engine/analysis-types.ts';
import type { EventLog } from '../../engine/event-log.ts';
import type { Session } from '../session.ts';
import type { State } from '../state.ts';

export interface Filtering {
  filters: Filter[];
  /** The whole log, and then what each filter leaves. Empty until the first filter. */
  outcomes: Outcome[];
  /** A finished model of all cases, without the hidden activities. Comparisons use it: it knows both groups' ways. */
  wholeModel?: State['model'];
  past: Step[];
  future: Step[];
}

type Step = Pick<Filtering, 'filters' | 'wholeModel'> & Partial<Pick<State, 'front' | 'options'>>;
type Move = Step & Pick<Filtering, 'past' | 'future'>;

export const UNFILTERED: Filtering = { filters: [], outcomes: [], past: [], future: [] };

export const hidingOnly = (filters: Filter[]): Filter[] => filters.filter(({ rule }) => 'hide' in rule);

export const removesCases = (filters: Filter[]): boolean => hidingOnly(filters).length < filters.length;

export const selectedCases = ({ log, filtering }: State): number =>
  filtering.outcomes.at(-1)?.size.cases ?? log?.report.cases ?? 0;

function stepOf({ filtering: { filters, wholeModel }, front, model, options }: State): Step {
  // Without a front, the drawn model is a passing one, or was mined under earlier filters.
  return { filters, wholeModel: removesCases(filters) ? wholeModel : front && model, front, options };
}

const lastMoves = new WeakMap<EventLog, Promise<unknown>>();

/** Plans each move only once the one before has taken effect, so that none overwrites another. */
function go(session: Session, plan: (filtering: Filtering, here: Step) => Move | undefined): void {
  const { log } = session.state;
  if (!log) return;
  const moved = (lastMoves.get(log) ?? Promise.resolve()).then(async () => {
    const move = session.state.log === log && plan(session.state.filtering, stepOf(session.state));
    if (!move) return;
    const { front, options, ...filtering } = move;
    const outcomes = await log.call('setFilters', { filters: move.filters });
    if (session.state.log !== log) return;
    void session.logChanged({ ...filtering, outcomes }, options === session.state.options ? front : undefined);
  });
  lastMoves.set(
    log,
    moved.catch(() => 'The user hears of it.'),
  );
  session.attempt(() => moved);
}

function changeFilters(session: Session, change: (filters: Filter[]) => Filter[]): void {
  go(session, ({ past }, here) => {
    const filters = change(here.filters);
    if (JSON.stringify(filters) === JSON.stringify(here.filters)) return undefined;
    const hidesTheSame = JSON.stringify(hidingOnly(filters)) === JSON.stringify(hidingOnly(here.filters));
    return { filters, wholeModel: hidesTheSame ? here.wholeModel : undefined, past: [...past, here], future: [] };
  });
}

export function addFilter(session: Session, rule: Rule, invert = false): void {
  changeFilters(session, (filters) => [...filters, { rule: { ...rule }, invert }]);
}

/** A filter is known by its `rule` object, since its place may have changed by then. */
export function replaceFilter(session: Session, { rule }: Filter, by: (filter: Filter) => Filter[]): void {
  changeFilters(session, (filters) => filters.flatMap((filter) => (filter.rule === rule ? by(filter) : filter)));
}

export function undo(session: Session): void {
  go(session, ({ past, future }, here) => {
    const step = past.at(-1);
    return step && { ...step, past: past.slice(0, -1), future: [here, ...future] };
  });
}

export function redo(session: Session): void {
  go(session, ({ past, future: [step, ...future] }, here) => step && { ...step, past: [...past, here], future });
}
