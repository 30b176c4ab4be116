// Writes a log as CSV with all its attributes, under the column names that pm4js expects.
import { readFileSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { readRows } from '../support/reading.ts';

const [from, to] = process.argv.slice(2);
const rows = (await readRows(readFileSync(from))).map(({ id, activity, time, ...attributes }) => ({
  'case:concept:name': id,
  'concept:name': activity,
  'time:timestamp': Number.isNaN(time) ? '' : new Date(time / 1000).toISOString(),
  ...attributes,
}));
const columns = new Set();
for (const row of rows) for (const key in row) columns.add(key);
writeFileSync(to, Papa.unparse(rows, { columns: [...columns], newline: '\n' }));
