// The questions about cases, through the command and the library.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { analyse, read } from 'traceflock';
import { traceflock, traceflockJson } from '../support/command.ts';
import { ordersCsv } from '../support/logs.ts';
import { temporaryFolder } from '../support/paths.ts';

const HOUR = 3_600_000;
const folder = temporaryFolder();
function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const log = file('orders.csv', ordersCsv());
const calendar = { days: [1, 2, 3, 4, 5], hours: ['09:00', '17:00'], holidays: ['2024-01-03'] };
const region = (name) => [{ rule: { attribute: { name: 'region', values: [name] } } }];
const brief = ({ rows }) => rows.map(({ key, cases, running, total }) => [key, cases, running, total / HOUR]);

test('the library has breakdowns, a calendar and what ends a case', async (t) => {
  const opened = await read(log);
  t.after(() => opened.close());
  const workbench = analyse(opened);
  const query = { by: { start: 'month' }, measure: { between: { first: 'Check', then: 'Pay' } } };
  assert.deepEqual(brief(await workbench.breakdown(query)), [
    ['2024-01', 31, 0, 16 + 15 * 24],
    ['2024-02', 5, 0, 2 + 3 * 24],
  ]);
  await workbench.ends(['Pay']);
  await workbench.calendar(calendar);
  const working = await workbench.breakdown(query);
  // Orders of 1, 3 and 5 February are paid on a Friday, a Sunday and a Tuesday.
  assert.deepEqual([brief(working)[1], working.calendar], [['2024-02', 5, 4, 16], calendar]);
  assert.deepEqual((await workbench.map()).calendar, calendar);
  assert.deepEqual((await workbench.flow('month'))[1], { key: '2024-02', arrivals: 9, completions: 5, open: 4 });
  assert.equal((await workbench.filter(await workbench.filtersOf(query, working.rows[1]))).at(-1).size.cases, 9);

  await assert.rejects(workbench.calendar({ ...calendar, days: [0] }), /calendar\.days: expected/);
  await assert.rejects(workbench.calendar({ ...calendar, holiday: [] }), /unknown field `holiday`/);
  await assert.rejects(workbench.ends(['Paid']), /has no activity.* "Paid"/);
  await assert.rejects(workbench.resource('who'), /has no activity, attribute.* "who"/);
  await assert.rejects(workbench.breakdown({ by: { start: 'fortnight' } }), /by\.start: .*fortnight/);
  assert.deepEqual(brief(await workbench.breakdown(query)), [brief(working)[1]]);
  await workbench.calendar(null);
  assert.deepEqual(brief(await workbench.breakdown(query)), [['2024-02', 5, 4, 74]]);
});

test('several files are a dimension', () => {
  const other = file(
    'more.csv',
    'case,activity,timestamp,user,region,amount\nx,Enter,2024-03-01T00:00:00.000Z,Di,West,5\n',
  );
  const { rows } = traceflockJson('breakdown', log, other, '--by', 'attribute:file', '--measure', 'events');
  assert.deepEqual(
    rows.map(({ key, total }) => [key, total]),
    [
      ['orders.csv', 116],
      ['more.csv', 1],
    ],
  );
});

test('breakdown takes its question from options or from a project', () => {
  const options = ['--by', 'start:month', '--measure', 'between:Check->Pay', '--target', '4h', '--ends', 'Pay'];
  const found = traceflockJson(
    'breakdown',
    log,
    ...options,
    '--calendar',
    'Mon-Fri 09:00-17:00',
    '--holiday',
    '2024-01-03',
  );
  assert.deepEqual([brief(found)[1], found.rows[1].share, found.flow[1].open], [['2024-02', 5, 4, 16], 0.4, 4]);
  const project = file(
    'p.json',
    JSON.stringify({
      ...{ kind: 'project', version: 1, reading: {}, options: {}, filters: [], log: { name: 'orders.csv', hash: '' } },
      setup: { calendar, ends: ['Pay'] },
      selections: ['North', 'South'].map((name) => ({ name, filters: region(name) })),
      breakdown: { by: { start: 'month' }, measure: { between: { first: 'Check', then: 'Pay' } }, target: 4 * HOUR },
    }),
  );
  assert.deepEqual(traceflockJson('breakdown', log, '--project', project), found);
  const { stdout } = traceflock('breakdown', log, '--project', project);
  assert.match(stdout, /^Time from Check to Pay\. Working time: Mon–Fri 09:00–17:00, 1 holiday$/m);
  assert.match(stdout, /^2024-02 +5 +0 s +3\.2 h +8 h +16 h +40% +4$/m);

  const groups = ['--project', project, '--selection', 'South', '--against', 'North', '--calendar', 'none'];
  assert.deepEqual(
    traceflockJson('contrast', log, ...groups).measured.map(({ median }) => median / HOUR),
    [24, 1],
  );
  assert.match(traceflock('contrast', log, ...groups).stdout, /^region is South +100% +0%/m);
  assert.match(
    traceflock('why', log, '--project', project, '--selection', 'East').stderr,
    /no selection "East"\. It has "North", "South"/,
  );
});

test('why names a cause, and what only restates the outcome', () => {
  const rows = Array.from({ length: 600 }, (_, id) => {
    const isLate = id % 3 === 0 && id % 5 > 1;
    const steps = ['Order', ...(id % 5 > 1 ? ['Inspect'] : []), 'Pay'];
    return steps.map(
      (step, at) => `${id},${step},2024-01-0${1 + at + 5 * (isLate && step === 'Pay')},S${id % 3},${isLate}`,
    );
  });
  const path = file('late.csv', ['case,activity,date,supplier,late', ...rows.flat()].join('\n'));
  const { stdout } = traceflock('why', path, '--target', '3d');
  assert.match(stdout, /^1\. Where supplier is S0 and the case has Inspect\n +It happens in 120 of these 120 cases/m);
  assert.match(stdout, /say the same again: late\./);
});

test('map draws people, in working time', () => {
  const out = join(folder, 'people.svg');
  const { paths } = traceflockJson('map', log, '--people', '--calendar', 'Mon-Sun 00:00-17:30', '--out', out);
  assert.deepEqual(paths.find(({ from, to }) => from === 'Bo' && to === 'Cy').wait.total, (18 * 17.5 + 9 * 0.5) * HOUR);
  assert.match(readFileSync(out, 'utf8'), /Working time: Mon–Sun 00:00–17:30/);
});

test('a question that is put wrongly says what is expected', () => {
  for (const [status, message, ...options] of [
    [2, /--by takes activity, /, '--by', 'region'],
    [2, /--by takes a period of day, /, '--by', 'start:fortnight'],
    [2, /--measure takes duration, /, '--measure', 'between:Pay'],
    [2, /--target takes a time such as 8h/, '--target', '8'],
    [2, /--calendar takes days and hours/, '--calendar', '9-17'],
    [2, /--holiday needs --calendar/, '--holiday', '2024-01-01'],
    [2, /--filter is not valid JSON/, '--filter', '{'],
    [1, /no service times/, '--measure', 'service'],
  ]) {
    const found = traceflock('breakdown', log, ...options);
    assert.match(found.stderr, message);
    assert.equal(found.status, status);
  }
});
