// A whole table as one JSON object, in the shapes that data frames are saved in. pandas writes the first by default.
import { isRecord, type Fields } from '../table/records.ts';

const isCell = (value: unknown): boolean => typeof value !== 'object' || value === null;
const isIndex = (labels: string[]): boolean => labels.length > 0 && labels.every((label) => /^\d+$/.test(label));

/**
 * A record for each row, if `frame` is such a table. `outer` and `inner` are the keys of its two levels in the file's
 * order, which an object does not keep for numbers.
 */
export function recordsOfFrame(frame: Fields, outer: string[], inner: string[]): Fields[] | undefined {
  const parts = Object.values(frame);
  const across = (key: string | number): Fields =>
    Object.fromEntries(outer.map((name) => [name, (frame[name] as Fields)[key]]));
  if (parts.every(isRecord)) {
    // {"case": {"0": "c1", "1": "c1"}, "activity": {"0": "a", "1": "b"}}
    if (isIndex(inner)) return inner.map(across);
    // {"0": {"case": "c1", "activity": "a"}, "1": {"case": "c1", "activity": "b"}}
    if (isIndex(outer)) return outer.map((label) => frame[label] as Fields);
  }
  // {"columns": ["case", "activity"], "data": [["c1", "a"], ["c1", "b"]]}
  const { columns, data } = frame;
  if (Array.isArray(columns) && columns.every(isCell) && Array.isArray(data) && data.every(Array.isArray))
    return data.map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]])));
  // {"case": ["c1", "c1"], "activity": ["a", "b"]}
  const [first] = parts as unknown[][];
  if (
    parts.length > 1 &&
    parts.every((part) => Array.isArray(part) && part.length === first.length && part.every(isCell))
  )
    return first.map((_, row) => across(row));
}
