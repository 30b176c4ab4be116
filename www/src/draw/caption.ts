// What a picture in a file says of itself.
import { counted, formatCount, formatShare } from '../format.ts';
import { fitOf, mapOf, type Model } from '../model.ts';
import { clockText } from '../words/time.ts';

const MOST_NAMED = 6;

/** How many cases fit, and what share of the events is explained. */
export function fitInWords(model: Model): string | undefined {
  const { cases = 0, fittingCases, events = 0, explainedEvents } = fitOf(model) ?? {};
  if (fittingCases == null || explainedEvents == null || events === 0) return undefined;
  const fitting = `${formatCount(fittingCases)} of ${counted(cases, 'case')} (${formatShare(fittingCases / cases)})`;
  return `${fitting} ${fittingCases === 1 ? 'fits' : 'fit'} the model. It explains ${formatShare(explainedEvents / events)} of the events.`;
}

function leftOutInWords(model: Model): string | undefined {
  const named = fitOf(model)?.leftOut.map(({ name, events }) => `${name} (${formatCount(events)})`) ?? [];
  const more = named.length > MOST_NAMED ? ` and ${formatCount(named.length - MOST_NAMED)} more` : '';
  return named.length > 0 ? `Left out, with their events: ${named.slice(0, MOST_NAMED).join(', ')}${more}.` : undefined;
}

/** `heading` and `selection` say what only the caller knows: the log, and the filters with what they leave. */
export function captionOf(model: Model | undefined, heading?: string, selection?: string): string[] {
  const cases = mapOf(model)?.cases ?? fitOf(model)?.cases;
  const count = selection ?? (cases === undefined ? undefined : counted(cases, 'case'));
  const clock = model?.calendar && clockText(model.calendar);
  return [heading, count, clock, model && fitInWords(model), model && leftOutInWords(model)].filter(
    (line) => line !== undefined,
  );
}
