// Small files as real systems export them, each of which was once misread, with the right result.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { traceflockJson } from '../support/command.ts';
import { fixturePath } from '../support/paths.ts';
import { assertReadsBack, read, readWhole, refused } from '../support/reading.ts';

const folder = fixturePath('faults');
const file = (name) => new File([readFileSync(join(folder, name))], name);
const clock = (time) => new Date(time).toISOString().slice(0, 16).replace('T', ' ');

/** What can be expected of a file. */
const facts = {
  traces: ({ cases }) => cases.map(({ events }) => events.map(({ activity }) => activity).join('>')),
  minutes: ({ cases }) => cases.map(({ minutes }) => minutes),
  first: ({ cases }) => clock(cases[0].events[0].start),
  last: ({ cases }) => clock(cases.at(-1).events.at(-1).end),
  service: ({ cases }) => cases[0].events.map(({ service }) => service / 60_000),
  waits: ({ cases }) => cases[0].events.slice(1).map(({ wait }) => wait / 60_000),
  time: ({ report }) => report.preview.mapping.time.join('+'),
  ties: ({ report }) => report.ties,
};

const twice = (trace) => [trace, trace];

const readings = [
  ['ask-activity-type.csv', { traces: twice('Open>Close') }],
  ['ask-header-pattern.csv', { first: '2024-01-05 15:12', minutes: [1440] }],
  ['ask-stage.csv', { traces: ['a>b', 'a'] }],
  ['case-null.csv', { traces: ['a>b'] }, { oddIds: 'skip' }],
  ['case-null.csv', { traces: ['a>b', 'a>a>b'] }, { oddIds: 'keep' }],
  ['chart-sheet.xlsx', { traces: ['a>b'] }],
  ['cut-in-last-time.csv', { last: '2024-03-22 21:25' }, { badRows: 'skip' }],
  ['date-and-time.parquet', { time: 'date+time', first: '2024-03-14 09:00' }],
  ['date-beats-timestamp.csv', { time: 'created_at', minutes: [1920, 1560] }],
  ['date-hour-digits.csv', { first: '2024-03-14 09:00', last: '2024-03-15 10:00' }],
  ['date1904-true.xlsx', { first: '2024-03-14 09:00' }],
  ['day-only-mixed.csv', { traces: twice('Order>Invoice') }],
  ['daylight-saving.csv', { minutes: [60] }, { timeZone: 'Europe/Berlin' }],
  ['decimal-ids.parquet', { traces: twice('a>b') }],
  ['due-date.csv', { time: 'created_at', traces: ['a>b'] }],
  ['duration-as-clock.csv', { time: 'Date', traces: twice('a>b') }],
  ['end-null-brackets.csv', { traces: ['a>b', 'a'] }],
  ['end-timestamp.csv', { service: [10, 45, 120], waits: [30, 30] }],
  ['excel-half-swapped.xlsx', { traces: ['a>b>c>d'], first: '2024-03-11 09:00', last: '2024-03-14 09:00' }],
  ['formula-guard.csv', { traces: ['+ Add item>- Remove'] }],
  ['global-default.xes', { traces: ['a>UNKNOWN'] }],
  ['infinite-date.parquet', { traces: twice('a>b') }],
  ['interval-column.parquet', { traces: twice('a>b') }],
  ['iso-date-cells.xlsx', { traces: ['a>b>c'], minutes: [105] }],
  ['licence-in-name.zip', { traces: twice('a>b') }],
  ['lifecycle-words.csv', { traces: ['a>b'], service: [10, 10] }, { startWords: 's', endWords: 'f' }],
  ['merged-case-cells.xlsx', { traces: twice('a>b') }],
  ['newest-first-ties.csv', { traces: ['Viewed>Started>Submitted', 'Viewed>Started'] }],
  ['one-row-per-case.csv', { traces: ['Created>Approved>Shipped', 'Created>Approved'] }],
  ['overnight.csv', { minutes: [135] }],
  ['planned-start.csv', { time: 'Timestamp', service: [0, 0, 0] }],
  ['relative-seconds.csv', { minutes: [1, 1] }, { timeUnit: 'seconds' }],
  ['same-case-names.xes', { traces: twice('a>b') }],
  ['same-log-twice.zip', { traces: ['a>b'] }, { leaveOut: 'same-log-twice.zip/log.xes' }],
  ['sap-time-as-date.csv', { time: 'UDATE+UTIME', first: '2024-03-14 09:15', minutes: [60] }],
  ['sap-time-no-zeros.csv', { traces: ['Create>Change>Pay'], first: '2024-03-14 09:15' }],
  ['skipped.xes', { traces: Array(3).fill('Order>Pay') }],
  ['sorting-column.csv', { traces: twice('Create>Approve'), ties: 0 }],
  ['start-dropped.csv', { minutes: [90], service: [30, 30] }],
  ['suspended.xes', { service: [10] }],
  ['ties-nanoseconds.csv', { traces: ['a>b'], ties: 0 }],
  ['time-colon-point.csv', { first: '2024-03-14 09:02', last: '2024-03-15 10:06' }],
  ['time-javascript.csv', { first: '2024-03-14 08:00', minutes: [60] }],
  ['time-odata.csv', { first: '2024-03-14 09:00', minutes: [60] }],
  ['time-spanish-am.csv', { first: '2024-03-14 09:00', minutes: [240] }],
  ['two-members.csv.gz', { traces: twice('a>b') }],
  ['unquoted-classifier.xes', { traces: ['1>2'] }, { classifier: 'Code' }],
  ['untimed-event.xes', { traces: ['b>a>c'] }],
  ['zip-in-zip.zip', { traces: ['a>b'] }],
  ['zone-column.csv', { traces: ['a>b'], minutes: [60] }, { timeZone: 'timezone' }],
];

for (const [name, expected, options] of readings)
  test(`${name} gives ${JSON.stringify(expected)}, and reads back from its exports`, async () => {
    const log = await assertReadsBack(file(name), options, name);
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((fact) => [fact, facts[fact](log)])), expected);
  });

const refusals = [
  ['amount-thousands-point.csv', /"1.250" is 1.25 or 1250/, 'decimal'],
  ['application-log.xml', /not an event log/],
  ['case-null.csv', /3 rows have the case id "NULL". Is that a blank/, 'oddIds'],
  ['case-scientific.csv', /spreadsheet has rounded case ids/, 'oddIds'],
  ['cut-in-last-time.csv', /is the file cut off/, 'badRows'],
  ['relative-seconds.csv', /What do they count/, 'timeUnit'],
  ['same-log-twice.zip', /hold the same events/, 'leaveOut'],
  ['time-excel-rounded.csv', /spreadsheet has rounded the times .* destroyed them/],
  ['wrong-checksum.zip', /damaged/],
  ['zone-column.csv', /holds time zones/, 'timeZone'],
];

for (const [name, message, option] of refusals)
  test(`${name} is met with ${option ? 'a question, which each answer settles' : 'a message'}`, async () => {
    const question = await refused(file(name), message, option);
    for (const { options } of question?.answers ?? []) assert.ok((await read(file(name), options)).events > 0);
  });

const idsWith = async (name, range, options) =>
  (await readWhole(file(name), options, [{ rule: { number: { name: 'Amount', range } } }])).cases.map(({ id }) => id);

test('amounts are compared as numbers, and exported as such', async () => {
  assert.deepEqual(await idsWith('amount-decimal-comma.csv', { over: 1000 }), ['2']);
  assert.deepEqual(await idsWith('amount-thousands-point.csv', { under: 100 }, { decimal: 'comma' }), ['3']);
  const { xes } = await readWhole(file('amount-xes-string.csv'));
  assert.match(await xes.text(), /<float key="Amount" value="1250.5"/);
});

test('attribute-types.xes is exported with legal values of the same types', async () => {
  const text = await (await readWhole(file('attribute-types.xes'))).xes.text();
  const expected = [
    ...['boolean b true', 'boolean B true', 'float f INF', 'float g -INF', 'int i +5', 'float cost:total 1.5'],
    ...['id identity:id 3d2aa460-98dd-11e0-aa82-0800200c9a66', 'date d 2024-03-14T09:00:00'],
    'date d2 2024-03-14T09:00:00+00:00',
  ];
  const found = [...text.matchAll(/<(\w+) key="(.*?)" value="(.*?)"/g)].map((match) => match.slice(1).join(' '));
  assert.deepEqual(
    expected.filter((element) => !found.includes(element)),
    [],
  );
});

test('duration-cells.xlsx has a duration of 30 hours', async () => {
  const { cases } = await readWhole(file('duration-cells.xlsx'));
  assert.deepEqual(Object.values(cases[0].events[1].attributes), ['30:00:00']);
});

test('two-resources.xes keeps who started and who completed', async () => {
  const { attributes } = (await assertReadsBack(file('two-resources.xes'))).cases[0].events[0];
  assert.deepEqual([attributes['start:org:resource'], attributes['org:resource']], ['Ann', 'Bob']);
});

test('unfinished.csv has four repairs of 4 hours, and six that are running', async () => {
  const { cases, report } = await assertReadsBack(file('unfinished.csv'));
  const repairs = cases.map(({ events: [, { service, running }] }) => (running ? service : service / 3_600_000));
  assert.deepEqual([repairs, report.running], [[4, 4, 4, 4, ...Array(6).fill(null)], 6]);
});

test('every case of skipped.xes skips the approval', () => {
  const { patterns } = traceflockJson('check', join(folder, 'skipped.xes'), join(folder, 'skipped.pnml'));
  assert.deepEqual(
    patterns.map(({ activity, cases }) => [activity, cases]),
    [['Approve', 3]],
  );
});

test('no fixture is without a test', () => {
  const source = readFileSync(new URL(import.meta.url), 'utf8');
  assert.deepEqual(
    readdirSync(folder).filter((name) => !source.includes(`'${name}'`)),
    [],
  );
});
