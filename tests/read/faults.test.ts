// Kinds of fault that users of other tools have reported.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { awkwardNames } from '../support/logs.ts';
import { lines, read, readRows, refused } from '../support/reading.ts';
import { toCsv, toXes } from '../support/write-log.ts';

const csv = (...rows) => lines('case,activity,timestamp', ...rows);
const oneCase = (...times) => csv(...times.map((time, index) => `1,${'abcdef'[index]},${time}`));
const traces = async (content, options) => (await read(content, options)).traces;
const times = async (content, options) =>
  (await readRows(content, options)).map(({ time }) => new Date(time / 1000).toISOString().slice(0, 19));

test('rows that are newest first or interleaved are ordered by time within each case', async () => {
  const rows = ['1,c,2024-01-03', '2,y,2024-01-03', '1,b,2024-01-02', '2,x,2024-01-01', '1,a,2024-01-01'];
  assert.deepEqual(await traces(csv(...rows)), ['a b c', 'x y']);
});

test('the order of the file breaks ties, and the report counts them', async () => {
  const { traces, ties } = await read(csv('1,z,2024-01-02', '1,m,2024-01-02', '1,a,2024-01-02', '1,q,2024-01-01'));
  assert.deepEqual([traces, ties], [['q z m a'], 2]);
});

test('milliseconds, microseconds and nanoseconds decide the order', async () => {
  for (const zeros of ['00', '00000', '00000000']) {
    for (const day of ['2024-01-13T', '2184-01-13 ', '13/01/2024 '])
      assert.deepEqual(await traces(oneCase(`${day}10:00:00.${zeros}3`, `${day}10:00:00.${zeros}1`)), ['b a']);
  }
  assert.deepEqual(await traces(oneCase('1700000000000000003', '1700000000000000001')), ['b a']);
});

test('fractions, offsets and clock changes are read alike in any time zone', async (t) => {
  t.after(() => delete process.env.TZ);
  const spelt = ['2024-10-27T02:30:00+02:00', '2024-10-27 02:10:00.5+01:00', '2024-03-10T02:30', '10 Mar 2024 02:45'];
  for (const zone of ['UTC', 'America/New_York', 'Asia/Kathmandu']) {
    process.env.TZ = zone;
    const expected = ['2024-10-27T00:30:00', '2024-10-27T01:10:00', '2024-03-10T02:30:00', '2024-03-10T02:45:00'];
    assert.deepEqual(await times(oneCase(...spelt)), expected);
  }
});

test('day against month is asked unless a row settles it, however late', async () => {
  const open = oneCase('03/04/2024', '04/03/2024');
  const question = await refused(open, /3 April 2024 \(dmy\) or 4 March 2024 \(mdy\)/, 'dateOrder');
  assert.deepEqual(question.choices, ['dmy', 'mdy']);
  assert.deepEqual(await traces(open, { dateOrder: 'dmy' }), ['b a']);
  assert.deepEqual(await traces(open, { dateOrder: 'mdy' }), ['a b']);
  const long = open + '2,c,01/01/2024\n'.repeat(9000);
  assert.equal((await traces(`${long}3,d,13/04/2024`))[0], 'b a');
  assert.equal((await traces(`${long}3,d,04/13/2024`))[0], 'a b');
  await refused(`${open}3,d,13/04/2024\n3,d,04/13/2024`, /disagree: "13\/04\/2024".*"04\/13\/2024"/, 'dateOrder');
  await refused(oneCase('24-03-15', '24-03-18'), /\(dmy\) or 15 March 2024 \(ymd\)/, 'dateOrder');
});

test('times are read in the spellings that exports have', async () => {
  const spellings = [
    ...['11:30:52 07.02.2011', '7.2.11 11:30:52', '2011/02/07 11:30:52', '20110207T113052Z', '20110207113052'],
    ...['1297078252', '1297078252.25', '1297078252000', '1297078252000000', '40581.479768519', '"40581,479768519"'],
    ...['07-FEB-11 11.30.52.000000 AM', '07FEB2011:11:30:52', '2011-02-07-11.30.52', '2011年2月7日 11:30:52'],
    ...['"Mon, 07 Feb 2011 12:30:52 +0100"', 'Mon Feb 7 11:30:52 UTC 2011', '"February 7th, 2011 at 11:30:52 a.m."'],
    ...['07/Feb/2011:06:30:52 -0500', '2011-02-07 17:00:52 +05:30', '2011-02-07T12:30:52+01:00[Europe/Paris]'],
    ...['Mon Feb 07 12:30:52 CET 2011', '2011-02-07 06:30:52 EST', '7 février 2011 11:30:52', '7. Feb. 2011 11:30:52'],
  ];
  for (const spelt of spellings) assert.deepEqual(await times(oneCase(spelt)), ['2011-02-07T11:30:52'], spelt);
  assert.deepEqual(await times(oneCase('2/17/2011 12:05 AM', '2/17/2011 12:05 PM')), [
    '2011-02-17T00:05:00',
    '2011-02-17T12:05:00',
  ]);
  const apart = lines('case,activity,Date,Time', '1,a,2011-02-07 00:00:00,11:30:52', '1,b,2011-02-08,00:00');
  assert.deepEqual(await times(apart), ['2011-02-07T11:30:52', '2011-02-08T00:00:00']);
  assert.deepEqual(await times(oneCase('2011-17-02 11h30'), { timeFormat: "yyyy-dd-MM HH'h'mm" }), [
    '2011-02-17T11:30:00',
  ]);
});

test('a shifted year is kept, and a placeholder date is reported', async () => {
  const shifted = await read(oneCase('2184-05-02', '2184-05-01'));
  assert.deepEqual([shifted.traces, shifted.warnings], [['b a'], []]);
  for (const day of ['1970-01-01', '1900-01-01', '0001-01-01', '9999-12-31']) {
    const { placeholders, warnings, period } = await read(oneCase('2024-05-01', `${day}T00:00:00Z`, '2024-05-03'));
    assert.equal(placeholders, 1);
    assert.match(warnings.join(), new RegExp(`placeholder date, first ${day} in case "1"`));
    assert.deepEqual(period, [Date.UTC(2024, 4, 1), Date.UTC(2024, 4, 3)]);
  }
});

test('a blank or unreadable cell is named by row and column', async () => {
  const good = '1,a,2024-01-01';
  const bad = [',b,2024-01-02', '1, ,2024-01-02', '1,c,', '1,d,2024-02-30', '1,pay, then go,2024-01-02'];
  const { rows, rejections, warnings } = await read(
    csv(good, '', ...bad, 'case,activity,timestamp', good, '1,e').trim(),
    { badRows: 'skip' },
  );
  assert.deepEqual(rows, { read: 9, kept: 2, rejected: 7 });
  assert.deepEqual(
    rejections.map(({ row, column, cause }) => `${row} ${column}: ${cause}`),
    [
      '4 case: blank',
      '5 activity: blank',
      '6 timestamp: blank',
      '7 timestamp: "2024-02-30" is not a readable time',
      '8 : 4 fields where the header has 3; is a separator unquoted?',
      '9 : the header again',
      '11 : the last row has only 2 of 3 fields; is the file cut off?',
    ],
  );
  assert.ok(warnings.includes('Rejected row 6, column "timestamp": blank.'));
  await refused(oneCase('soon', 'later'), /2 of 2 rows.*row 2, column "timestamp": "soon"/, 'timeFormat');
});

test('losing over 1% of the rows takes a yes', async () => {
  const rows = (good) => csv(...Array(good).fill('1,a,2024-01-01'), '1,b,soon');
  await refused(rows(98), /1 of 99 rows cannot be read.*"soon"/, 'badRows');
  assert.equal((await read(rows(99))).rows.rejected, 1);
});

test('an end that is blank in any spelling, or unreadable, never costs the row', async () => {
  const ends = [
    '(null)',
    '00.00.0000',
    '0000-00-00 00:00:00',
    '0',
    '#N/A',
    '9999-12-31',
    '1900-01-01',
    'open',
    '2024-02-30',
  ];
  const rows = [...ends, '2024-01-02'].map((end, at) => `${at},a,2024-01-01,${end}`);
  const { events, running, cautions } = await read(lines('case,activity,start,end', ...rows));
  assert.deepEqual([events, running], [10, 9]);
  assert.match(cautions.join(), /2 values of "end" could not be read as a time, first "open" in row 9/);
});

test('a start or an end without a date takes that of the other, past midnight too', async () => {
  for (const times of ['2024-01-01 23:30,00:15', '23:30,2024-01-02 00:15', '01/13/2024 23:30,0:15']) {
    const { period, warnings } = await read(lines('case,activity,start time,end time', `1,a,${times}`));
    assert.deepEqual([period[1] - period[0], new Date(period[0]).getUTCFullYear(), warnings], [45 * 60_000, 2024, []]);
  }
});

test('case ids are text', async () => {
  const ids = ['007', '7', '7.0', 'NA', 'null', '9007199254740993001', '9007199254740993002', '__proto__'];
  assert.equal((await read(csv(...ids.map((id) => `${id},a,2024-01-01`)))).cases, ids.length);
  const json = lines(...ids.slice(5, 7).map((id) => `{"case": ${id}, "activity": "a", "__proto__": {"x": 1}}`));
  assert.deepEqual(
    (await readRows(json)).map((row) => [row.id, row['__proto__.x']]),
    ids.slice(5, 7).map((id) => [id, '1']),
  );
});

test('activity names are unchanged', async () => {
  const names = [...awkwardNames, 'a: b', 'Prüfen', 'one, two'];
  const log = [{ id: '1', events: names.map((activity, time) => ({ activity, time, who: '' })) }];
  for (const write of [toCsv, toXes]) assert.deepEqual(await traces(write(log)), [names.join(' ')]);
});

test('a CSV file gives the same result however it was saved', async () => {
  const clean = lines('Case ID,Activity,Timestamp', '1,"Pay; go",2024-01-02', '1,Prüfen,2024-01-01', '2,b,2024-01-01');
  const saved = {
    'CR line ends': clean.replaceAll('\n', '\r'),
    'CRLF line ends': clean.replaceAll('\n', '\r\n'),
    semicolons: clean.replaceAll(',', ';'),
    tabs: clean.replaceAll(',', '\t'),
    'spaces after commas': clean.replaceAll(',', ', '),
    'a byte order mark': `\ufeff${clean}`,
    'UTF-16': Buffer.from(`\ufeff${clean}`, 'utf16le'),
    'a title': `Export of cases\nDate,2024-02-01\nActivity,all\n,,\n${clean}`,
    'empty rows': `\n${clean.replace('\n2', '\n\n  \n,,\n2')}\n,,\n`,
    'a sep line': `sep=;\n${clean.replaceAll(',', ';')}`,
    capitals: clean.replace(/.*/, (header) => header.toUpperCase()),
    'separate accents': clean.normalize('NFD'),
    'trailing separators': clean.replaceAll('\n', ',\n'),
    'no final line end': clean.trim(),
  };
  const expected = await readRows(clean);
  assert.equal(expected.length, 3);
  for (const [how, content] of Object.entries(saved)) assert.deepEqual(await readRows(content), expected, how);
});

const steps = (...rows) =>
  lines('case,activity,lifecycle,timestamp', ...rows.map((row, minute) => `1,${row},2024-01-01 09:0${minute}`));

test('a start and a complete are one event, and unpaired ones are kept and reported', async () => {
  const content = steps('a,start', 'b,start', 'a,complete', 'a,complete');
  const { traces, pairing, warnings, rows } = await read(content);
  assert.deepEqual([traces, rows.kept], [['a b a'], 4]);
  assert.deepEqual([pairing.paired, pairing.unfinished, pairing.unstarted], [1, 1, 1]);
  assert.equal(warnings.filter((warning) => /unpaired/.test(warning)).length, 2);
  assert.deepEqual((await read(content, { lifecycle: 'all' })).traces, ['a b a a']);
  assert.deepEqual((await read(content, { activity: 'activity+lifecycle' })).pairing.unfinished, 0);
});

test('work that is aborted was not performed, unless every row is an event', async () => {
  const content = steps('a,start', 'a,suspend', 'a,ate_abort', 'b,start', 'b,complete', 'a,start', 'a,complete');
  const { traces, pairing } = await read(content);
  assert.deepEqual([traces, pairing.abandoned, pairing.joined], [['b a'], 2, 1]);
  assert.equal((await read(content, { lifecycle: 'all' })).events, 7);
});

test('no event is dropped for a lifecycle value in upper case or outside the standard', async () => {
  const { traces, warnings } = await read(steps('a,START', 'a,COMPLETE', 'b,In Progress', 'b,In Progress', 'c,'));
  assert.deepEqual(traces, ['a b b c']);
  assert.match(warnings.join(), /2 events have a lifecycle value outside the standard \("In Progress"\)/);
});

test('start and end columns give each event an interval', async () => {
  const header = 'case,activity,start,end';
  const { traces, period, preview } = await read(
    lines(header, '1,b,2024-01-01 10:00,2024-01-01 10:30', '1,a,2024-01-01 09:00,2024-01-01 10:00'),
  );
  assert.deepEqual([traces, preview.mapping.start, preview.mapping.time], [['a b'], ['start'], ['end']]);
  assert.equal(period[1] - period[0], 90 * 60_000);
  const odd = await read(lines(header, '1,a,2024-01-02,2024-01-01', '1,b,2024-01-03,NULL'));
  assert.deepEqual(odd.traces, ['a b']);
  assert.match(odd.warnings.join(), /1 event ends before it starts.*1 event has begun but not ended/);
});

test('the reader is chosen by content, and a message says what a file is', async () => {
  const named = (content) => new File([content], 'log.xes');
  assert.deepEqual((await read(named(oneCase('2024-01-01')))).files, [{ name: 'log.xes', format: 'CSV' }]);
  await refused(named('<!DOCTYPE html>\n<html><body>Sign in</body></html>'), /^log.xes is a saved web page/);
  await refused(named(gzipSync(oneCase('2024-01-01')).subarray(0, 30)), /^log.xes is a gzip file that is cut off/);
  const others = [
    ['', /is empty/],
    [gzipSync(' \n'), /is empty/],
    ['%PDF-1.7', /a PDF document/],
    ['<?xml version="1.0"?><pnml><net/></pnml>', /a Petri net/],
    ['<log><trace><event><string key="concept:name" value="a"/></event></trace>', /cut off/],
    ['[{"case": 1, "activity": "a"}, {"case"', /cut off/],
    ['case,activity\n1,"a', /never closed; the file may be cut off/],
    ['case,activity\n', /a header but no rows/],
    ['Dear reader\nThis is a letter\n', /plain text without columns/],
    [Buffer.from([0xd0, 0xcf, 0x11, 0xe0]), /old Excel/],
  ];
  for (const [content, message] of others) await refused(content, message);
});

test('bytes that are no text are refused, until an encoding makes them text', async () => {
  const unmarked = Buffer.from(oneCase('2024-01-01'), 'utf16le');
  const { choices, examples } = await refused(unmarked, /binary data/, 'encoding');
  assert.match(examples[choices.indexOf('utf-16le')], /^case,/i);
  assert.equal((await read(unmarked, { encoding: 'utf-16le' })).events, 1);
});
