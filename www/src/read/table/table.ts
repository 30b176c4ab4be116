// What CSV, XLSX, JSON and Parquet share: from rows of text to the log's rows.
import { counted } from '../../format.ts';
import { ForeignFile, ReadError } from '../error.ts';
import { optionsForExport } from '../exported.ts';
import { checkLimit } from '../limits.ts';
import type { Preview } from '../options.ts';
import { describeRejection, type Reading } from '../rows.ts';
import { columnNames, findHeader } from './header.ts';
import { askForSteps, guessMapping, ROW_QUESTION } from './mapping.ts';
import { namedRoles } from './names.ts';
import type { Lines } from './plain-lines.ts';
import { RowWriter, isBlank } from './row-writer.ts';
import { checkFirstTimes, checkUnreadableTimes } from './time-checks.ts';

export interface Batch {
  rows: string[][];
  /** More rows, after those, that are yet to be split. Only once `SAMPLE_ROWS` rows have come the other way. */
  lines?: Lines;
  /** Whether the text ended without a line end, as it does when a file is cut off. */
  unterminated?: boolean;
}

export interface Table {
  file: string;
  batches: AsyncIterable<Batch> | Iterable<Batch>;
  /** Given if the format names its columns apart from the rows. More may be added as rows come. */
  columns?: string[];
  /** Whether the format has numbers of its own, which then have a decimal point. */
  typed?: boolean;
  sheet?: string;
  sheets?: string[];
}

export const PREVIEW_ROWS = 8;
export const SAMPLE_ROWS = 500;

export async function readTable(table: Table, reading: Reading): Promise<void> {
  const held: Batch[] = [];
  let [seen, writer]: [number, RowWriter?] = [0];
  const begin = (): RowWriter => {
    const writer = startWriting(table, held.flatMap((batch) => batch.rows).slice(0, SAMPLE_ROWS), reading);
    for (const batch of held.splice(0)) writer.add(batch);
    return writer;
  };
  for await (const batch of table.batches) {
    checkLimit(table.file, 'rows', (seen += batch.rows.length + (batch.lines?.count ?? 0)));
    if (writer) writer.add(batch);
    else if (held.push(batch) && seen >= SAMPLE_ROWS) writer = begin();
    reading.rows.checkLimits(table.file);
    if (writer && writer.rejected > 10_000) refuseIfMostlyRejected(table, writer);
  }
  refuseIfMostlyRejected(table, (writer ??= begin()));
  checkUnreadableTimes(writer, reading.rows);
  // The first rows of a log that is sorted by time can all be of different cases.
  if (reading.options.steps === undefined && writer.repeatedCases > seen / 100) {
    const { preview } = writer;
    throw new ReadError(`${table.file}: ${ROW_QUESTION}`, { ...askForSteps(preview.steps!), preview });
  }
}

function startWriting(table: Table, first: string[][], { rows, options }: Reading): RowWriter {
  const { file, sheet, sheets } = table;
  const header = table.columns ? -1 : findHeader(first, options);
  const sample = first.slice(header + 1).filter((row) => !isBlank(row));
  // Without a header, or where it leaves the last columns unnamed in every row, the data give the width.
  const width = Math.max(first[header]?.length ?? 0, sample.length ? Math.min(...sample.map((row) => row.length)) : 0);
  checkLimit(file, 'columns', width);
  const columns = table.columns ?? columnNames(first[header] ?? [], width);
  if (!table.columns && !sheet && width < 2) throw new ForeignFile(file, 'plain text without columns');
  if (sample.length === 0 && !table.columns && !sheet && !options.format && namedRoles(columns) === 0)
    throw new ReadError(`${file} has one line. Is it a header without rows, or a trace?`, {
      option: 'format',
      choices: ['table', 'traces'],
    });
  const fixed = optionsForExport(columns, options);
  if (sample.length === 0 && !fixed)
    throw new ReadError(`${file} has ${header < 0 ? 'no rows' : 'a header but no rows'}.`);
  const { doubt, ...guess } = guessMapping(columns, sample, fixed ?? options);
  const shown = sample.slice(0, PREVIEW_ROWS).map((row) => columns.map((_, index) => row[index] ?? ''));
  const preview: Preview = { kind: 'table', columns: [...columns], rows: shown, ...guess, sheet, sheets };
  if (doubt) throw new ReadError(`${file}: ${doubt.message}`, { ...doubt.question, preview });
  rows.preview ??= preview;
  if (fixed) rows.exported = 'table';
  if (table.typed) rows.decimal = 'point';
  const layout = { file, columns, sample, header: first[header], skip: header + 1, exported: Boolean(fixed) };
  const writer = new RowWriter(rows, layout, preview);
  checkFirstTimes(writer, layout, rows);
  return writer;
}

/** A log made of the lesser part of a file would mislead, whatever the report said. */
function refuseIfMostlyRejected({ file }: Table, writer: RowWriter): void {
  const { kept, rejected, firstRejection, preview } = writer;
  if (rejected <= kept || (kept > 0 && rejected < 10)) return;
  const { rejection, option } = firstRejection!;
  throw new ReadError(
    `${rejected} of ${counted(kept + rejected, 'row')} in ${file} cannot be read, first ${describeRejection(rejection)}.`,
    option && { option, choices: option === 'timeFormat' ? [] : preview.columns, preview },
  );
}
