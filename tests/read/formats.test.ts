import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { readLog } from '../../www/src/read/read-log.ts';
import { dataPath, needsData } from '../support/paths.ts';
import { fileOf, lines, read, readRows, refused } from '../support/reading.ts';
import { workbook } from '../support/write-log.ts';

const traces = async (content, options) => (await read(content, options)).traces;
const text = (key, value, inner = '') => `<string key="${key}" value="${value}">${inner}</string>`;
const event = (name, more = '') => `<event><string key="concept:name" value="${name}"/>${more}</event>`;

test('XES: only attributes directly under an event are its own', async () => {
  const nested = text('concept:name', 'wrong');
  const list = `<list key="l"><values>${nested}<list key="m">${nested}</list></values></list>`;
  const events = event('a', text('note', 'n', nested)) + event('b', list) + `<!-- ${event('c')} -->`;
  const rows = await readRows(`<log><global scope="event">${nested}</global><trace>${events}</trace></log>`);
  assert.deepEqual(rows, [
    { id: '1', activity: 'a', time: NaN, note: 'n' },
    { id: '1', activity: 'b', time: NaN },
  ]);
});

test('XES: empty traces count, names may repeat, and the order is that of the document', async () => {
  const at = (day) => `<date key="time:timestamp" value="2024-01-0${day}T00:00:00Z"/>`;
  const trace = `<trace>${text('concept:name', 'same')}${event('b', at(2))}${event('a', at(1))}</trace>`;
  const report = await read(`<log><trace/>${trace}${trace}</log>`);
  assert.deepEqual([report.traces, report.backwards], [['2x b a', ''], 2]);
});

test('XES: prefixes, events outside traces, grouped traces and declared encodings', async () => {
  const prefixed = `<log xmlns:x="urn:x"><trace>${event('a')}</trace></log>`.replace(/<\/?/g, '$&x:');
  assert.deepEqual(await traces(prefixed), ['a']);
  const loose = ['1a', '2b', '1c'].map(([id, name]) => event(name, text('case:concept:name', id)));
  assert.deepEqual(await traces(`<log>${loose.join('')}</log>`), ['a c', 'b']);
  assert.deepEqual(await traces(`<log><trace><int key="numSimilarInstances" value="12"/>${event('a')}</trace></log>`), [
    '12x a',
  ]);
  const latin = `<?xml version="1.0" encoding="ISO-8859-1"?><log><trace>${event('Café')}</trace></log>`;
  assert.deepEqual(await traces(Buffer.from(latin, 'latin1')), ['Café']);
});

test('XES: a classifier or any attributes may name the activity', async () => {
  const classifier = `<classifier name="Both" keys="concept:name 'done by'"/>`;
  const log = `<log>${classifier}<trace>${event('a', text('done by', 'Al'))}</trace></log>`;
  assert.deepEqual(await traces(log, { classifier: 'both' }), ['a+Al']);
  assert.deepEqual(await traces(log, { activity: 'Done By' }), ['Al']);
  assert.deepEqual((await refused(log, /no classifier "x"/, 'classifier', { classifier: 'x' })).choices, ['Both']);
  await refused(log, /No event in input has "x"/, 'activity', { activity: 'x' });
});

test('XES: the options for times and lifecycle name attributes, and are never ignored', async () => {
  const step = (name, day) => event('a', text('lifecycle:transition', name) + text('done', `2024-01-0${day}`));
  const log = `<log><trace>${step('start', 1)}${step('complete', 2)}</trace></log>`;
  assert.deepEqual((await read(log, { time: 'DONE' })).period, [Date.UTC(2024, 0, 1), Date.UTC(2024, 0, 2)]);
  await refused(log, /No event in input has "dome"/, 'time', { time: 'dome' });
  assert.deepEqual([await traces(log), await traces(log, { transition: [] })], [['a'], ['a a']]);
  assert.match((await read(log, { case: 'done' })).warnings.join(), /cases of input are its traces/);
});

test('XML: entities are not expanded, and a fault is placed by its line', async () => {
  await refused(
    `<!DOCTYPE log [<!ENTITY e "x">]>\n<log><trace>${event('&e;')}</trace></log>`,
    /line 2: undefined entity/,
  );
  await refused(`<log><trace>\n${`${event('a')}\n`.repeat(3000)}</log>`, /not well-formed XML at line 3002/);
});

test('MXML: custom lifecycle values, weights and a choice of process', async () => {
  const entry = (name, type) =>
    `<AuditTrailEntry><WorkflowModelElement>${name}</WorkflowModelElement>${type}</AuditTrailEntry>`;
  const weight = '<Data><Attribute name="numSimilarInstances">3</Attribute></Data>';
  const process = (id, content) => `<Process id="${id}"><ProcessInstance id="1">${content}</ProcessInstance></Process>`;
  const custom = entry('a', '<EventType unknowntype="queued">unknown</EventType>');
  const log = `<WorkflowLog>${process('p', weight + custom)}${process('q', entry('<![CDATA[<b>]]>', ''))}</WorkflowLog>`;
  assert.deepEqual((await refused(log, /several processes/, 'process')).choices, ['p', 'q']);
  const first = await read(log, { process: 'p' });
  assert.deepEqual([first.traces, first.pairing.unknownValues], [['3x a'], ['queued']]);
  assert.deepEqual(await traces(log, { process: 'q' }), ['<b>']);
});

test('JSON: events may be wrapped or grouped by case, but a list inside an event is one value', async () => {
  const grouped = [{ case: 1, events: [{ activity: 'a' }, { activity: 'b' }] }];
  assert.deepEqual(await traces(JSON.stringify({ data: grouped })), ['a b']);
  assert.deepEqual(await traces(JSON.stringify({ case: 1, activity: 'a', data: [{ x: 1 }, { x: 2 }] })), ['a']);
  await refused(lines('{"case": 1, "activity": "a"}', '{"case": 1, "activity": NaN}'), /Record 2 .* not valid JSON/);
});

test('JSON: a data frame is read in each shape that pandas saves, in the order of its rows', async () => {
  const shapes = [
    '{"case":{"7":1,"2":1,"3":2},"activity":{"7":"b","2":"a","3":"c"}}',
    '{"7":{"case":1,"activity":"b"},"2":{"case":1,"activity":"a"},"3":{"case":2,"activity":"c"}}',
    '{"columns":["case","activity"],"index":[7,2,3],"data":[[1,"b"],[1,"a"],[2,"c"]]}',
    '{"case":[1,1,2],"activity":["b","a","c"]}',
  ];
  for (const shape of shapes) assert.deepEqual(await traces(shape), ['b a', 'c'], shape);
  const appended = lines('{"case":[1,1],"activity":["b","a"]}', '{"case":{"5":2},"activity":{"5":"c"}}');
  assert.deepEqual(await traces(appended), ['b a', 'c']);
  assert.deepEqual(await traces('{"case":{"id":1},"activity":{"name":"a"}}'), ['a']);
});

test('JSON: half a surrogate pair, which is no character, becomes the replacement character', async () => {
  assert.deepEqual(await traces(lines(...['\\ud800', '\\ud801'].map((name) => `{"case": 1, "activity": "${name}"}`))), [
    '\ufffd \ufffd',
  ]);
});

test('XLSX: notes are passed over, and of two logs the user chooses', async () => {
  const sheet = (name) => [['Title'], [], ['case', 'activity', 'date', 'time'], [1, name, new Date(0), 0.5]];
  const clock = (hour) => new Date(Date.UTC(1899, 11, 30, hour, 15));
  const day = new Date(Date.UTC(2024, 2, 4));
  const times = [['case', 'activity', 'date', 'time'], ...[0, 9].map((hour) => [7, 'a', day, clock(hour)])];
  assert.deepEqual(
    (await readRows(workbook({ Notes: [['Read me']], Log: times }))).map(({ time }) => time / 1000),
    [Date.UTC(2024, 2, 4, 0, 15), Date.UTC(2024, 2, 4, 9, 15)],
  );
  const two = workbook({ North: sheet('n'), South: sheet('s') });
  assert.deepEqual((await refused(two, /several sheets/, 'sheet')).choices, ['North', 'South']);
  assert.deepEqual(await traces(two, { sheet: 'south', time: [] }), ['s']);
});

test('typed traces, with and without counts', async () => {
  const spellings = [
    lines('a,b,c', 'a,c,b', 'a,b,c'),
    lines('# A comment', '2x a b c', '', 'a c b'),
    lines('<a, b, c>^2', '<a, c, b>'),
    lines('a -> b -> c (2)', 'a -> c -> b'),
  ];
  for (const content of spellings) assert.deepEqual(await traces(content), ['2x a b c', 'a c b'], content);
  assert.deepEqual(await traces(lines('Check in, Pay', 'Check in, Wait, Pay')), ['Check in Pay', 'Check in Wait Pay']);
  await refused(lines('12 a b', '3 a c b'), /bare number "12"/, undefined, { format: 'traces' });
  await refused('Check in, Pay', /a header without rows, or a trace/, 'format');
  for (const table of [lines('1,a', '1,b', '2,a'), lines('Nr,Was', '1,a -> b', '1,c (2)')])
    await refused(table, /Which column is the case/, 'case');
});

test('several files, or a zip of them, form one log', async () => {
  const january = lines('case,activity,time', '1,a,2024-01-31');
  const february = '{"Case ID": 1, "Activity": "b", "Time": "2024-02-01"}';
  assert.deepEqual(await traces([february, january]), ['a b']);
  const entries = { 'README.txt': 'a, b', '__MACOSX/._1': 'x', 1: gzipSync(january), 2: february, 3: '%PDF-1.4' };
  const report = await read(zipSync(Object.fromEntries(Object.entries(entries).map(([k, v]) => [k, Buffer.from(v)]))));
  assert.deepEqual([report.traces, report.warnings], [['a b'], ['input/3 is not an event log and was passed over.']]);
});

test('a log in an unknown encoding is not passed over in a zip, though other binary data is', async () => {
  const log = 'case,activity\n1,a\n';
  const zipped = (name) => zipSync({ 'first.csv': Buffer.from(log), [name]: Buffer.from(log, 'utf16le') });
  await refused(zipped('second.csv'), /second.csv is binary data/, 'encoding');
  assert.equal((await read(zipped('thumbs.bin'))).events, 1);
});

test('text that is not UTF-8 is refused by name until its encoding is chosen', async () => {
  const bytes = Buffer.from('case,activity\n1,Caf\xe9 \x80\n', 'latin1');
  const { choices, examples } = await refused(bytes, /not valid UTF-8/, 'encoding');
  assert.match(examples[choices.indexOf('windows-1252')], /Café €/);
  assert.deepEqual(await traces(bytes, { encoding: 'windows-1252' }), ['Café €']);
  await refused(bytes, /"latin-99" is not a known text encoding/, 'encoding', { encoding: 'latin-99' });
});

test('progress counts the bytes of the file, and throwing from it cancels', async () => {
  const plain = `case,activity\n${Array.from({ length: 60_000 }, (_, row) => `${(row * row) % 99_991},a\n`).join('')}`;
  for (const content of [plain, gzipSync(plain), zipSync({ log: Buffer.from(plain) })]) {
    const [file, seen] = [fileOf(content), []];
    (await readLog([file], {}, ({ bytes }) => seen.push(bytes))).log.free();
    assert.ok(seen.length > 2 && seen.every((bytes, index) => bytes >= (seen[index - 1] ?? 1)));
    assert.equal(seen.at(-1), file.size);
    await assert.rejects(
      readLog([file], {}, () => AbortSignal.abort().throwIfAborted()),
      { name: 'AbortError' },
    );
  }
});

test('every public log is read, to its published counts', needsData, async () => {
  const answers = {
    'CallcenterExample.csv': { case: 'Service ID' },
    'bupar_patients.csv': { case: 'patient', activity: 'handling' },
    'apromore_encoding.csv': { encoding: 'windows-1255', case: 'מספר הזמנcase idה', activity: 'סטactivityטוס' },
    'apromore_encoding.xlsx': { case: 'מספר הזמנcase idה', activity: 'סטactivityטוס' },
  };
  const [, ...sources] = readFileSync(dataPath('SOURCES.tsv'), 'utf8').trim().split('\n');
  const logs = sources.map((line) => line.split('\t')).filter(([path]) => !/\.(pnml|bpmn|\w+ocel)$|\*/.test(path));
  assert.ok(logs.length > 50);
  for (const [path, , , , , cases, events] of logs) {
    const options = { lifecycle: 'all', badRows: 'skip', ...answers[path.split('/').at(-1)] };
    const report = await read(readFileSync(dataPath(path)), options);
    if (!cases) assert.ok(report.events > 0, path);
    // The published counts take a grouped trace once.
    else if (report.events !== report.rows.kept) assert.equal(report.rows.kept, +events, path);
    else assert.deepEqual([report.cases, report.events], [+cases, +events], path);
  }
});
