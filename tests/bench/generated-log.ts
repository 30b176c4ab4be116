// Writes generated logs of any size, with the attributes of BPIC2012.
import { closeSync, openSync, writeSync } from 'node:fs';
import { randomLcg } from 'd3-random';

/** Returns a function that draws a whole number below its argument. */
export function seeded(seed) {
  const draw = randomLcg(seed);
  return (count) => Math.floor(draw() * count);
}

/** Activities are numbers. */
export const activityName = (activity) => `${'AOW'[activity % 3]}_Application step ${activity + 1}`;

/** Calls `draw` until it has given `count` different traces. */
export function distinctTraces(count, draw) {
  const found = new Map();
  while (found.size < count) {
    const trace = draw();
    found.set(trace.join(), trace);
  }
  return [...found.values()];
}

const time = (millis) => new Date(millis).toISOString().replace('Z', '+02:00');
const attribute = (indent, type, key, value) => `${'\t'.repeat(indent)}<${type} key="${key}" value="${value}"/>\n`;

const formats = {
  csv: {
    head: 'case:concept:name,concept:name,time:timestamp,lifecycle:transition,org:resource,case:AMOUNT_REQ,case:REG_DATE\n',
    trace: ({ id, amount, registered }, events) =>
      events.map((e) => `${id},${e.name},${e.time},${e.step},${e.resource},${amount},${registered}\n`).join(''),
    tail: '',
  },
  xes: {
    head: '<?xml version="1.0" encoding="UTF-8"?>\n<log xes.version="1.0">\n',
    trace: ({ id, amount, registered }, events) =>
      [
        '\t<trace>\n',
        attribute(2, 'string', 'AMOUNT_REQ', amount),
        attribute(2, 'string', 'concept:name', id),
        attribute(2, 'date', 'REG_DATE', registered),
        ...events.flatMap((event) => [
          '\t\t<event>\n',
          attribute(3, 'string', 'org:resource', event.resource),
          attribute(3, 'date', 'time:timestamp', event.time),
          attribute(3, 'string', 'lifecycle:transition', event.step),
          attribute(3, 'string', 'concept:name', event.name),
          '\t\t</event>\n',
        ]),
        '\t</trace>\n',
      ].join(''),
    tail: '</log>\n',
  },
};

/**
 * Writes `traces`, over and over, until there are so many `cases`, `rows` or `bytes`. Every sixth activity has a row
 * for its start and one for its completion.
 */
export function writeLog(
  random,
  path,
  format,
  traces,
  { cases = Infinity, rows = Infinity, bytes = Infinity, resources = 68 },
) {
  const file = openSync(path, 'w');
  const written = { rows: 0, bytes: writeSync(file, formats[format].head) };
  for (let index = 0; index < cases && written.rows < rows && written.bytes < bytes; index++) {
    let now = Date.UTC(2011, 9, 1) + index * 61_003;
    const about = { id: 100_000 + index, amount: 500 * (1 + random(600)), registered: time(now) };
    const events = traces[index % traces.length].flatMap((activity) =>
      (activity % 6 === 2 ? ['START', 'COMPLETE'] : ['COMPLETE']).map((step) => {
        now += 1 + random(9_000_000);
        return { name: activityName(activity), step, time: time(now), resource: 10_000 + random(resources) };
      }),
    );
    written.bytes += writeSync(file, formats[format].trace(about, events));
    written.rows += events.length;
  }
  written.bytes += writeSync(file, formats[format].tail);
  closeSync(file);
  return written;
}
