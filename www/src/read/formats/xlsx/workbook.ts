// Excel workbooks (ECMA-376). The workbook libraries fill a grid up to the last cell, and lose merged cells and the
// kinds of dates, so the parts are read with the XML parser. Merges come after a sheet's rows, which are therefore held.
import { SaxesParser } from 'saxes';
import { detached } from '../../column.ts';
import { ForeignFile, ReadError, causeOf, quoted, quotedList } from '../../error.ts';
import { checkLimit } from '../../limits.ts';
import type { Reading } from '../../rows.ts';
import { entrySource, type Source, wholeBlob, zipEntries } from '../../source.ts';
import { namedRoles } from '../../table/names.ts';
import { readTable } from '../../table/table.ts';
import { textOf } from '../../text.ts';
import { formatKind, type Styles } from './cells.ts';
import { Sheet, type PartReader } from './sheet.ts';

type ReadPart = (path: string | undefined, reader: PartReader) => Promise<void>;

export async function readXlsx(source: Source, reading: Reading): Promise<void> {
  const { name: file } = source;
  const entries = await zipEntries(file, await wholeBlob(source));
  const byPath = new Map(entries.map((entry) => [entry.name.toLowerCase(), entry]));
  if (!byPath.has('xl/workbook.xml'))
    throw new ForeignFile(file, 'a zip-based document other than an XLSX workbook (such as ODS, XLSB or DOCX)');
  const size = entries.reduce((sum, entry) => sum + entry.size, 0);
  checkLimit(file, 'bytes in a workbook or compressed Parquet file', size, 'Save the sheet as CSV.');
  const readPart: ReadPart = async (path, reader) => {
    const entry = path && byPath.get(path.toLowerCase());
    if (path && !entry) throw new ReadError(`${file} is a damaged workbook (it lacks ${path}).`);
    if (entry) await parse(file, await entrySource(file, entry), reader, source.blob && reading.onBytes);
  };
  const sheets = (await readSheets(readPart)).filter((sheet) => !sheet.isEmpty);
  const sheet = chooseSheet(file, sheets, reading.options.sheet);
  checkLimit(file, 'columns', sheet.width);
  sheet.mendSwappedDates((warning) => reading.rows.warnings.add(warning));
  const names = sheets.map(({ name }) => name);
  await readTable({ file, batches: sheet.batches(), typed: true, sheet: sheet.name, sheets: names }, reading);
}

async function parse(file: string, part: Source, reader: PartReader, onBytes?: Reading['onBytes']): Promise<void> {
  const parser = new SaxesParser({ position: false, xmlns: false });
  const local = (name: string): string => (name.includes(':') ? name.slice(name.indexOf(':') + 1) : name);
  let content = '';
  parser.on('opentag', ({ name, attributes }) => {
    content = '';
    reader.open?.(local(name), attributes);
  });
  parser.on('closetag', ({ name }) => reader.close?.(local(name), content));
  parser.on('text', (text) => (content += text));
  parser.on('cdata', (text) => (content += text));
  parser.on('error', (error) => {
    throw new ReadError(`${file} is a damaged workbook (${causeOf(error)}).`);
  });
  for await (const text of textOf(part, undefined, onBytes)) parser.write(text);
  parser.close();
}

async function readSheets(readPart: ReadPart): Promise<Sheet[]> {
  const related: { id: string; type: string; path: string }[] = [];
  await readPart('xl/_rels/workbook.xml.rels', {
    open(name, { Id: id, Type = '', Target = '' }) {
      const path = Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`;
      if (name === 'Relationship') related.push({ id, type: Type.split('/').at(-1)!, path });
    },
  });
  const pathOf = (wanted: string): string | undefined => related.find(({ type }) => type === wanted)?.path;
  const styles: Styles = { kinds: [], from1904: false };
  const listed: { name: string; path: string }[] = [];
  await readPart('xl/workbook.xml', {
    open(name, attributes) {
      if (name === 'workbookPr') styles.from1904 ||= /^(1|true)$/.test(attributes.date1904);
      const ids = Object.keys(attributes).flatMap((key) => (key.endsWith(':id') ? attributes[key] : []));
      const part = name === 'sheet' && related.find(({ id, type }) => type === 'worksheet' && ids.includes(id));
      if (part) listed.push({ name: attributes.name ?? '', path: part.path });
    },
  });
  await readPart(pathOf('styles'), stylesReader(styles));
  const strings: string[] = [];
  await readPart(pathOf('sharedStrings'), stringsReader(strings));
  const sheets = [];
  for (const { name, path } of listed) {
    sheets.push(new Sheet(name, strings, styles));
    await readPart(path, sheets.at(-1)!);
  }
  return sheets;
}

function stylesReader({ kinds }: Styles): PartReader {
  const codes = new Map<string, string>();
  let ofCells = false;
  return {
    open(name, { numFmtId, formatCode }) {
      if (name === 'numFmt') codes.set(numFmtId, formatCode);
      else if (name === 'xf' && ofCells) kinds.push(formatKind(+numFmtId, codes.get(numFmtId)));
      ofCells ||= name === 'cellXfs';
    },
    close: (name) => void (ofCells &&= name !== 'cellXfs'),
  };
}

function stringsReader(strings: string[]): PartReader {
  let [string, phonetic] = ['', false];
  return {
    open(name) {
      if (name === 'si') [string, phonetic] = ['', false];
      phonetic ||= name === 'rPh';
    },
    close(name, text) {
      if (name === 't' && !phonetic) string += text;
      else if (name === 'si') strings.push(detached(string));
    },
  };
}

/** Sheets of notes are passed over, but of two that look like logs the user must choose. */
function chooseSheet(file: string, sheets: Sheet[], wanted: string | undefined): Sheet {
  if (sheets.length === 0) throw new ReadError(`${file} is empty.`);
  const choices = sheets.map(({ name }) => name);
  const looksLikeLog = (sheet: Sheet): boolean => sheet.firstRows(50).some((row) => namedRoles(row) >= 2);
  const candidates =
    wanted === undefined
      ? sheets.filter((sheet) => sheets.length === 1 || looksLikeLog(sheet))
      : sheets.filter(({ name }) => name.trim().toLowerCase() === wanted.trim().toLowerCase());
  if (candidates.length === 1) return candidates[0];
  const fault = wanted === undefined ? 'has several sheets' : `has no sheet ${quoted(wanted)} with rows in it`;
  throw new ReadError(`${file} ${fault}. Choose one of ${quotedList(choices)}.`, { option: 'sheet', choices });
}
