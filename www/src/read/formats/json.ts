// JSON Lines, arrays of objects, and data frames. Nested keys become dotted columns, and numbers stay as they are spelt.
import { type ParsedTokenInfo, TokenParser, TokenType, Tokenizer } from '@streamparser/json';
import { ForeignFile, ReadError, causeOf } from '../error.ts';
import { checkLimit } from '../limits.ts';
import type { Reading } from '../rows.ts';
import type { Source } from '../source.ts';
import { Records, isRecord } from '../table/records.ts';
import { readTable, type Batch } from '../table/table.ts';
import { textOf } from '../text.ts';
import { recordsOfFrame } from './data-frame.ts';
import { skimObjects } from './flat-json.ts';

const COMMON_SLIPS = 'JSON has no comments, trailing commas, single quotes or NaN.';

/** A 19-digit id or a time in nanoseconds would not survive as a number. */
export class SpellingTokenizer extends Tokenizer {
  protected override parseNumber(spelling: string): number {
    return spelling as unknown as number;
  }
}

export async function readJson(source: Source, reading: Reading): Promise<void> {
  const records = new Records(source.name);
  const text = textOf(source, reading.options.encoding, reading.onBytes);
  await readTable(
    { file: source.name, columns: records.columns, typed: true, batches: batches(source.name, text, records) },
    reading,
  );
}

async function* batches(file: string, pieces: AsyncIterable<string>, records: Records): AsyncIterable<Batch> {
  const reader = new JsonReader(file, records);
  for await (const piece of pieces) {
    reader.write(piece);
    yield { rows: records.take() };
  }
  reader.finish();
}

class JsonReader {
  private readonly file: string;
  private readonly records: Records;
  private readonly tokenizer = new SpellingTokenizer({ separator: '' });
  private parser?: TokenParser;
  private inArray = false;
  /** The whole records so far. */
  private count = 0;
  private depth = 0;
  /** The characters since the last token, and its value. */
  private pending = 0;
  private previous: unknown;
  /** Whether all objects so far were data frames, and if so the keys on the first two levels of the present one. */
  private mayBeFrame = false;
  private readonly keys = [new Set<string>(), new Set<string>()];

  constructor(file: string, records: Records) {
    this.file = file;
    this.records = records;
    this.tokenizer.onToken = (token) => this.onToken(token);
  }

  /** The tokenizer gets the text up to one brace at a time, so that we know when it stands between two records. */
  write(text: string): void {
    for (let at = 0; at < text.length;) {
      const [before, end] = [this.count, text.indexOf('}', at) + 1 || text.length];
      checkLimit(this.file, 'characters in one field or row', (this.pending += end - at));
      this.tokenize(text.slice(at, end));
      at = this.count > before ? skimObjects(text, end, this.inArray, (record) => this.onValue(record)) : end;
    }
  }

  finish(): void {
    if (this.depth > 0)
      throw new ReadError(`${this.file} is cut off: the JSON ends after ${this.count} whole records.`);
  }

  private tokenize(text: string): void {
    try {
      this.tokenizer.write(text);
    } catch (error) {
      if (error instanceof ReadError) throw error;
      const cause = causeOf(error).replace(/ (at position|at chunk position|in state) .*/s, '');
      throw new ReadError(`Record ${this.count + 1} of ${this.file} is not valid JSON: ${cause}. ${COMMON_SLIPS}`);
    }
  }

  private onToken(info: ParsedTokenInfo): void {
    const { token, value } = info;
    if (!this.parser) {
      this.inArray = token === TokenType.LEFT_BRACKET;
      this.mayBeFrame = !this.inArray;
      this.parser = new TokenParser({ paths: [this.inArray ? '$.*' : '$'], keepStack: false, separator: '' });
      this.parser.onValue = (parsed) => this.onValue(parsed.value);
    }
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET)
      checkLimit(this.file, 'levels of nesting', ++this.depth);
    else if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) this.depth--;
    else if (token === TokenType.COLON && this.mayBeFrame) this.keys[this.depth - 1]?.add(this.previous as string);
    this.previous = value;
    this.pending = 0;
    this.parser.write(info);
  }

  private onValue(value: unknown): void {
    if (!isRecord(value)) {
      if (this.count === 0) throw new ForeignFile(this.file, 'JSON without an object for each event');
      throw new ReadError(`Record ${this.count + 1} of ${this.file} is not a JSON object.`);
    }
    this.count++;
    const frame = this.mayBeFrame && recordsOfFrame(value, [...this.keys[0]], [...this.keys[1]]);
    this.mayBeFrame = Boolean(frame);
    if (frame) this.keys.forEach((level) => level.clear());
    for (const record of frame || [value]) this.records.add(record);
  }
}
