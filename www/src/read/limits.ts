import { formatCount } from '../format.ts';
import { ReadError } from './error.ts';

/** Set well above what real logs have, and below what a tab can bear. docs/reading.md lists them. */
export const limits = {
  rows: 30_000_000,
  cases: 10_000_000,
  'cases in a grouped log': 4_000_000_000,
  'distinct activities': 10_000,
  'events in one case': 100_000,
  columns: 2_000,
  'cells (rows times columns)': 1_000_000_000,
  'characters in one field or row': 4_000_000,
  'levels of nesting': 100,
  'bytes after decompression': 16_000_000_000,
  'bytes in a workbook or compressed Parquet file': 500_000_000,
};

export function checkLimit(file: string, what: keyof typeof limits, count: number, hint = ''): void {
  if (count > limits[what])
    throw new ReadError(`${file} is past the limit of ${formatCount(limits[what])} ${what}.${hint && ` ${hint}`}`);
}

/** The memory that the distinct values of all attributes may take before the largest attribute is left out. */
export const attributeBytes = 250_000_000;
