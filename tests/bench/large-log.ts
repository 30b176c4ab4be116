// Generates a loan log of any size, with the attributes of BPIC2012 and 100,000 variants.
import { closeSync, openSync, writeSync } from 'node:fs';
import { randomLcg } from 'd3-random';

const VARIANTS = 100_000;
const ACTIVITIES = Array.from({ length: 24 }, (_, index) => `${'AOW'[index % 3]}_Application step ${index + 1}`);

function variants(random) {
  const found = new Map();
  while (found.size < VARIANTS) {
    const trace = [];
    for (let at = 0; at < ACTIVITIES.length; at = Math.max(0, at + [1, 1, 1, 1, 1, 2, 3, 2, 2, -2][random(10)]))
      trace.push(at);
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

/** Writes cases until there are `events` rows or `bytes` bytes. Every sixth activity has a start and a complete. */
export function writeLargeLog(path, format, { events = Infinity, bytes = Infinity }) {
  const draw = randomLcg(0.5);
  const random = (count) => Math.floor(draw() * count);
  const traces = variants(random);
  const file = openSync(path, 'w');
  const written = { events: 0, bytes: writeSync(file, formats[format].head) };
  for (let index = 0; written.events < events && written.bytes < bytes; index++) {
    let now = Date.UTC(2011, 9, 1) + index * 61_003;
    const about = { id: 100_000 + index, amount: 500 * (1 + random(600)), registered: time(now) };
    const rows = traces[index % VARIANTS].flatMap((activity) =>
      (activity % 6 === 2 ? ['START', 'COMPLETE'] : ['COMPLETE']).map((step) => {
        now += 1 + random(9_000_000);
        return { name: ACTIVITIES[activity], step, time: time(now), resource: 10_000 + random(68) };
      }),
    );
    written.bytes += writeSync(file, formats[format].trace(about, rows));
    written.events += rows.length;
  }
  written.bytes += writeSync(file, formats[format].tail);
  closeSync(file);
  return written;
}
