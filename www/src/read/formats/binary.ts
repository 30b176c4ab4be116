// The formats that a bundle may leave out; binary-none.ts then takes this file's place.
import type { Reading } from '../rows.ts';
import type { Source } from '../source.ts';
import { parquet } from './parquet.ts';
import { xlsx } from './xlsx.ts';

export interface BinaryFormat {
  name: string;
  recognises(head: Uint8Array): boolean;
  read(source: Source, reading: Reading): Promise<void>;
}

export const binaryFormats: BinaryFormat[] = [xlsx, parquet];
