// The fast path for the bulk of a large CSV file: rows of one line, whose times are in ISO form. Cutting fields
// out as strings and hashing them is most of what the ordinary path costs, so this one works on bytes, and gives a
// field the code of an equal one in the lines just before. A line with anything unusual about it is handed back.
import type { Column } from '../column.ts';
import type { Rows } from '../rows.ts';
import { newMoment, readIsoBytes } from '../time/iso.ts';

/** Rows of one line each, ended by \n. `separator` is one ASCII character, and quotes stand only around fields. */
export interface Lines {
  text: string;
  count: number;
  separator: string;
  /** The fields of a line, by the ordinary path. */
  split(line: string): string[];
}

/** The indexes of the columns; `start` may be -1. */
export interface Places {
  case: number;
  activity: number;
  start: number;
  end: number;
}

const NEWLINE = 10;
const QUOTE = 34;
const ONES = 0x01010101;
const WINDOW_BYTES = 1 << 20;
const SLOT_BITS = 9;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];

export class PlainLines {
  private readonly rows: Rows;
  private readonly places: Places;
  private readonly targets: (Column | undefined)[];
  /** Where each field of the current line begins and ends, without its quotes. */
  private readonly begins: Int32Array;
  private readonly ends: Int32Array;
  /** Whether that line has the right number of fields, and no doubled quote. */
  private regular = false;
  /** For each column and hash, a field in the window: its place, its length and its code. */
  private readonly recent: Int32Array;
  private readonly start = newMoment();
  private readonly end = newMoment();
  /** The latest lines, as UTF-8. The current ones begin at `base`. */
  private window = new Uint8Array(0);
  private words = new DataView(this.window.buffer);
  private base = 0;
  private filled = 0;
  /** The current lines, if each of their characters is one byte. */
  private ascii: string | undefined;

  constructor(rows: Rows, places: Places, attributes: (Column | undefined)[]) {
    this.rows = rows;
    this.places = places;
    this.targets = attributes.with(places.case, rows.cases).with(places.activity, rows.activities);
    this.begins = new Int32Array(attributes.length);
    this.ends = new Int32Array(attributes.length);
    this.recent = new Int32Array((attributes.length << SLOT_BITS) * 3);
  }

  /** Adds the plain lines, and calls `handBack` with each of the others and its index. */
  add({ text, count, separator }: Lines, handBack: (line: string, index: number) => void): void {
    this.load(text);
    const separatorByte = separator.charCodeAt(0);
    for (let index = 0, at = this.base; index < count; index++) {
      const end = this.split(at, separatorByte);
      if (!this.addLine()) handBack(this.text(at, end), index);
      at = end + 1;
    }
  }

  private load(text: string): void {
    // Words are read a little past the last field.
    const needed = text.length * 3 + 4;
    if (this.filled + needed > this.window.length) {
      if (needed > this.window.length) this.window = new Uint8Array(Math.max(needed, WINDOW_BYTES));
      this.words = new DataView(this.window.buffer);
      this.recent.fill(0);
      this.filled = 0;
    }
    const { written } = encoder.encodeInto(text, this.window.subarray(this.filled));
    this.base = this.filled;
    this.filled += written;
    this.ascii = written === text.length ? text : undefined;
  }

  private text(from: number, to: number): string {
    return this.ascii?.slice(from - this.base, to - this.base) ?? decoder.decode(this.window.subarray(from, to));
  }

  /** Finds the fields of the line at `at`, and returns its end. */
  private split(at: number, separator: number): number {
    const { window, begins, ends } = this;
    let doubled = false;
    for (let field = 0; ; field++, at++) {
      const quoted = window[at] === QUOTE ? 1 : 0;
      const begin = at + quoted;
      while (window[at] === QUOTE) {
        if (at > begin) doubled = true;
        at = this.find(at + 1, QUOTE) + 1;
      }
      if (!quoted) at = this.find(at, separator);
      if (field < begins.length) {
        begins[field] = begin;
        ends[field] = at - quoted;
      }
      if (window[at] === NEWLINE) {
        this.regular = !doubled && field === begins.length - 1;
        return at;
      }
    }
  }

  /** The place of the next `byte` or line end. It looks at four bytes at a time, for one that XOR has made zero. */
  private find(at: number, byte: number): number {
    const { words } = this;
    const wanted = Math.imul(byte, ONES);
    for (; ; at += 4) {
      const word = words.getInt32(at, true);
      const a = word ^ wanted;
      const b = word ^ (NEWLINE * ONES);
      const found = (((a - ONES) & ~a) | ((b - ONES) & ~b)) & (ONES << 7);
      if (found !== 0) return at + ((31 - Math.clz32(found & -found)) >> 3);
    }
  }

  private addLine(): boolean {
    const { rows, places, targets, begins, ends, window, start, end } = this;
    if (!this.regular || !this.isFilled(places.case) || !this.isFilled(places.activity)) return false;
    if (!readIsoBytes(window, begins[places.end], ends[places.end], end)) return false;
    if (places.start >= 0 && !readIsoBytes(window, begins[places.start], ends[places.start], start)) return false;

    const row = rows.count++;
    rows.ends.set(row, end);
    if (places.start >= 0) rows.starts.set(row, start);
    for (let index = 0; index < targets.length; index++) {
      const column = targets[index];
      const length = ends[index] - begins[index];
      if (column !== undefined && length > 0 && !column.dropped)
        column.codes.set(row, this.code(column, index, begins[index], length));
    }
    return true;
  }

  /** Whether the field begins with a letter or a mark. The spaces of other scripts begin with 0xc2, 0xe1 to 0xe3 or 0xef. */
  private isFilled(index: number): boolean {
    const first = this.window[this.begins[index]];
    const visible = (first > 32 && first < 127) || (first > 0xc2 && first < 0xe1) || (first > 0xe3 && first < 0xef);
    return visible && this.ends[index] > this.begins[index];
  }

  private code(column: Column, index: number, at: number, length: number): number {
    const { words, recent } = this;
    // The last four bytes, or as many as there are.
    const tail = length >= 4 ? words.getInt32(at + length - 4) : words.getInt32(at) >>> (32 - 8 * length);
    const middle = length >= 8 ? words.getInt32(at + (length >> 1) - 2) : 0;
    const hash = Math.imul(Math.imul(tail, 0x9e3779b1) + middle + length, 0x85ebca6b) >>> (32 - SLOT_BITS);
    const slot = ((index << SLOT_BITS) + hash) * 3;
    if (recent[slot + 1] !== length || !this.equal(at, recent[slot], length)) {
      recent[slot] = at;
      recent[slot + 1] = length;
      recent[slot + 2] = column.tidyCode(this.text(at, at + length));
    }
    return recent[slot + 2];
  }

  private equal(a: number, b: number, length: number): boolean {
    const { words } = this;
    if (length < 4) return (words.getInt32(a) ^ words.getInt32(b)) >>> (32 - 8 * length) === 0;
    for (let at = 0; at < length - 4; at += 4)
      if (words.getInt32(a + at, true) !== words.getInt32(b + at, true)) return false;
    return words.getInt32(a + length - 4, true) === words.getInt32(b + length - 4, true);
  }
}
