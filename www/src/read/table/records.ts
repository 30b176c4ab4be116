// Flattens objects, as JSON and Parquet have them, into the rows of a table whose columns grow as keys turn up.
import { checkLimit } from '../limits.ts';
import { namedRoles } from './names.ts';

export type Fields = Record<string, unknown>;

export const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);

/** Whether a list is the log itself, or one case's part of it, rather than a detail of one event. */
function holdsRows(record: Fields, key: string): boolean {
  const list = record[key];
  if (!Array.isArray(list) || !list.every(isRecord)) return false;
  if (/^(events|traces|cases)$/i.test(key)) return true;
  return (
    /^(log|rows|records|results|items|data|value)$/i.test(key) && list.length > 0 && namedRoles(Object.keys(record)) < 2
  );
}

const asText = (value: unknown): string =>
  typeof value === 'object'
    ? JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? String(part) : part))
    : String(value);

export class Records {
  readonly columns: string[] = [];
  private readonly file: string;
  private readonly indexes = new Map<string, number>();
  private rows: string[][] = [];

  constructor(file: string) {
    this.file = file;
  }

  /** A record that holds a list of events gives a row for each, which inherits the record's other fields. */
  add(record: Fields, inherited: string[] = []): void {
    const list = Object.keys(record).find((key) => holdsRows(record, key));
    const row = inherited.slice();
    for (const key in record) if (key !== list) this.put(row, key, record[key]);
    if (list === undefined) this.rows.push(row);
    else for (const inner of record[list] as Fields[]) this.add(inner, row);
  }

  /** The rows added since the last call. They may have holes. */
  take(): string[][] {
    return this.rows.splice(0);
  }

  private put(row: string[], name: string, value: unknown): void {
    if (isRecord(value)) for (const key in value) this.put(row, `${name}.${key}`, value[key]);
    else if (row[this.indexOf(name)] !== undefined) this.put(row, `event.${name}`, value);
    else row[this.indexOf(name)] = value === null || value === undefined ? '' : asText(value);
  }

  private indexOf(name: string): number {
    let index = this.indexes.get(name);
    if (index === undefined) {
      this.indexes.set(name, (index = this.columns.push(name) - 1));
      checkLimit(this.file, 'columns', this.columns.length);
    }
    return index;
  }
}
