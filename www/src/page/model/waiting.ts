// What stands in for a model that is not there.
import { isTooLarge } from '../../draw/model-diagram.ts';
import { outlineOf } from '../../model.ts';
import { leavesNothing } from '../session/filtering.ts';
import { needOf, subjectOf, type View } from '../session/view.ts';

/** Empty if there is one. */
export function whyNoPicture(state: View): string {
  const { shown, job, filtering, log, held } = state;
  if (shown) return isTooLarge(shown) ? `This net of ${outlineOf(shown).parts} is too large to draw.` : '';
  if (leavesNothing(filtering)) return 'Without cases there is nothing to draw.';
  if (needOf(state) === 'map') return 'Drawing the map…';
  if (job.kind === 'counting') return 'Counting the selected cases…';
  if (job.kind !== 'mining') return (log ?? held) ? 'There is no model.' : '';
  return subjectOf(state) === 'allCases' ? 'Mining a model of both groups…' : 'Looking for a first model…';
}
