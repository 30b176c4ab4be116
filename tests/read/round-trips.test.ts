import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { dataPath, needsData, temporaryFolder } from '../support/paths.ts';
import { askPython, needsPython } from '../support/python.ts';
import { assertReadsBack, lines, read, readWhole } from '../support/reading.ts';

test('every public XES and MXML file reads back from both exports', needsData, async () => {
  // The large logs take a minute together.
  const folders = ['formats/xes', 'formats/mxml', 'synthetic', ...(process.env.ALL_LOGS ? ['logs'] : [])];
  const paths = folders.flatMap((folder) => readdirSync(dataPath(folder)).map((name) => join(folder, name)));
  const logs = paths.filter((path) => !path.endsWith('.pnml') && (process.env.ALL_LOGS || !/a\d\df|1000a/.test(path)));
  assert.ok(logs.length > 25);
  for (const path of logs) await assertReadsBack(readFileSync(dataPath(path)), {}, path);
  await assertReadsBack(readFileSync(dataPath('formats/xes/repairExample.xes.gz')), { lifecycle: 'all' });
});

test('a random log of awkward texts, steps and times reads back from both exports', () => {
  const text = fc.string({ unit: fc.constantFrom(...`a1 '=-+,;"\n`), maxLength: 3 });
  const key = fc.constantFrom('k', '=k', 'case:k', 'start_timestamp2', 'source:case:k', 'traceflock:event', 'Due date');
  const tag = (key, value) =>
    `<string key="${key}" value="${value.replace(/["\n]/g, (c) => `&#${c.charCodeAt(0)};`)}"/>`;
  const attributes = fc.dictionary(key, text, { maxKeys: 2 }).map((all) =>
    Object.entries(all)
      .map((pair) => tag(...pair))
      .join(''),
  );
  const step = fc.constantFrom('start', 'start', 'complete', 'complete', 'suspend', 'resume', 'ate_abort');
  const time = fc
    .integer({ min: 0, max: 5 })
    .map((hour) => `<date key="time:timestamp" value="2024-03-14T0${hour}:00:00+01:00"/>`);
  const event = fc
    .tuple(fc.constantFrom('a', '-b', "'=c", ' '), step, time, attributes)
    .map(
      ([name, step, time, more]) =>
        `<event>${tag('concept:name', name)}${tag('lifecycle:transition', step)}${time}${more}</event>`,
    );
  const trace = fc
    .tuple(text, fc.integer({ min: 1, max: 3 }), attributes, fc.array(event, { maxLength: 7 }))
    .map(
      ([id, weight, more, events]) =>
        `<trace>${tag('concept:name', id)}${tag('numSimilarInstances', `${weight}`)}${more}${events.join('')}</trace>`,
    );
  const log = fc.array(trace, { minLength: 1, maxLength: 4 }).map((traces) => `<log>${traces.join('')}</log>`);
  const readsBack = async (content, lifecycle) => void (await assertReadsBack(content, { lifecycle }));
  return fc.assert(fc.asyncProperty(log, fc.constantFrom('pair', 'all'), readsBack), { seed: 16, numRuns: 300 });
});

const table = (...times) => lines('case,activity,time', ...times.map((time, at) => `1,${'abcd'[at]},${time}`));

test('an export may be sorted, or joined to another, in a spreadsheet', async () => {
  const rowsOf = async (content) => (await (await readWhole(content)).csv.text()).trim().split('\r\n');
  const [header, ...tied] = await rowsOf(table('2024-01-01', '2024-01-01', '2024-01-01'));
  assert.deepEqual((await read(lines(header, ...tied.toReversed()))).traces, ['a b c']);
  const [, ...later] = await rowsOf(table('2024-02-01', '2024-02-02'));
  assert.deepEqual((await read(lines(header, ...tied, ...later))).traces, ['a b c a b']);
});

test('pandas parses the times of an exported table', needsPython('pandas'), async () => {
  const times = ['2024-01-01T09:00:00+01:00', '2024-07-01T09:00:00.25+02:00', '2024-07-02T09:00:00.000001+02:00'];
  const path = join(temporaryFolder(), 'export.csv');
  writeFileSync(path, await (await readWhole(table(...times))).csv.text());
  const micros = times.map((time, at) => Date.parse(time) * 1000 + Number(at === 2));
  assert.deepEqual(askPython('parse_times.py', path), micros);
});
