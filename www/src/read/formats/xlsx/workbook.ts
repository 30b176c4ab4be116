// Excel workbooks (ECMA-376). The workbook libraries fill a grid up to the last cell, and lose merged cells and the
// kinds of dates, so the parts are read with the XML parser. Merges come after a sheet's rows, which are therefore held.
import { detached } from '../../column.ts';
import { ForeignFile, ReadError, quoted, quotedList } from '../../error.ts';
import { checkLimit } from '../../limits.ts';
import type { Reading } from '../../rows.ts';
import { entrySource, type Source, wholeBlob, zipEntries } from '../../source.ts';
import { namedRoles } from '../../table/names.ts';
import { readTable } from '../../table/table.ts';
import { parseXml, type XmlListener } from '../xml-parser.ts';
import { formatKind, type Styles } from './cells.ts';
import { PLAIN_TEXT, Sheet } from './sheet.ts';

type ReadPart = (path: string | undefined, reader: XmlListener) => Promise<void>;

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
    const ofPart = { ...reading, options: {}, onBytes: source.blob ? reading.onBytes : () => {} };
    if (entry) await parseXml(await entrySource(file, entry), ofPart, () => reader);
  };
  const sheets = (await readSheets(readPart)).filter((sheet) => !sheet.isEmpty);
  const sheet = chooseSheet(file, sheets, reading.options.sheet);
  checkLimit(file, 'columns', sheet.width);
  sheet.mendSwappedDates((warning) => reading.rows.warnings.add(warning));
  const names = sheets.map(({ name }) => name);
  await readTable({ file, batches: sheet.batches(), typed: true, sheet: sheet.name, sheets: names }, reading);
}

async function readSheets(readPart: ReadPart): Promise<Sheet[]> {
  const related: { id: string; type: string; path: string }[] = [];
  await readPart('xl/_rels/workbook.xml.rels', {
    open(name, { Id: id, Type = '', Target = '' }) {
      const path = Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`;
      if (name === 'relationship') related.push({ id, type: Type.split('/').at(-1)!, path });
    },
  });
  const pathOf = (wanted: string): string | undefined => related.find(({ type }) => type === wanted)?.path;
  const styles: Styles = { kinds: [], from1904: false };
  const listed: { name: string; path: string }[] = [];
  await readPart('xl/workbook.xml', {
    open(name, attributes) {
      if (name === 'workbookpr') styles.from1904 ||= /^(1|true)$/.test(attributes.date1904);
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

function stylesReader({ kinds }: Styles): XmlListener {
  const codes = new Map<string, string>();
  let ofCells = false;
  return {
    open(name, { numFmtId, formatCode }) {
      if (name === 'numfmt') codes.set(numFmtId, formatCode);
      else if (name === 'xf' && ofCells) kinds.push(formatKind(+numFmtId, codes.get(numFmtId)));
      ofCells ||= name === 'cellxfs';
    },
    close: (name) => void (ofCells &&= name !== 'cellxfs'),
  };
}

const PLAIN_STRING = new RegExp(`<si>${PLAIN_TEXT}</si>`, 'y');

function stringsReader(strings: string[]): XmlListener {
  let [string, phonetic] = ['', false];
  return {
    open(name) {
      if (name === 'si') [string, phonetic] = ['', false];
      phonetic ||= name === 'rph';
    },
    close(name, text) {
      if (name === 't' && !phonetic) string += text;
      else if (name === 'si') strings.push(detached(string));
    },
    skim(text, at, depth) {
      PLAIN_STRING.lastIndex = at;
      for (let match; depth === 1 && (match = PLAIN_STRING.exec(text)); at = PLAIN_STRING.lastIndex)
        strings.push(detached(match[1]));
      return at;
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
