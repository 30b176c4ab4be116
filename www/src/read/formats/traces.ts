// Typed traces: one on each line, such as `a, b, c`, `3x a b c` or `<a, b, c>^3`.
import { tidy } from '../column.ts';
import { ReadError, quoted } from '../error.ts';
import { checkLimit } from '../limits.ts';
import type { ReadOptions } from '../options.ts';
import type { Reading } from '../rows.ts';
import type { Source } from '../source.ts';
import { namedRoles } from '../table/names.ts';
import { textOf } from '../text.ts';
import { isDate } from '../time/reader.ts';

const COUNT_BEFORE = /^(\d+) ?(?:x\s|[×*])\s*/i;
const COUNT_AFTER = /(?:[\^×*] ?(\d+)|\sx(\d+)|\s\((\d+)\))$/i;
const BRACKETS = /^[<⟨](.*)[>⟩]$/;
const ARROW = /->|→/;
const SEPARATORS = [ARROW, /,/, /;/, /\t/];

const isTrace = (line: string): boolean => line !== '' && !line.startsWith('#');
const separatorOf = (text: string): RegExp => SEPARATORS.find((separator) => separator.test(text)) ?? /\s+/;

function parseLine(line: string, separator: RegExp): { trace: string[]; count: number; marked: boolean } {
  const count = COUNT_BEFORE.exec(line) ?? COUNT_AFTER.exec(line);
  const rest = count ? (line.slice(0, count.index) + line.slice(count.index + count[0].length)).trim() : line;
  const inner = BRACKETS.exec(rest)?.[1];
  const trace = (inner ?? rest).split(separator).map(tidy).filter(Boolean);
  const marked = count !== null || inner !== undefined || ARROW.test(line);
  return { trace, count: count ? Number(count.slice(1).find(Boolean)) : 1, marked };
}

const tracesIn = (text: string): string[] => text.split('\n').map(tidy).filter(isTrace);

/** A table has a header, whose words do not come again, and keeps each kind of value in its own column. */
export function looksLikeTraces(head: string, options: ReadOptions): boolean {
  if (options.format) return options.format === 'traces';
  if (options.case ?? options.activity ?? options.separator ?? options.header !== undefined) return false;
  const lines = tracesIn(head.slice(0, 16_000)).slice(0, 100);
  const asTable = lines.map((line) => line.split(/[,;\t|]/).map(tidy));
  if (asTable.some((cells) => namedRoles(cells) >= 2 || cells.some(isDate))) return false;
  const separator = separatorOf(lines.join('\n'));
  const parsed = lines.map((line) => parseLine(line, separator));
  const traces = parsed.map(({ trace }) => trace);
  const words = traces.flat();
  const distinct = new Set(words);
  if ([...distinct].some(isDate)) return false;
  if (parsed[0]?.marked || (words.length > 1 && words.every((word) => /^\p{L}$/u.test(word)))) return true;
  const places = (word: string): Set<number> =>
    new Set(traces.map((trace) => trace.indexOf(word)).filter((at) => at >= 0));
  const ragged = traces.some((trace) => trace.length !== traces[0].length);
  const recurs = traces[0]?.some((word) => traces.slice(1).some((trace) => trace.includes(word)));
  const moves = [...distinct].some((word) => !/^\d+$/.test(word) && places(word).size > 1);
  const prose = !SEPARATORS.includes(separator) || words.some((word) => /[.:;{}]( |$)/.test(word));
  const varied = (ragged || moves) && (!prose || distinct.size * 2 <= words.length);
  return recurs && (varied || parsed.some(({ marked }) => marked));
}

export async function readTraces(source: Source, { rows, options, onBytes }: Reading): Promise<void> {
  let separator: RegExp | undefined;
  let number = 0;
  const add = (line: string): void => {
    number++;
    if (!isTrace(line)) return;
    const { trace, count, marked } = parseLine(line, separator!);
    const numbers = trace.filter((word) => /^\d+:?$/.test(word));
    if (!marked && numbers.length === 1 && trace.length > 1 && [trace[0], trace.at(-1)].includes(numbers[0]))
      throw new ReadError(
        `Line ${number} of ${source.name} has the bare number ${quoted(numbers[0])}. ` +
          'Write a count as "3x a, b, c", or a trace with a numbered activity as "<3, a, b>".',
      );
    if (count === 0) return;
    const code = rows.addListedCase(String(rows.cases.values.length + 1));
    rows.setWeight(code, count);
    for (const activity of trace) {
      rows.cases.codes.set(rows.count, code);
      rows.activities.codes.set(rows.count++, rows.activities.code(activity));
    }
  };
  let rest = '';
  for await (const piece of textOf(source, options.encoding, onBytes)) {
    separator ??= separatorOf(tracesIn(piece).join('\n'));
    const lines = (rest + piece).split('\n');
    rest = lines.pop()!;
    lines.map(tidy).forEach(add);
    checkLimit(source.name, 'characters in one field or row', rest.length);
    rows.checkLimits(source.name);
  }
  add(tidy(rest));
}
