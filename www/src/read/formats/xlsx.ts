// Excel workbooks. The library holds the whole workbook in memory, so its size has a limit of its own.
import readWorkbook from 'read-excel-file/universal';
import { ForeignFile, ReadError, causeOf, quoted, quotedList } from '../error.ts';
import { checkLimit } from '../limits.ts';
import type { Reading } from '../rows.ts';
import { type Source, wholeBlob, zipEntries } from '../source.ts';
import { namedRoles } from '../table/mapping.ts';
import { readTable } from '../table/table.ts';

interface Sheet {
  sheet: string;
  data: unknown[][];
}

export async function readXlsx(source: Source, reading: Reading): Promise<void> {
  const { name: file } = source;
  const blob = await wholeBlob(source);
  const entries = await zipEntries(file, blob);
  if (!entries.some((entry) => entry.name === 'xl/workbook.xml'))
    throw new ForeignFile(file, 'a zip-based document other than an XLSX workbook (such as ODS, XLSB or DOCX)');
  const size = entries.reduce((sum, entry) => sum + entry.size, 0);
  checkLimit(file, 'bytes in a workbook or compressed Parquet file', size, 'Save the sheet as CSV.');
  const all: Sheet[] = await readWorkbook(await blob.arrayBuffer(), { parseNumber: (text) => text }).catch((thrown) => {
    throw new ReadError(`${file} is a damaged workbook (${causeOf(thrown)}).`);
  });
  const filled = all.filter(({ data }) => data.length > 0);
  const { sheet, data } = chooseSheet(file, filled, reading.options.sheet);
  function* batches() {
    for (let at = 0; at < data.length; at += 1000) {
      const rows = data.slice(at, at + 1000).map((row) => row.map(cellText));
      reading.onBytes(source.blob ? (blob.size * rows.length) / data.length : 0);
      yield { rows };
    }
  }
  await readTable({ file, batches: batches(), sheet, sheets: filled.map((other) => other.sheet) }, reading);
}

/** Sheets of notes are passed over, but of two that look like logs the user must choose. */
function chooseSheet(file: string, sheets: Sheet[], wanted: string | undefined): Sheet {
  if (sheets.length === 0) throw new ReadError(`${file} is empty.`);
  const choices = sheets.map(({ sheet }) => sheet);
  const looksLikeLog = ({ data }: Sheet): boolean =>
    data.slice(0, 50).some((row) => namedRoles(row.map(cellText)) >= 2);
  const candidates =
    wanted === undefined
      ? sheets.filter((sheet) => sheets.length === 1 || looksLikeLog(sheet))
      : sheets.filter(({ sheet }) => sheet.trim().toLowerCase() === wanted.trim().toLowerCase());
  if (candidates.length === 1) return candidates[0];
  const fault = wanted === undefined ? 'has several sheets' : `has no sheet ${quoted(wanted)} with rows in it`;
  throw new ReadError(`${file} ${fault}. Choose one of ${quotedList(choices)}.`, { option: 'sheet', choices });
}

function cellText(cell: unknown): string {
  if (!(cell instanceof Date)) return cell === null ? '' : String(cell);
  if (Number.isNaN(cell.getTime())) return '#NUM!';
  // The library rounds down, so half of all whole seconds arrive a millisecond short.
  const time = cell.getTime() + Number(cell.getUTCMilliseconds() === 999);
  const [day, clock] = new Date(time)
    .toISOString()
    .replace(/(\.000)?Z$/, '')
    .split('T');
  // A cell with only a time of day falls on day 0 of the workbook's calendar.
  return day === '1899-12-30' || day === '1904-01-01' ? clock : `${day} ${clock}`;
}
