// Undoes what src/export/log_files does to fit a log into a table, so that it reads back as the same log.
import { columnList, type ReadOptions } from './options.ts';
import type { Rows } from './rows.ts';
import { newMoment } from './time/iso.ts';
import { fixedOffset } from './time/zones.ts';

const CASE = 'case:concept:name';
/** Tells apart the cases of one name. */
const NAMESAKE = 'traceflock:case';
const PLACE = 'traceflock:event';
const OFFSET = 'traceflock:offset';
const WEIGHT = 'numSimilarInstances';

/** The options that read one of our tables, unless these are other columns or the user wants other cases or times. */
export function optionsForExport(columns: string[], options: ReadOptions): ReadOptions | undefined {
  if (![CASE, 'concept:name', PLACE].every((name) => columns.includes(name))) return undefined;
  const present = (...names: string[]): string[] => names.filter((name) => columns.includes(name));
  const fixed = {
    case: present(CASE, NAMESAKE),
    time: present('time:timestamp'),
    start: present('start_timestamp'),
    sorting: [PLACE],
  };
  const agrees = (role: keyof typeof fixed): boolean =>
    options[role] === undefined || `${columnList(options[role], columns)}` === `${fixed[role]}`;
  if (!agrees('time') || !agrees('start') || !agrees('sorting')) return undefined;
  if (!agrees('case') && `${options.case}` !== CASE) return undefined;
  const transition = options.transition ?? (options.lifecycle === 'pair' ? present('lifecycle:transition') : []);
  return { ...options, activity: options.activity ?? 'concept:name', transition, steps: [], ...fixed };
}

/** Takes off the apostrophe that keeps a spreadsheet from running a cell. */
export const unguarded = (text: string): string => (/^'+([\t\r]|\s*[-=+@])/.test(text) ? text.slice(1) : text);

export function restoreExportedTable(rows: Rows): void {
  const { cases, attributes, starts, ends } = rows;
  for (const column of [cases, rows.activities, ...attributes.values()]) column.values = column.values.map(unguarded);
  // A column of starts that is blank throughout still says that they are unknown.
  if (rows.preview?.mapping.start.length && starts.view().length === 0) starts.set(0, { ...newMoment(), offset: null });
  const firstRows = new Uint32Array(cases.values.length);
  for (let row = rows.count - 1; row >= 0; row--) firstRows[cases.codes.get(row) - 1] = row;
  for (const [name, column] of attributes) {
    if (name === CASE) cases.values = Array.from(firstRows, (row) => column.get(row));
    else if (name === WEIGHT) firstRows.forEach((row, at) => rows.setWeight(at + 1, column.get(row) || '1'));
    else if (name.startsWith('case:')) {
      const ofCases = rows.attribute(name.slice('case:'.length), 'case');
      firstRows.forEach((row, at) => column.get(row) && ofCases.codes.set(at, ofCases.code(column.get(row))));
    } else if (name === OFFSET) {
      const offsets = [0, ...column.values.map((value) => fixedOffset(value) || 0)];
      const [started, ended] = [starts.view(), ends.view()];
      for (let row = 0; row < rows.count; row++) {
        const [offset, hasEnd] = [offsets[column.codes.get(row)], Number.isFinite(ended[row])];
        if (hasEnd) ends.setOffset(row, offset);
        if (Number.isFinite(started[row])) starts.setOffset(row, hasEnd ? null : offset);
      }
    } else if (name !== PLACE && name !== NAMESAKE) continue;
    attributes.delete(name);
  }
}
