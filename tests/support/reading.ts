// Runs the readers on the test's own thread.
import assert from 'node:assert/strict';
import { finishRows } from '../../www/src/read/finish.ts';
import { readFiles, readLog } from '../../www/src/read/read-log.ts';
import { Rows } from '../../www/src/read/rows.ts';
import './core.ts';

/** The name says nothing, since only the content may decide the format. */
export const fileOf = (content) => (content instanceof File ? content : new File([content], 'input'));

export const lines = (...rows) => `${rows.join('\n')}\n`;

/** The import report, with `traces`: each variant as "a b c", the commonest first, after "2x " if it is repeated. */
export async function read(content, options = {}) {
  const { log, report } = await readLog([content].flat().map(fileOf), options);
  const spelt = ({ count, activities }) => `${count > 1 ? `${count}x ` : ''}${activities.join(' ')}`;
  const traces = log.summary().variants.map(spelt);
  log.free();
  return { ...report, traces };
}

/** The rows as the core gets them: { id, activity, time, ...attributes }, with times in microseconds. */
export async function readRows(content, options = {}) {
  const rows = new Rows(options);
  await readFiles([fileOf(content)], { rows, options, onBytes() {} });
  const { count, cases, activities, ends, attributes, caseAttributes } = finishRows(rows);
  const at = (column, row) => column.values[column.codes[row] - 1];
  const valuesAt = (columns, row) => columns.filter((c) => at(c, row)).map((c) => [c.name, at(c, row)]);
  return Array.from({ length: count }, (_, row) => ({
    id: at(cases, row),
    activity: at(activities, row),
    time: ends.micros[row] ?? NaN,
    ...Object.fromEntries([...valuesAt(attributes, row), ...valuesAt(caseAttributes, cases.codes[row] - 1)]),
  }));
}

/** Expects a message for the user that matches, and that `option`, or no option, would settle it. */
export async function refused(content, message, option, options = {}) {
  const error = await read(content, options).then(
    ({ traces }) => assert.fail(`Read as: ${traces.join(' / ')}`),
    (error) => error,
  );
  assert.equal(error.name, 'ReadError', error.stack);
  assert.match(error.message, message);
  assert.equal(error.question?.option, option);
  return error.question;
}

/** Everything about a log: its report, and each case as { id, weight, attributes, events }, under any `filters`. */
export async function readWhole(content, options = {}, filters = []) {
  const { log, report } = await readLog([content].flat().map(fileOf), options);
  log.setFilters(filters);
  // XES has no way to write a date alone, or with a space.
  const spelt = ([name, value]) => [
    name,
    report.dateAttributes.includes(name) ? value.replace(' ', 'T').replace(/T00:00:00$/, '') : value,
  ];
  const objectOf = (attributes) => Object.fromEntries(attributes.map(spelt));
  const cases = log.cases({ order: 'file' }, 0, 2 ** 31).rows.map(({ case: index, id, weight, duration }) => {
    const { attributes, events } = log.timeline(index);
    const named = events.map((event) => ({ ...event, attributes: objectOf(event.attributes) }));
    return { id, weight, minutes: duration / 60_000, attributes: objectOf(attributes), events: named };
  });
  const [csv, xes] = ['csv', 'xes'].map((format) => log.logFile(format));
  const found = { report, cases, attributes: log.attributes(), csv, xes };
  log.free();
  return found;
}

/** Expects both exports of a log to read back as that log, with no option and no question. */
export async function assertReadsBack(content, options = {}, name = '') {
  const first = await readWhole(content, options);
  for (const format of ['csv', 'xes']) {
    const again = await readWhole(first[format]);
    assert.equal(again.cases.length, first.cases.length, `${name} as ${format}`);
    first.cases.forEach((expected, at) => assert.deepEqual(again.cases[at], expected));
    const days = ({ report }) => report.summary.split(' · ').at(-1);
    assert.equal(days(again), days(first), `${name} as ${format}`);
  }
  return first;
}
