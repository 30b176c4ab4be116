// The formats that a bundle may leave out; binary-none.ts then takes this file's place.
import type { Reading } from '../rows.ts';
import type { Source } from '../source.ts';

export interface BinaryFormat {
  name: string;
  /** Its first bytes. */
  signature: string;
  load(): Promise<(source: Source, reading: Reading) => Promise<void>>;
}

export const binaryFormats: BinaryFormat[] = [
  { name: 'XLSX', signature: 'PK\x03\x04', load: async () => (await import('./xlsx/workbook.ts')).readXlsx },
  { name: 'Parquet', signature: 'PAR1\x15', load: async () => (await import('./parquet.ts')).readParquet },
];
