// Logs that are not one row for each event, and changes to a log once it is read.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { dataPath, needsData } from '../support/paths.ts';
import { askPython, needsPython } from '../support/python.ts';
import { lines, read, readWhole, refused } from '../support/reading.ts';

const traces = async (content, options) => (await read(content, options)).traces;

test('a row for each case gives an event for each step that was done, and keeps the rest as attributes', async () => {
  const content = lines(
    'Ticket,Status,Opened,Due date,Closed,Checked',
    'T1,done,2024-03-14 09:00,2024-04-01,2024-03-16 09:00,2024-03-15 09:00',
    'T2,open,2024-03-15 09:00,2024-04-02,NULL,',
  );
  const { cases } = await readWhole(content);
  assert.deepEqual(await traces(content), ['Opened', 'Opened Checked Closed']);
  assert.deepEqual(cases[0].attributes, { Status: 'done', 'Due date': '2024-04-01' });
  assert.deepEqual(await traces(content, { steps: 'Opened+Due date' }), ['2x Opened Due date']);
});

test('rows that could be cases or events are asked about', async () => {
  const content = lines(
    'Order ID,Customer ID,Status,Placed,Paid',
    '1,c,sent,2024-03-14 09:00,2024-03-15 09:00',
    '2,c,open,2024-03-16 09:00,2024-03-17 10:00',
    '3,d,open,2024-03-16 09:00,',
  );
  const { answers } = await refused(content, /Is each row a case/, 'steps');
  assert.deepEqual(await traces(content, answers[0].options), ['2x Placed Paid', 'Placed']);
});

test('a log whose first rows only happen to be of different cases is not taken for one row a case', async () => {
  const rows = Array.from({ length: 1200 }, (_, at) => `${at % 600},${at < 600 ? 'a' : 'b'},2024-01-01,2024-02-02`);
  await refused(lines('case,stage,made,seen', ...rows), /Is each row a case/, 'steps');
});

const months = ['a', 'b'].map(
  (activity, month) =>
    new File([lines('case,activity,time', `1,${activity},2024-0${month + 1}-01`)], `${activity}.csv`),
);

test("several files give each event its file's name", async () => {
  const { events } = (await readWhole(months)).cases[0];
  assert.deepEqual(
    events.map(({ attributes }) => attributes.file),
    ['a.csv', 'b.csv'],
  );
});

const work = lines(
  'case,activity,lifecycle,time,team,ward',
  ...['a,start', 'b,start', 'b,complete', 'a,complete'].map((row, at) => `1,${row},2024-01-01 09:0${at},x,North`),
  '1,c,complete,2024-01-01 10:00,y,North',
  '2,c,complete,2024-01-01 10:00,y,South',
  '3,c,complete,2024-01-01 10:00,x,East',
);

test('activities are renamed and merged after their steps are paired', async () => {
  const { cases, report } = await readWhole(work, { rename: { a: 'work', b: 'work', gone: 'x' } });
  assert.deepEqual(
    cases[0].events.map(({ activity, service }) => [activity, service / 60_000]),
    [
      ['work', 3],
      ['work', 1],
      ['c', 0],
    ],
  );
  assert.equal(report.activities, 2);
  assert.match(report.cautions.join(), /no activity "gone"/);
});

test('events are kept by an attribute, and cases without any go', async () => {
  const { cases } = await readWhole(work, { keepEvents: { team: ['x'] } });
  assert.deepEqual(
    cases.map(({ id, attributes, events }) => [id, attributes.ward, events.length]),
    [
      ['1', 'North', 2],
      ['3', 'East', 1],
    ],
  );
  await refused(work, /no attribute "tem"/, 'keepEvents', { keepEvents: { tem: ['x'] } });
});

const objects = [
  ['o1', 'order'],
  ['i1', 'item'],
  ['i2', 'item'],
];
const events = [
  ['place', 'o1 i1 i2'],
  ['pick', 'i2'],
  ['pay', 'o1'],
].map(([type, ids], at) => ({
  id: `e${at}`,
  type,
  time: `2024-01-0${at + 1}T00:00:00Z`,
  ids: ids.split(' '),
}));
const ocel = {
  '2.0 as JSON': JSON.stringify({
    events: events.map(({ ids, ...event }) => ({ ...event, relationships: ids.map((objectId) => ({ objectId })) })),
    objects: objects.map(([id, type]) => ({ id, type, attributes: [{ name: 'size', value: 7 }] })),
  }),
  '1.0 as JSON': JSON.stringify({
    'ocel:events': Object.fromEntries(
      events.map(({ id, type, time, ids }) => [
        id,
        { 'ocel:activity': type, 'ocel:timestamp': time, 'ocel:omap': ids },
      ]),
    ),
    'ocel:objects': Object.fromEntries(
      objects.map(([id, type]) => [id, { 'ocel:type': type, 'ocel:ovmap': { size: 7 } }]),
    ),
  }),
  '2.0 as XML': [
    '<log><object-types/><objects>',
    ...objects.map(
      ([id, type]) =>
        `<object id="${id}" type="${type}"><attributes><attribute name="size">7</attribute></attributes></object>`,
    ),
    '</objects><events>',
    ...events.map(({ id, type, time, ids }) => {
      const named = ids.map((id) => `<relationship object-id="${id}"/>`).join('');
      return `<event id="${id}" type="${type}" time="${time}"><objects>${named}</objects></event>`;
    }),
    '</events></log>',
  ].join(''),
};

for (const [form, content] of Object.entries(ocel))
  test(`OCEL ${form} is opened by choosing the case, with what that repeats and drops`, async () => {
    const { answers } = await refused(content, /object-centric/, 'objectType');
    assert.match(
      answers.find(({ label }) => label === 'item').example,
      /^2 cases and 3 events: 1 repeated .* 1 dropped/,
    );
    assert.deepEqual(await traces(content, { objectType: 'item' }), ['place', 'place pick']);
    assert.deepEqual((await readWhole(content, { objectType: 'order' })).cases[0].attributes, { size: '7' });
    await refused(content.slice(0, -9), /cut off/);
  });

test('OCEL as SQLite is named in its refusal', () =>
  refused('SQLite format 3\0CREATE TABLE event_map_type', /OCEL 2.0 in its SQLite form/));

test("flattened OCEL has PM4Py's counts", { skip: needsData.skip || needsPython('pm4py').skip }, async () => {
  const paths = readdirSync(dataPath('formats/ocel')).map((name) => dataPath('formats/ocel', name));
  for (const [index, expected] of askPython('flatten_ocel.py', ...paths).entries()) {
    const [content, found] = [readFileSync(paths[index]), {}];
    for (const objectType of (await refused(content, /object-centric/, 'objectType')).choices) {
      const { cases, events } = await read(content, { objectType });
      found[objectType] = [cases, events];
    }
    assert.deepEqual(found, expected, paths[index]);
  }
});

test("a spreadsheet's dates are known by the times of day beside them, and amounts are not taken for them", async () => {
  const rows = ['1,a,44987,21:57,22:17', '1,b,44988,11:50,13:14', '1,c,44988,23:30,00:10'];
  const { cases } = await readWhole(lines('case,activity,jour,from,to', ...rows));
  assert.deepEqual(
    cases[0].events.map(({ start, service }) => [new Date(start).toISOString().slice(0, 16), service / 60_000]),
    [
      ['2023-03-02T21:57', 20],
      ['2023-03-03T11:50', 84],
      ['2023-03-03T23:30', 40],
    ],
  );
  const amounts = ['1,a,41000,09:00,09:10', '1,b,35000,10:00,10:10', '1,c,47000,11:00,11:10'];
  assert.deepEqual(await traces(lines('case,activity,price,from,to', ...amounts)), ['a b c']);
});
