// Growing typed arrays. Unwritten rows read as 0, here and in the core.
import type { AttributeKind, CodeArray, CodedArray } from '#core';

/** Frees an array now, where the engine can, rather than at the next collection. */
export function release(array: ArrayBufferView | string[]): void {
  if (Array.isArray(array)) array.length = 0;
  else (array.buffer as { transfer?(length: number): unknown }).transfer?.(0);
}

/** Whole numbers in the narrowest array that holds them. */
export class Codes {
  private array: CodeArray = new Uint8Array(256);
  private largest = 0xff;
  private length = 0;

  set(row: number, code: number): void {
    if (row >= this.array.length || code > this.largest) this.grow(row, code);
    this.array[row] = code;
    if (row >= this.length) this.length = row + 1;
  }

  get(row: number): number {
    return row < this.length ? this.array[row] : 0;
  }

  view(): CodeArray {
    return this.array.subarray(0, this.length);
  }

  private grow(row: number, code: number): void {
    const size = row < this.array.length ? this.array.length : row * 2;
    if (code > this.largest) this.largest = code > 0xffff ? 0xffffffff : 0xffff;
    const Type = this.largest === 0xff ? Uint8Array : this.largest === 0xffff ? Uint16Array : Uint32Array;
    const array = new Type(size);
    array.set(this.view());
    release(this.array);
    this.array = array;
  }
}

/** Engines keep a substring as a view of its parent. Kept for good, such views would hold the whole file in memory. */
export const detached = (text: string): string => (text.length < 13 ? text : [text[0], text.slice(1)].join(''));

/** Removes the differences between typed texts that nobody can see. */
export const tidy = (text: string): string =>
  /[^ -~]/.test(text)
    ? text
        .replaceAll('\0', '')
        .replaceAll('\u00a0', ' ')
        .replace(/\p{Cs}/gu, '\ufffd')
        .trim()
        .normalize()
    : text.trim();

export const isBlankCell = (cell: string): boolean => {
  const first = cell.charCodeAt(0);
  return !(first > 32 && first < 127) && tidy(cell) === '';
};

/** How databases, data frames and spreadsheets write a missing value. */
export const isNothing = (text: string): boolean =>
  text.length < 12 &&
  /^\s*[(<[]?(null|none|nil|undefined|blank|empty|na[nt]?|#?n\/a|\\N|-+|[?#])[)>\]]?\s*$/i.test(text);

/** Whether it is what a spreadsheet leaves of a long row of digits, such as 4.5E+11. */
export function isRounded(text: string): boolean {
  const match = text.length < 24 && text.includes('+') && /^\d(?:[.,](\d+))?E\+(\d\d)$/i.exec(text);
  return match ? (match[1] ?? '').length < +match[2] : false;
}

/** What an engine spends on a string and its entry in a map, beside its characters. */
const ENTRY_BYTES = 64;

/** A dictionary-coded column of texts. */
export class Column {
  readonly name: string;
  kind?: AttributeKind;
  /** Whether the file declares kinds for it that do not go together. */
  mixed = false;
  /** Whether its numbers are quantities or codes, if that is known. */
  quantity?: boolean;
  /** Whether a program wrote its texts, so that there is nothing to tidy. */
  exact = false;
  values: string[] = [];
  /** The file's own, if `values` have been brought into standard form. */
  spellings?: string[];
  codes = new Codes();
  /** Roughly what the dictionary takes. */
  bytes = 0;
  dropped = false;
  private known = new Map<string, number>([['', 0]]);
  private lastText = '';
  private lastCode = 0;

  constructor(name: string) {
    this.name = name;
  }

  /** The code of exactly this text; 0 for an empty one. */
  code(text: string): number {
    if (text !== this.lastText) {
      this.lastCode = this.known.get(text) ?? this.learn(text, text);
      this.lastText = text;
    }
    return this.lastCode;
  }

  /** The code of a text that a person may have typed. */
  tidyCode(text: string): number {
    if (text !== this.lastText) {
      this.lastCode = this.known.get(text) ?? this.learn(text, this.exact ? text : tidy(text));
      this.lastText = text;
    }
    return this.lastCode;
  }

  get(row: number): string {
    return this.values[this.codes.get(row) - 1] ?? '';
  }

  /** Gives each value a new text. Those that become the same are one value from then on. */
  respell(texts: string[]): void {
    if (texts.every((text, index) => text === this.values[index])) return;
    const first = new Map<string, number>();
    const merged = [0, ...texts.map((text, at) => first.get(text) ?? (first.set(text, at + 1), at + 1))];
    const codes = this.codes.view();
    if (first.size < texts.length) codes.forEach((code, row) => (codes[row] = merged[code]));
    [this.spellings, this.values] = [this.values, texts];
  }

  /** Frees the column and ignores what follows. */
  drop(): void {
    Object.assign(this, new Column(this.name), { dropped: true });
  }

  finish(): CodedArray {
    this.known.clear();
    const { name, kind, quantity, values, spellings } = this;
    return { name, kind, quantity, values, spellings, codes: this.codes.view() };
  }

  private learn(text: string, value: string): number {
    if (this.dropped) return 0;
    const key = detached(text);
    const code = value === text ? this.values.push(key) : this.code(value);
    this.known.set(key, code);
    this.bytes += text.length + ENTRY_BYTES;
    return code;
  }
}

/** One name from several columns. Parts that contain the joint are quoted, so different parts never give one name. */
export const combine = (parts: string[]): string =>
  parts.every((part) => part === '')
    ? ''
    : parts.map((part) => (/\+|^"/.test(part) && parts.length > 1 ? JSON.stringify(part) : part)).join('+');
