// One random log, written as many systems would write it. Each file is read as that log or met with a question.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { utc } from '@date-fns/utc';
import { format } from 'date-fns';
import { randomInt, randomLcg } from 'd3-random';
import { readWhole } from '../support/reading.ts';

const [MINUTE, DAY] = [60_000, 86_400_000];

/** Spellings of a time as one cell, and as a date beside a time of day. */
const WHOLE = [
  "yyyy-MM-dd'T'HH:mm:ss",
  'dd.MM.yyyy HH:mm',
  'M/d/yyyy h:mm a',
  'dd/MM/yyyy HH:mm:ss',
  'yyyyMMddHHmmss',
  'd MMM yyyy HH:mm',
  't',
  'T',
];
const SPLIT = [
  ['yyyy-MM-dd', 'HH:mm:ss'],
  ['dd.MM.yyyy', 'H:mm'],
  ['yyyyMMdd', 'HHmmss'],
  ['yyyyMMdd', 'Hmmss'],
  ['MM/dd/yyyy', 'h:mm a'],
];

const ORDINARY = {
  case: ['Case ID', 'case:concept:name', 'Order no', 'ticket_id', 'Fall'],
  activity: ['Activity', 'concept:name', 'event_type', 'Status', 'Actividad'],
  time: ['Timestamp', 'created_at', 'Event time', 'Zeitstempel'],
  pair: [
    ['Start', 'End'],
    ['start_time', 'complete_time'],
    ['Beginn', 'Ende'],
    ['Fecha inicio', 'Fecha fin'],
    ['Timestamp', 'End Timestamp'],
  ],
  split: [
    ['Date', 'Time'],
    ['UDATE', 'UTIME'],
    ['Datum', 'Uhrzeit'],
  ],
};
const FOREIGN = {
  case: ['Sprawa', 'Vorgang'],
  activity: ['Czynność', 'Schritt'],
  time: ['Czas', 'Aika', '時刻'],
  pair: [
    ['Początek', 'Koniec'],
    ['Alku', 'Loppu'],
    ['Timestamp', 'Konec'],
  ],
  split: [
    ['Päivä', 'Kello'],
    ['Dzień', 'Godzina'],
  ],
};

/** Other times that systems put beside an event's own: their usual name, a foreign one, and their value. */
const DECOYS = [
  ['Due date', 'Termin', ({ end }, below) => end - (end % DAY) + below(60) * DAY],
  ['Planned start', 'Suunniteltu', ({ start }, below) => start + (below(4000) - 2500) * MINUTE],
  ['Loaded at', 'Ladattu', ({ end }, below) => end - (end % DAY) + DAY + (120 + below(30)) * MINUTE],
  ['Customer since', 'Asiakas alkaen', ({ id }) => Date.UTC(2015, 0, 13) + id * 37 * DAY],
  ['Export date', 'Viety', () => Date.UTC(2025, 0, 20)],
];

function randomLog(below) {
  return Array.from({ length: 8 + below(20) }, (_, id) => {
    let time = Date.UTC(2024, 2, 13) + below(60 * 1440) * MINUTE;
    return Array.from({ length: 2 + below(5) }, () => {
      const start = (time += (1 + below(2000)) * MINUTE);
      return {
        id,
        activity: ['Open', 'Check', 'Pay', 'Ship', 'Close'][below(5)],
        start,
        end: (time += (1 + below(200)) * MINUTE),
      };
    });
  });
}

/** The text, and the options that say what no file can. */
function dialect(log, below, ordinary) {
  const pick = (list) => list[below(list.length)];
  const nameOf = (part) => pick(ordinary || below(2) ? ORDINARY[part] : FOREIGN[part]);
  const shape = pick(['time', 'pair', 'split']);
  const [zone, hours] = pick([[], [], ['Asia/Tokyo', 9], ['UTC-5', -5]]);
  const pattern = pick([...WHOLE, 'offset']);
  const absolute = shape !== 'split' && ['t', 'T', 'offset'].includes(pattern);
  const spell = (time, pattern) =>
    pattern === 'offset'
      ? `${format(time + 330 * MINUTE, WHOLE[0], { in: utc })}+05:30`
      : format(time + (absolute ? 0 : (hours ?? 0) * 60 * MINUTE), pattern, { in: utc });
  const columns = [
    [nameOf('case'), ({ id }) => `C${id}`],
    [nameOf('activity'), ({ activity }) => activity],
    ['Resource', () => pick(['Al', 'Bo', 'Cy'])],
    ['Amount', () => `${below(3000)}`],
  ];
  const [names, parts] = [nameOf(shape), pick(SPLIT)];
  if (shape === 'time') columns.push([names, ({ end }) => spell(end, pattern)]);
  if (shape === 'pair')
    columns.push(...['start', 'end'].map((side, at) => [names[at], (event) => spell(event[side], pattern)]));
  if (shape === 'split') columns.push(...names.map((name, at) => [name, ({ end }) => spell(end, parts[at])]));
  if (below(4) === 0) columns.push(['Duration', ({ start, end }) => format(end - start, 'HH:mm:ss', { in: utc })]);
  const decoys = DECOYS.filter(() => below(4) === 0);
  const layout = shape === 'split' ? `${parts[0]} HH:mm`.replace('yyyyMMdd', 'yyyy-MM-dd') : pattern;
  for (const [usual, foreign, time] of decoys)
    columns.push([ordinary || below(2) ? usual : foreign, (event) => spell(time(event, below), layout)]);
  const shuffled = (list) =>
    list
      .map((item) => [below(1e6), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  const byTime = (sign) => (events) => events.toSorted((a, b) => sign * (a.start - b.start));
  const rows = pick([(events) => events, byTime(1), byTime(-1), ...(ordinary ? [] : [shuffled])])(log.flat());
  const [order, separator] = [shuffled(columns), pick([',', ';', '\t'])];
  const cells = [order.map(([name]) => name), ...rows.map((event) => order.map(([, cell]) => cell(event)))];
  const expected = log.map((events) =>
    events.map(({ id, activity, start, end }) => [`C${id}`, activity, shape === 'pair' ? start : end, end]),
  );
  return {
    text: cells.map((row) => `${row.join(separator)}\n`).join(''),
    options: zone ? { timeZone: zone } : {},
    named: { case: columns[0][0], activity: columns[1][0] },
    expected,
  };
}

const eventsOf = (cases) =>
  cases
    .toSorted((a, b) => a.id.slice(1) - b.id.slice(1))
    .map(({ id, events }) => events.map(({ activity, start, end }) => [id, activity, start, end]));

const RUNS = Number(process.env.DIALECT_RUNS ?? 200);

for (const ordinary of [true, false])
  test(
    ordinary ? 'ordinary dialects are read without a question' : 'others are read rightly or asked about',
    async (t) => {
      const wrong = [];
      let asked = 0;
      for (let seed = 1; seed <= RUNS; seed++) {
        const draw = randomInt.source(randomLcg(seed));
        const below = (bound) => draw(bound)();
        const { text, options, named, expected } = dialect(randomLog(below), below, ordinary);
        /** Whether the file is read rightly, at once or by some answer to each question. */
        const isRight = (options) =>
          readWhole(text, options).then(
            ({ cases }) => isDeepStrictEqual(eventsOf(cases), expected),
            async ({ question }) => {
              if (ordinary || !question) return false;
              if (question.option in named) return isRight({ ...options, [question.option]: named[question.option] });
              asked++;
              for (const answer of question.answers ?? [])
                if (await isRight({ ...options, ...answer.options })) return true;
              return false;
            },
          );
        if (!(await isRight(options))) wrong.push(`Seed ${seed}:\n${text.split('\n', 3).join('\n')}`);
      }
      assert.equal(wrong.length, 0, wrong.join('\n\n'));
      t.diagnostic(`${asked} of ${RUNS} were asked about their times`);
      assert.ok(asked < RUNS / 2);
    },
  );
