// Finds the attributes whose values are numbers or dates, and brings those into the one form that the core reads.
// A decimal mark, like the order of a date, is settled for a whole column.
import { isNothing, type Column } from './column.ts';
import { choose, quoted, ReadError } from './error.ts';
import type { DateOrder, ReadOptions } from './options.ts';
import { wordsOf } from './table/names.ts';
import { newMoment, readIso, SECOND } from './time/iso.ts';
import { isDate, isNoTime, TimeReader } from './time/reader.ts';

type Mark = 'point' | 'comma';

/** A number in standard form under each decimal mark that can read it. */
type Spelt = Partial<Record<Mark, string>> & { unit: string };

const WHOLE = /^-?\d+$/;
const STANDARD = /^-?\d+(\.\d+)?([eE][+-]?\d+)?$/;
const UNIT = '(?:[A-Z]{0,2}\\p{Sc}[A-Z]{0,2}|%|kr\\.?|zł|Kč|(?<![\\d])[A-Z]{3}(?!\\d))';
const AMOUNT = new RegExp(`^([-+−(])? ?(${UNIT})? ?([-−])?([\\d.,'’ \u202f]*\\d)[ \u202f]?(${UNIT})?([-)])?$`, 'u');
const DIGITS: Record<Mark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}(?:[,'’ \u202f]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.'’ \u202f]\d{3})+)(?:,(\d+))?$/,
};
/** Digits that nobody adds up. */
const CODE = /^(0\d|\+\d+$|\d{16,}$)/;
const CODE_NAME = /\b(id|no|nr|code|key|zip|postcode|phone|version)$/;

let currencies: Set<string> | undefined;

function spelt(text: string): Spelt | undefined {
  if (/^-?\d+,\d\d?$/.test(text)) return { comma: text.replace(',', '.'), unit: '' };
  const [, sign, before, minus, digits, after, closing] = (text.length < 50 && AMOUNT.exec(text)) || [];
  if (!digits || (sign === '(') !== (closing === ')')) return undefined;
  const unit = before ?? after ?? '';
  if (/^[A-Z]{3}$/.test(unit) && !(currencies ??= new Set(Intl.supportedValuesOf('currency'))).has(unit))
    return undefined;
  const under = (mark: Mark): string | undefined => {
    const [all, whole, fraction] = DIGITS[mark].exec(digits) ?? [];
    const negative = (sign && sign !== '+') || minus || closing;
    return all && `${negative ? '-' : ''}${whole.replace(/\D/g, '') || 0}${fraction ? `.${fraction}` : ''}`;
  };
  const [point, comma] = [under('point'), under('comma')];
  return point || comma ? { point, comma, unit } : undefined;
}

/** A few stray words do not stop a column being of one kind. */
function mostly(values: string[], test: (value: string, index: number) => boolean): boolean {
  let [passed, strays] = [0, 0];
  for (let index = 0; index < values.length; index++) {
    if (test(values[index], index)) passed++;
    else if (!isNothing(values[index]) && ++strays > Math.max(5, values.length / 20)) return false;
  }
  return passed > 0 && passed >= 2 * strays;
}

interface Numbers {
  column: Column;
  /** In standard form, but for those that each mark reads in its own way. */
  values: string[];
  ambiguous: Map<number, Spelt>;
  /** The marks that some value cannot be read without. */
  marks: Set<Mark>;
}

function numbersIn(column: Column, asWritten: boolean): Numbers | undefined {
  const found: Numbers = { column, values: [...column.values], ambiguous: new Map(), marks: new Set() };
  const units = new Set<string>();
  const isNumber = (value: string, index: number): boolean => {
    if (STANDARD.test(value) && (asWritten || !/^-?[1-9]\d{0,2}\.\d{3}$/.test(value))) {
      if (value.includes('.')) found.marks.add('point');
      units.add('');
      return true;
    }
    const number = asWritten ? undefined : spelt(value);
    if (!number) return false;
    if (number.point && number.comma && number.point !== number.comma) found.ambiguous.set(index, number);
    else found.values[index] = (number.point ?? number.comma)!;
    units.add(number.unit);
    if (!number.point || !number.comma) found.marks.add(number.point ? 'point' : 'comma');
    return true;
  };
  if (column.quantity) return (column.values.forEach(isNumber), found);
  if (!mostly(column.values, isNumber)) return undefined;
  // Amounts in several currencies cannot be compared.
  if (!units.has('%')) units.delete('');
  if (units.size > 1) return undefined;
  if (!column.values.some((value) => CODE.test(value))) return found;
  column.quantity = false;
}

function standardise({ column, values, ambiguous }: Numbers, mark: Mark | undefined): void {
  for (const [index, { point, comma }] of ambiguous) {
    if (!mark) {
      const answers = (['point', 'comma'] as const).map((decimal) => ({
        label: `A decimal ${decimal}`,
        example: `${values[index]} is ${Number({ point, comma }[decimal])}`,
        options: { decimal },
      }));
      const message = `No value of ${quoted(column.name)} settles whether ${quoted(values[index])} is ${Number(point)} or ${Number(comma)}.`;
      throw new ReadError(message, choose('decimal', answers));
    }
    values[index] = { point, comma }[mark]!;
  }
  column.respell(values);
  column.kind = values.every((value) => WHOLE.test(value) || !STANDARD.test(value)) ? 'int' : 'float';
}

/** Dates that neither their column nor the log's own times put in an order stay text. */
function findDates(column: Column, asWritten: boolean, order: DateOrder | undefined): void {
  const moment = newMoment();
  const isIso = (value: string): boolean => readIso(value.length === 10 ? `${value}T00:00:00` : value, moment);
  if (!column.values.slice(0, 5).some(isDate)) return;
  if (mostly(column.values, (value) => isIso(value) || isNoTime(value))) return void (column.kind = 'date');
  const reader = new TimeReader({});
  const moments: (typeof moment | undefined)[] = [];
  const read = (value: string, index: number): boolean =>
    isNoTime(value) || (reader.read(value, moment, {}) && Boolean((moments[index] = { ...moment })));
  const midnights = !asWritten && mostly(column.values, read) && reader.midnightsIfSettled(order);
  if (!midnights) return;
  const inIso = (value: string, index: number): string => {
    if (!moments[index] || isIso(value)) return value;
    const { micros, day, wholeDay, offset } = moments[index];
    const iso = new Date((micros + midnights[day]) / (SECOND / 1000)).toISOString();
    return wholeDay ? iso.slice(0, 10) : iso.slice(0, -1).replace('.000', '') + (offset === undefined ? '' : 'Z');
  };
  column.respell(column.values.map(inIso));
  column.kind = 'date';
}

export interface Conventions {
  /** Whether the values are known to be in standard form. */
  asWritten: boolean;
  /** The mark of a format that has numbers of its own. */
  decimal?: Mark;
  dateOrder?: DateOrder;
}

/** Gives a kind to each column that the file declares none for. */
export function findKinds(columns: Column[], options: ReadOptions, conventions: Conventions): void {
  for (const option of ['quantities', 'codes'] as const)
    for (const wanted of [options[option] ?? []].flat()) {
      const named = columns.filter(({ name }) => [name, `case:${name}`, name.replace(/^case:/, '')].includes(wanted));
      const question = { option, choices: columns.map(({ name }) => name) };
      if (named.length === 0) throw new ReadError(`There is no attribute ${quoted(wanted)}.`, question);
      for (const column of named) {
        column.quantity = option === 'quantities';
        column.kind = column.quantity ? undefined : 'string';
      }
    }
  const numbers: Numbers[] = [];
  for (const column of columns.filter(({ kind, mixed }) => kind === undefined || mixed)) {
    if (column.quantity === undefined && CODE_NAME.test(wordsOf(column.name))) column.quantity = false;
    if (column.quantity === false) continue;
    const asWritten = conventions.asWritten || column.mixed;
    const found = numbersIn(column, asWritten && !column.quantity);
    if (found) numbers.push(found);
    else if (column.values.every((value) => value === 'true' || value === 'false')) column.kind = 'boolean';
    else findDates(column, asWritten, conventions.dateOrder);
  }
  const only = (marks: Set<Mark>): Mark | undefined => (marks.size === 1 ? [...marks][0] : undefined);
  const ofFile = only(new Set(numbers.flatMap(({ marks }) => [...marks])));
  for (const found of numbers)
    standardise(found, only(found.marks) ?? options.decimal ?? conventions.decimal ?? ofFile);
}
