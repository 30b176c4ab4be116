// Finds the row that names the columns, below any titles and notes.
import { tidy } from '../column.ts';
import { columnList, type ReadOptions } from '../options.ts';
import { isDate } from '../time/reader.ts';
import { namedRoles, plainName } from './names.ts';

/** The most frequent number, the larger of equals; 0 if there is none. */
export function commonest(numbers: number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

const MOST_TITLE_ROWS = 50;

/** The header's index among the first rows, or -1 if the data begin without one. */
export function findHeader(rows: string[][], options: ReadOptions): number {
  if (options.header !== undefined) return options.header - 1;
  const filled = rows.map((row) => row.map(tidy).filter(Boolean));
  const width = commonest(filled.map((cells) => cells.length).filter((count) => count > 1));
  const chosen = [options.case, options.activity, options.time].flatMap((choice) => columnList(choice ?? []));
  const wanted = new Set(chosen.map(plainName));
  const isData = (cells: string[]): boolean => cells.some(isDate);
  const scores = filled
    .slice(0, MOST_TITLE_ROWS)
    .map((cells) => namedRoles(cells) + 2 * cells.filter((cell) => wanted.has(plainName(cell))).length)
    .map((score, index) => (score >= 2 && filled[index].length * 2 >= width && !isData(filled[index]) ? score : 0));
  const best = Math.max(0, ...scores);
  if (best > 0) return scores.indexOf(best);
  const first = filled.findIndex((cells) => cells.length >= Math.max(width, 1));
  if (first < 0 || !isData(filled[first])) return first;
  // A header may leave a column or two unnamed.
  return first > 0 && filled[first - 1].length * 2 > width && !isData(filled[first - 1]) ? first - 1 : -1;
}

/** A distinct name for each of `width` columns. */
export function columnNames(header: string[], width: number): string[] {
  const names = new Set<string>();
  for (let index = 0; index < width; index++) {
    let name = tidy(header[index] ?? '') || `column ${index + 1}`;
    while (names.has(name)) name = `${name} (${index + 1})`;
    names.add(name);
  }
  return [...names];
}
