// What a table's first rows show of each column.
import { isNothing, tidy } from '../column.ts';
import { NUMBER, numberUnit } from '../time/number.ts';
import { isNoTime, timeShape, type TimeShape } from '../time/reader.ts';
import { plainName, wordsOf } from './names.ts';

export interface Sampled {
  name: string;
  plain: string;
  words: string;
  index: number;
  /** One for each sampled row. */
  cells: string[];
  /** The distinct ones that are not blank. */
  values: string[];
  /** What most of them look like. */
  shape: TimeShape | 'empty';
}

/** A date in a spelling that cannot be read must lead to a message, not to a log without times. */
function likelyShape(value: string): TimeShape {
  const shape = timeShape(value);
  const datelike =
    value.length < 40 && /\b(19|20)\d\d\b/.test(value) && /\d[:h]\d\d|^\d\d?\.? \p{L}+\.? \d+$/u.test(value);
  return shape === 'other' && datelike ? 'moment' : shape;
}

function shapeOf(values: string[]): Sampled['shape'] {
  const step = Math.ceil(values.length / 16);
  const shapes = values.filter((_, index) => index % step === 0).map(likelyShape);
  const most = (...wanted: TimeShape[]): boolean => shapes.filter((s) => wanted.includes(s)).length * 2 > shapes.length;
  const dated = most('moment', 'day') && (shapes.includes('moment') ? 'moment' : 'day');
  return values.length ? dated || (['clock', 'number'] as const).find((shape) => most(shape)) || 'other' : 'empty';
}

export function sampleColumns(names: string[], rows: string[][]): Sampled[] {
  return names.map((name, index) => {
    const cells = rows.map((row) => tidy(row[index] ?? ''));
    const values = [...new Set(cells)].filter((cell) => cell !== '' && !isNothing(cell));
    const shape = shapeOf(values.filter((value) => NUMBER.test(value) || !isNoTime(value)));
    return { name, plain: plainName(name), words: wordsOf(name), index, cells, values, shape };
  });
}

export const unitOf = ({ values }: Sampled) => numberUnit(values.filter((value) => NUMBER.test(value)));

/** Each sampled row that has an earlier one of its case, after the last of those. */
export function successions(cases: string[], order = [...cases.keys()]): [number, number][] {
  const last = new Map<string, number>();
  return order.flatMap((row) => {
    const before = last.get(cases[row]);
    last.set(cases[row], row);
    return before === undefined ? [] : [[before, row]];
  });
}

/** The share of `items` that pass `test`; NaN of none. */
export const shareOf = <T>(items: T[], test: (item: T) => boolean): number => items.filter(test).length / items.length;

/** The candidates that share the best rank; a negative rank rules one out. */
export function best<T>(candidates: T[], rank: (candidate: T) => number): T[] {
  const ranks = candidates.map(rank);
  const least = Math.min(...ranks.filter((value) => value >= 0));
  return candidates.filter((_, index) => ranks[index] === least);
}
