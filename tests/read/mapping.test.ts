import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { traceflock, traceflockJson } from '../support/command.ts';
import { temporaryFolder } from '../support/paths.ts';
import { lines, read, refused } from '../support/reading.ts';

const values = {
  id: ['7', '7', '8', '8'],
  text: ['a', 'b', 'a', 'c'],
  other: ['x', 'y', 'y', 'y'],
  early: ['2024-01-01 08:00', '2024-01-02 08:00', '2024-01-03 08:00', '2024-01-04 08:00'],
  late: ['2024-01-01 09:00', '2024-01-02 09:00', '2024-01-03 09:00', '2024-01-04 09:00'],
  birth: ['1980-05-05', '1980-05-05', '1975-02-02', '1975-02-02'],
  day: ['2024-01-01', '2024-01-02', '2024-01-03', '2024-01-04'],
  clock: ['08:00', '08:10', '08:20', '08:30'],
  step: ['start', 'complete', 'start', 'complete'],
};

/** A table from headings and the kinds of their values. */
const table = (columns) =>
  lines(Object.keys(columns), ...[0, 1, 2, 3].map((row) => Object.values(columns).map((kind) => values[kind][row])));

const certain = [
  [{ CaseID: 'id', Task: 'text', When: 'early' }, 'CaseID | Task | When |  | '],
  [
    { 'Order no': 'id', Status: 'text', 'User id': 'other', Born: 'birth', At: 'early' },
    'Order no | Status | At |  | ',
  ],
  [{ case: 'id', event: 'text', end_time: 'late', start_time: 'early' }, 'case | event | end_time | start_time | '],
  [{ case: 'id', activity: 'text', 'Start date': 'birth', Timestamp: 'late' }, 'case | activity | Timestamp |  | '],
  [{ case: 'id', activity: 'text', Started: 'early' }, 'case | activity | Started |  | '],
  [
    { case: 'id', activity: 'text', Day: 'day', Begin: 'clock', End: 'clock' },
    'case | activity | Day,End | Day,Begin | ',
  ],
  [{ case: 'id', status: 'step', action: 'text', ts: 'late' }, 'case | action | ts |  | status'],
];

test('a mapping is used without asking when one column fits each part best', async () => {
  for (const [columns, expected] of certain)
    assert.equal(Object.values((await read(table(columns))).preview.mapping).join(' | '), expected);
});

test('otherwise the question comes with a preview and a guess', async () => {
  const ids = table({ 'Order ID': 'id', 'Customer ID': 'other', Activity: 'text' });
  const { preview } = await refused(ids, /case id\? The candidates are "Order ID", "Customer ID"/, 'case');
  assert.deepEqual([preview.mapping.case, preview.rows[1]], [['Order ID'], ['7', 'y', 'b']]);
  await refused(table({ case: 'id', what: 'text', where: 'other' }), /Which column is the activity/, 'activity');
  await refused(table({ case: 'id', activity: 'text', due: 'late', made: 'early' }), /"due", "made"/, 'time');
  await refused(ids, /no column "Ticket". The columns are "Order ID"/, 'case', { case: 'Ticket' });
});

test('a question about times shows what each reading would give, and its answer keeps a start', async () => {
  const content = table({ case: 'id', activity: 'text', Timestamp: 'early', Konec: 'late' });
  const { answers } = await refused(content, /Which column is the time/, 'time');
  const pair = answers.find(({ label }) => label === 'From Timestamp to Konec');
  assert.deepEqual(
    [answers[0].example, pair.example],
    ['case 7 is a → b and takes 24 h', 'case 7 is a → b and takes 25 h'],
  );
  assert.deepEqual((await read(content, pair.options)).preview.mapping.start, ['Timestamp']);
});

test('what may be a duration, a night shift in digits or an offset in hours is asked about', async () => {
  const beside = (name, ...cells) =>
    lines(`case,activity,Date,${name}`, ...cells.map((cell, at) => `1,${'abc'[at]},2024-03-14,${cell}`));
  await refused(beside('Booked time', '07:45', '04:05', '06:00'), /"Date\+Booked time", "Date"/, 'time');
  await refused(beside('UTIME', '1500', '13000', '23000'), /"Date\+UTIME", "Date"/, 'time');
  await refused(beside('tz', '1', '-4'), /holds time zones/, 'timeZone');
});

test('a column that orders the events is never passed over in silence', async () => {
  assert.deepEqual((await read(lines('case,activity,Seq no', '1,b,10', '1,a,9'))).traces, ['a b']);
  await refused(lines('case,activity,logged', '1,a,2024-03-04 10:00 IST'), /column "logged"/, 'timeFormat');
});

test('a file without a header loses no row', async () => {
  const content = table({ a: 'id', b: 'text', c: 'early' }).replace(/.*\n/, '');
  await refused(content, /"column 1", "column 2", "column 3"/, 'case');
  assert.deepEqual((await read(content, { case: 'column 1', activity: 'column 2' })).traces, ['a b', 'a c']);
});

test('combined columns never merge different cases', async () => {
  const content = lines('x,y,activity', '1+2,3,a', '1,2+3,a');
  assert.equal((await read(content, { case: ['x', 'y'] })).cases, 2);
});

test('a misspelt option is refused', async () => {
  await assert.rejects(read('a', { cases: 'x' }), /no reading option "cases"/);
  await assert.rejects(read('a', { lifecycle: 'both' }), /pair or all/);
});

test('the command names the option that settles a question', () => {
  const path = join(temporaryFolder(), 'log.csv');
  writeFileSync(path, lines('case,activity,time', '1,a,03/04/2024', '1,b,04/03/2024'));
  const { status, stderr, stdout } = traceflock('inspect', path);
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /--date-order dmy\|mdy/);
  assert.deepEqual(traceflockJson('inspect', path, '--date-order', 'dmy').variants[0].activities, ['b', 'a']);
  const zoned = ['--date-order', 'dmy', '--time-zone', 'Asia/Tokyo', '--rename', 'a=b'];
  const said = 'Case: case · Activity: activity · Time: time · Zone: Asia/Tokyo · 2024-03-04 to 2024-04-03';
  assert.equal(traceflock('inspect', path, ...zoned).stdout.split('\n')[0], said);
  const { read, activities } = traceflockJson('inspect', path, ...zoned);
  assert.deepEqual([read.summary, read.columns.time, read.zone, activities], [said, ['time'], 'Asia/Tokyo', ['b']]);
  assert.deepEqual(traceflockJson('inspect', path, '--time', 'none').variants[0].activities, ['a', 'b']);
});
