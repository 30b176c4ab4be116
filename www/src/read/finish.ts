// Settles what had to wait for the last row, and hands the columns to the core.
import type { CodedArray, RowArrays, Zone } from '#core';
import { counted, formatCount } from '../format.ts';
import { Codes, release, type Column } from './column.ts';
import { askAboutCopies, askAboutIds, askAboutLoss } from './doubts.ts';
import { quoted, quotedList, ReadError } from './error.ts';
import { restoreExportedTable } from './exported.ts';
import type { Rows } from './rows.ts';
import { DAY } from './time/iso.ts';
import { isZone, moveToZone, ownZone } from './time/zones.ts';
import { findKinds } from './values.ts';

/** Systems write the last day of 9999 for an end that has not come. */
const NEVER = Date.UTC(9999, 0) * 1000;
/** They write a date up to 1970 for any time that they lack. Beside a recent one, it cannot be meant. */
const [LONG_AGO, RECENT] = [Date.UTC(1970, 0, 2) * 1000, Date.UTC(1990, 0) * 1000];

export function finishRows(rows: Rows): RowArrays {
  const { options, starts, ends, transitions, instances } = rows;
  const sorting = rows.sorting?.finish();
  if (rows.exported === 'table') restoreExportedTable(rows);
  rows.checkChoiceOfColumns();
  const midnights = rows.times.settle((warning) => rows.warnings.add(warning));
  [starts, ends].forEach((column) => column.settle(midnights));
  const zone = settleZone(rows);
  mendIntervals(rows);
  askAboutIds(rows);
  askAboutCopies(rows);
  nameFiles(rows);
  const filled = (columns: Iterable<Column>): Column[] => [...columns].filter(({ values }) => values.length > 0);
  const [ofEvents, ofCases] = [filled(rows.attributes.values()), filled(rows.caseAttributes.values())];
  const conventions = { asWritten: Boolean(rows.exported), decimal: rows.decimal, dateOrder: rows.times.order };
  findKinds([...ofEvents, ...ofCases], options, conventions);
  askAboutLoss(rows);
  // The steps of an exported XES file are only its way to write a duration.
  const steps = rows.exported === 'steps' && rows.pairs ? [] : filled([transitions, instances]);
  return {
    release,
    count: rows.count,
    cases: rows.cases.finish(),
    listed: rows.listed.view(),
    weights: rows.weights.view(),
    activities: renamed(rows),
    starts: starts.finish(),
    ends: ends.finish(),
    sorting,
    wanted: wantedRows(rows, [...ofEvents, ...steps], ofCases),
    exported: Boolean(rows.exported),
    zone,
    transitions: rows.pairs && transitions.values.length > 0 ? inStandardWords(rows) : undefined,
    instances: instances.codes.view(),
    caseAttributes: ofCases.map((column) => column.finish()),
    attributes: [...ofEvents, ...steps].map((column) => column.finish()),
  };
}

function settleZone({ options: { timeZone }, starts, ends, attributes, cases, warnings }: Rows): Zone {
  const columns = [starts, ends];
  if (timeZone !== undefined) {
    const column = attributes.get(timeZone);
    const unknown = (column?.values ?? [timeZone]).find((name) => !isZone(name));
    if (unknown === undefined) return moveToZone(columns, column ?? timeZone, cases);
    const message = `${quoted(unknown)} is not a time zone, such as Europe/Berlin or UTC+1.`;
    throw new ReadError(message, { option: 'timeZone', choices: [] });
  }
  const unzoned = starts.unzoned + ends.unzoned;
  if (unzoned > 0 && columns.some(({ offsets }) => offsets.length > 1))
    warnings.add(`Some times have an offset from UTC; ${formatCount(unzoned)} without one counted as UTC.`);
  return ownZone(columns);
}

function mendIntervals(rows: Rows): void {
  const [starts, ends, { wholeDays }] = [rows.starts.view(), rows.ends.view(), rows.ends.finish()];
  let [count, first] = [0, 0];
  for (let row = 0; row < starts.length; row++) {
    if (starts[row] > RECENT && (ends[row] < LONG_AGO || ends[row] >= NEVER)) ends[row] = NaN;
    if (starts[row] < LONG_AGO && ends[row] > RECENT) starts[row] = NaN;
    if (!(ends[row] < starts[row])) continue;
    const sameDay = wholeDays[row] && starts[row] - ends[row] < DAY;
    // It has ended, but how long it took is not known.
    [starts[row], ends[row]] = [NaN, starts[row]];
    if (!sameDay && count++ === 0) first = row;
  }
  if (count > 0)
    rows.warnings.add(
      `${counted(count, 'event ends before it starts', 'events end before they start')}, first ` +
        `${quoted(rows.activities.get(first))} in case ${quoted(rows.cases.get(first))}. Only the start was used.`,
    );
}

function nameFiles(rows: Rows): void {
  if (rows.parts.length < 2) return;
  let name = 'file';
  while (rows.attributes.has(name) || rows.caseAttributes.has(name)) name = `source ${name}`;
  const column = Object.assign(rows.attribute(name), { kind: 'string' });
  for (const { name, from, to } of rows.parts)
    for (let row = from; row < to; row++) column.codes.set(row, column.code(name));
}

function renamed({ activities, options, warnings }: Rows): CodedArray {
  const names = new Map(Object.entries(options.rename ?? {}));
  const absent = [...names.keys()].filter((name) => !activities.values.includes(name));
  if (absent.length > 0) warnings.add(`There is no activity ${quotedList(absent)} to rename.`);
  return { ...activities.finish(), values: activities.values.map((name) => names.get(name) ?? name) };
}

function inStandardWords({ transitions, options: { startWords = [], endWords = [] } }: Rows): CodedArray {
  const among = (words: string | string[], value: string): boolean =>
    [words].flat().some((word) => word.toLowerCase() === value.toLowerCase());
  const standard = (value: string) =>
    among(startWords, value) ? 'start' : among(endWords, value) ? 'complete' : value;
  return { ...transitions.finish(), values: transitions.values.map(standard) };
}

function wantedRows({ options, count, cases, warnings }: Rows, ofEvents: Column[], ofCases: Column[]) {
  const tests = Object.entries(options.keepEvents ?? {}).map(([name, values]) => {
    const column = [...ofEvents, ...ofCases].find((other) => other.name === name || other.name === `case:${name}`);
    const choices = ofEvents.map(({ name }) => name);
    if (!column) throw new ReadError(`There is no attribute ${quoted(name)}.`, { option: 'keepEvents', choices });
    warnings.add(`Only events whose ${quoted(name)} is ${quotedList(values, 5)} were kept.`);
    const listed = new Set(values);
    const meets = [
      false,
      ...column.values.map((value, at) => listed.has(value) || listed.has(column.spellings?.[at] ?? value)),
    ];
    const ofCase = ofCases.includes(column);
    return (row: number): boolean => meets[column.codes.get(ofCase ? cases.codes.get(row) - 1 : row)];
  });
  if (tests.length === 0) return undefined;
  const wanted = new Codes();
  for (let row = 0; row < count; row++) if (tests.every((test) => test(row))) wanted.set(row, 1);
  return wanted.view();
}
