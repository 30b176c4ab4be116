// Small logs for tests of the engine, the command and the page.
import { randomLcg } from 'd3-random';

/** After a come b and c in any order, or e; then d. */
export const diamond = [
  ...Array(40).fill(['a', 'b', 'c', 'd']),
  ...Array(40).fill(['a', 'c', 'b', 'd']),
  ...Array(20).fill(['a', 'e', 'd']),
];

/** Random walks that no small model fits, so that what a search finds depends on its random numbers. */
export function tangled(cases = 150) {
  const random = randomLcg(0.7);
  return Array.from({ length: cases }, () => {
    const trace = [];
    for (let at = 0; at < 8; at = Math.max(0, at + [1, 1, 1, 1, 2, 3, 0, -2][Math.floor(random() * 8)]))
      trace.push('abcdefgh'[at]);
    return trace;
  });
}

export function csvOf(traces) {
  const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
  const time = (step) => new Date(Date.UTC(2024, 0, 15, 0, step)).toISOString();
  const rows = traces.flatMap((trace, id) =>
    trace.map((activity, step) => `case-${id},${quoted(activity)},${time(step)}`),
  );
  return ['case,activity,timestamp', ...rows, ''].join('\n');
}

/** A file for Playwright to put in the page's picker. */
export const upload = (name, content) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

/** Files that are no logs, each with what its message must name. */
export const badFiles = [
  ['empty.xes', '', /empty/i],
  [
    'cut.xes',
    '<log><trace><event><string key="concept:name" value="a"/></event><event><string key="conc',
    /cut off|ends/i,
  ],
  ['page.xes', '<!DOCTYPE html><html><head><title>Sign in</title></head><body></body></html>', /web page|html/i],
];

export const awkwardNames = ['<img src=x onerror=alert(1)>', `"Tom" & 'Jerry'`, '検査 🩺', '{{ x }} \\N </script>'];

/**
 * Forty orders, one a day from Monday, 1 January 2024, at 16:00. Ann enters each, and it is checked an hour later: by
 * Bo, or each fourth by Ann herself. Those of the South, every second, are paid a day after that, and the others an hour
 * after. The last four are not paid yet.
 */
export function ordersCsv({ ann = 'Ann', south = 'South' } = {}) {
  const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
  const rows = Array.from({ length: 40 }, (_, id) => {
    const steps = [
      ['Enter', 0, ann],
      ['Check', 1, id % 4 ? 'Bo' : ann],
      ['Pay', id % 2 ? 25 : 2, 'Cy'],
    ];
    const time = (hours) => new Date(Date.UTC(2024, 0, 1 + id, 16 + hours)).toISOString();
    const about = `${quoted(id % 2 ? south : 'North')},${100 + 10 * id}`;
    return steps
      .slice(0, id < 36 ? 3 : 2)
      .map(([step, hours, who]) => `o${id},${step},${time(hours)},${quoted(who)},${about}`);
  });
  return ['case,activity,timestamp,user,region,amount', ...rows.flat(), ''].join('\n');
}
