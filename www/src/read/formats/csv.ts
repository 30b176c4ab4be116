// Delimited text: commas, semicolons, tabs or bars.
import Papa from 'papaparse';
import { ReadError, quoted } from '../error.ts';
import { checkLimit } from '../limits.ts';
import type { Reading } from '../rows.ts';
import type { Source } from '../source.ts';
import { commonest } from '../table/header.ts';
import { SAMPLE_ROWS, readTable, type Batch } from '../table/table.ts';
import { textOf } from '../text.ts';

/** The first line by which Excel is told the separator. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t ]*\n/i;

/** The separator that splits the most lines into one and the same number of fields. */
function findSeparator(head: string): string {
  const sample = head.slice(0, 16_000);
  const declared = SEPARATOR_LINE.exec(sample)?.[1];
  if (declared) return declared;
  // Quotes count only at the very start of a field, so a space before them must be part of the separator.
  const candidates = [',', ';', '\t', '|'].flatMap((mark) =>
    sample.includes(`${mark} "`) ? [`${mark} `, mark] : mark,
  );
  const scored = candidates.map((delimiter) => {
    const { data } = Papa.parse<string[]>(sample, { delimiter, newline: '\n' });
    const widths = data.map((row) => row.length).filter((width) => width > 1);
    const width = commonest(widths);
    return { delimiter, width, lines: widths.filter((other) => other === width).length };
  });
  return scored.sort((a, b) => b.lines - a.lines || b.width - a.width)[0].delimiter;
}

export async function readCsv(source: Source, head: string, reading: Reading): Promise<void> {
  const chosen = reading.options.separator?.replace(/^(tab|\\t)$/i, '\t');
  if (chosen !== undefined && !/^[^"\r\n]+$/.test(chosen))
    throw new ReadError(`${quoted(chosen)} cannot separate fields.`, {
      option: 'separator',
      choices: [',', ';', 'tab'],
    });
  const text = textOf(source, reading.options.encoding, reading.onBytes);
  await readTable({ file: source.name, batches: batches(source.name, text, chosen ?? findSeparator(head)) }, reading);
}

/** Tests whether quotes stand only around whole fields, and no such field holds a line end. */
function wholeRows(delimiter: string): (lines: string) => boolean {
  const bound = `\\n\\x${delimiter.charCodeAt(0).toString(16).padStart(2, '0')}`;
  const wellQuoted = new RegExp(`^[^"]*(?:(?<![^${bound}])(?:"[^"\\n]*")+(?=[${bound}])[^"]*)*`);
  return (lines) => !lines.includes('"') || wellQuoted.exec(lines)![0].length === lines.length;
}

async function* batches(file: string, pieces: AsyncIterable<string>, delimiter: string): AsyncIterable<Batch> {
  // The library's "fast mode" is the slower one.
  const parser = new Papa.Parser({ delimiter, newline: '\n', fastMode: false });
  let done = 0;
  let rest = '';
  const parse = (text: string, more: boolean): string[][] => {
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, more);
    // A stray quote swallows the rows after it, so there is no safe way to go on.
    const fault = errors.find((error) => error.row! < data.length);
    if (fault) {
      const cause = fault.code === 'MissingQuotes' ? 'is never closed; the file may be cut off' : 'has a stray quote';
      throw new ReadError(`A quoted field in row ${done + fault.row! + 1} of ${file} ${cause}.`);
    }
    if (done === 0 && data.length > 0 && SEPARATOR_LINE.test(text)) data[0] = [];
    done += data.length;
    rest = text.slice(meta.cursor);
    return data;
  };
  const oneRowALine = /^[\t -~]$/.test(delimiter) && wholeRows(delimiter);
  const split = (line: string): string[] =>
    line.includes('"') ? parser.parse(line, 0, false).data[0] : line.split(delimiter);
  for await (const piece of pieces) {
    const [from, to] = [piece.indexOf('\n') + 1, piece.lastIndexOf('\n') + 1];
    const text = piece.slice(from, to);
    if (done >= SAMPLE_ROWS && oneRowALine && text !== '' && oneRowALine(text)) {
      const rows = parse(rest + piece.slice(0, from), true);
      if (rest === '') {
        const lines = { text, count: 0, separator: delimiter, split };
        for (let at = 0; (at = text.indexOf('\n', at) + 1);) lines.count++;
        done += lines.count;
        rest = piece.slice(to);
        yield { rows, lines };
      } else yield { rows: rows.concat(parse(rest + piece.slice(from), true)) };
    } else yield { rows: parse(rest + piece, true) };
    checkLimit(file, 'characters in one field or row', rest.length, `Is a quote left open in row ${done + 1}?`);
  }
  yield { rows: parse(rest.replace('\x1a', '').trimEnd() && rest, false), unterminated: true };
}
