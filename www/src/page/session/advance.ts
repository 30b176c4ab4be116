// The step from one state to the next. It alone decides when to mine or to count.
import { leavesNothing } from './filtering.ts';
import { begin, type Change, IDLE, type Job, type State } from './state.ts';
import { needOf, settledModel, subjectOf, type View, viewOf } from './view.ts';

/** The job that would give what is on screen, or waited for, the model that it lacks. */
function neededJob(state: State): Job | undefined {
  const { log, held, filtering, stalled, waiters } = state;
  if (stalled || leavesNothing(filtering)) return undefined;
  const need = needOf(state);
  const isOnScreen = need === 'picture' || need === 'comparison' || (need === 'model' && !held);
  const subject = [...(isOnScreen ? [subjectOf(state)] : []), ...waiters].find(
    (wanted) => !settledModel(state, wanted),
  );
  if (!subject) return undefined;
  return held ? { kind: 'counting' } : log && { kind: 'mining', subject, aim: 'find' };
}

/** A search that nobody needs any more goes on, unless another is needed: the user may well come back to it. */
function scheduled(state: State): Change {
  const { job, drops } = state;
  if (drops > 0 || !(job.kind === 'idle' || job.kind === 'mining' || job.kind === 'counting')) return {};
  const needed = neededJob(state);
  if (!needed) return job.kind === 'counting' ? begin(state, IDLE) : {};
  const subject = (of: Job) => (of.kind === 'mining' ? of.subject : undefined);
  return needed.kind === job.kind && subject(needed) === subject(job) ? {} : begin(state, needed);
}

export function advance(before: View, change: Change): View {
  const changed = { ...before, ...change };
  const after = viewOf({ ...changed, ...scheduled(changed) });
  return after.asked === before.asked ? after : { ...after, chosen: undefined };
}
