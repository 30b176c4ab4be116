import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { limits } from '../../www/src/read/limits.ts';
import { read, refused } from '../support/reading.ts';
import { workbook } from '../support/write-log.ts';

const rows = (count, row) => `case,activity\n${Array.from({ length: count }, (_, at) => `${row(at)}\n`).join('')}`;

test('a column of unique ids as the activity is named as such', async () => {
  const unique = (at) => `${at >> 2},e${at}`;
  await refused(rows(50_000, unique), /past the limit of 10,000. "activity" looks like .* unique ids/, 'activity');
  await refused(rows(2000, unique), /2,000 events have 2,000 distinct activities/, 'activity');
  await refused(
    rows(6000, (at) => `${at >> 2},e${at >> 1}`),
    /6,000 events have 3,000 distinct/,
    'activity',
  );
  assert.match((await read(rows(30, unique))).warnings.join(), /unique ids/);
  assert.match((await read(rows(30, (at) => `${at},a`))).warnings.join(), /Every case has just one event/);
});

test('long traces, long fields, deep nesting and wide tables are refused', async () => {
  await refused(
    rows(100_001, () => '1,a'),
    /limit of 100,000 events in one case/,
    'case',
  );
  const long = 'x'.repeat(4_200_000);
  const fields = [`case,activity\n1,a\n1,"${long}`, `<log><trace><string key="k" value="${long}`, `{"case": "${long}`];
  for (const content of fields) await refused(content, /limit of 4,000,000 characters/);
  await refused(`<log>${'<list>'.repeat(200)}`, /limit of 100 levels/);
  await refused('{"a":'.repeat(200), /limit of 100 levels/);
  await refused(`case,activity${',c'.repeat(2000)}\n1,a\n`, /limit of 2,000 columns/);
  await refused('4294967295x a, b\n4294967295x a, c\n', /cases in a grouped log/);
});

test('the limits on size stop a file that passes them', async (t) => {
  const content = rows(400, (at) => `${at % 20},a`);
  const past = [
    ['rows', content],
    ['cases', content],
    ['cells (rows times columns)', content.replaceAll('\n', ',x\n')],
    ['bytes after decompression', gzipSync(content)],
    ['bytes after decompression', zipSync({ log: Buffer.from(content) })],
    ['bytes in a workbook or compressed Parquet file', workbook({ Log: [['case', 'activity']] })],
  ];
  const stated = { ...limits };
  t.after(() => Object.assign(limits, stated));
  for (const [name, file] of past) {
    Object.assign(limits, stated, { [name]: 10 });
    await refused(file, new RegExp(`limit of 10 ${name.split(' ')[0]}`));
  }
});
