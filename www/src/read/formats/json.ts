// JSON Lines, arrays of objects, and data frames. Nested keys become dotted columns, and numbers stay as they are spelt.
import { TokenParser, TokenType, Tokenizer } from '@streamparser/json';
import { ForeignFile, ReadError, causeOf } from '../error.ts';
import { checkLimit } from '../limits.ts';
import type { Reading } from '../rows.ts';
import type { Source } from '../source.ts';
import { Records, isRecord } from '../table/records.ts';
import { readTable, type Batch } from '../table/table.ts';
import { textOf } from '../text.ts';
import { recordsOfFrame } from './data-frame.ts';

export const looksLikeJson = (head: string): boolean => /^\s*(\/\/.*\s*)*(\{\s*["'}]|\[\s*([{\]]|\[\s*"|$))/.test(head);

const COMMON_SLIPS = 'JSON has no comments, trailing commas, single quotes or NaN.';

/** A 19-digit id or a time in nanoseconds would not survive as a number. */
class SpellingTokenizer extends Tokenizer {
  protected override parseNumber(spelling: string): number {
    return spelling as unknown as number;
  }
}

export async function readJson(source: Source, reading: Reading): Promise<void> {
  const records = new Records(source.name);
  const text = textOf(source, reading.options.encoding, reading.onBytes);
  await readTable(
    { file: source.name, columns: records.columns, batches: batches(source.name, text, records) },
    reading,
  );
}

async function* batches(file: string, pieces: AsyncIterable<string>, records: Records): AsyncIterable<Batch> {
  const tokenizer = new SpellingTokenizer({ separator: '' });
  let parser: TokenParser | undefined;
  let [count, depth, pending] = [0, 0, 0];
  /** The keys on the first two levels of the first object, unless that is in an array. */
  let keys: Set<string>[] | undefined;
  let previous: unknown;
  tokenizer.onToken = (token) => {
    if (!parser) {
      if (token.token !== TokenType.LEFT_BRACKET) keys = [new Set(), new Set()];
      const paths = [keys ? '$' : '$.*'];
      parser = new TokenParser({ paths, keepStack: false, separator: '' });
      parser.onValue = ({ value }) => {
        if (!isRecord(value)) {
          if (count === 0) throw new ForeignFile(file, 'JSON without an object for each event');
          throw new ReadError(`Record ${count + 1} of ${file} is not a JSON object.`);
        }
        count++;
        const frame = keys && recordsOfFrame(value, [...keys[0]], [...keys[1]]);
        keys = undefined;
        for (const record of frame ?? [value]) records.add(record);
      };
    }
    if (token.token === TokenType.LEFT_BRACE || token.token === TokenType.LEFT_BRACKET) depth++;
    else if (token.token === TokenType.RIGHT_BRACE || token.token === TokenType.RIGHT_BRACKET) depth--;
    else if (token.token === TokenType.COLON) keys?.[depth - 1]?.add(previous as string);
    previous = token.value;
    checkLimit(file, 'levels of nesting', depth);
    pending = 0;
    parser.write(token);
  };
  for await (const piece of pieces) {
    try {
      checkLimit(file, 'characters in one field or row', (pending += piece.length));
      tokenizer.write(piece);
    } catch (error) {
      if (error instanceof ReadError) throw error;
      const cause = causeOf(error).replace(/ (at position|at chunk position|in state) .*/s, '');
      throw new ReadError(`Record ${count + 1} of ${file} is not valid JSON: ${cause}. ${COMMON_SLIPS}`);
    }
    yield { rows: records.take() };
  }
  if (depth > 0) throw new ReadError(`${file} is cut off: the JSON ends after ${count} whole records.`);
}
