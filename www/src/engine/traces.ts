// Traces from a program, as a file for the readers.
import { escaped } from '../draw/svg.ts';

/** A case's activities, or a variant with its number of cases. */
export type Trace = string[] | { count: number; activities: string[] };

const MOST_EVENTS = 2_000_000;

export function tracesFile(traces: Trace[]): File {
  let events = 0;
  const cases = traces.map((trace) => {
    const { count, activities } = Array.isArray(trace) ? { count: 1, activities: trace } : trace;
    if (!Array.isArray(activities) || !Number.isInteger(count) || count < 0) {
      throw new TypeError('A trace is an array of activity names, or { count, activities }.');
    }
    events += count * Math.max(1, activities.length);
    if (events > MOST_EVENTS) throw new Error('Traces may hold two million events at most; use a file.');
    const value = (name: string) => escaped(name).replace(/[\t\n\r]/g, (space) => `&#${space.charCodeAt(0)};`);
    const elements = activities.map((name) => `<event><string key="concept:name" value="${value(name)}"/></event>`);
    return `<trace>${elements.join('')}</trace>\n`.repeat(count);
  });
  return new File(['<log xes.version="1.0">\n', ...cases, '</log>\n'], 'traces.xes');
}
