// Parquet, one row group at a time.
import { gunzipSync } from 'fflate';
import { decompress as unzstd } from 'fzstd';
import {
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
  type AsyncBuffer,
  type Compressors,
  type FileMetaData,
} from 'hyparquet';
import { ReadError, causeOf } from '../error.ts';
import { checkLimit } from '../limits.ts';
import type { Reading } from '../rows.ts';
import { type Source, wholeBlob } from '../source.ts';
import { Records, type Fields } from '../table/records.ts';
import { readTable, type Batch } from '../table/table.ts';
import { dateFromDays, isoFromNanos, spellingOf, type Spell } from './parquet-values.ts';

/** The library has Snappy built in. */
const compressors: Compressors = { GZIP: (bytes) => gunzipSync(bytes), ZSTD: (bytes) => unzstd(bytes) };

const timestamps = (nanosPerUnit: bigint) => (time: bigint | null | undefined) =>
  time === null || time === undefined ? null : isoFromNanos(time * nanosPerUnit);

/** For values inside lists, and the old 96-bit times. The library's own dates stop at milliseconds. */
const parsers = {
  timestampFromMilliseconds: timestamps(1_000_000n),
  timestampFromMicroseconds: timestamps(1000n),
  timestampFromNanoseconds: timestamps(1n),
  dateFromDays,
};

/** Takes the logical types that we spell ourselves out of the schema, and returns the path of each such column. */
function takeOverTypes(metadata: FileMetaData): [string[], Spell][] {
  const visit = (
    { element, path, children }: ReturnType<typeof parquetSchema>,
    inList: boolean,
  ): [string[], Spell][] => {
    inList ||= element.repetition_type === 'REPEATED';
    const spell = spellingOf(element);
    if (!spell) return children.flatMap((child) => visit(child, inList));
    if (inList && !/INTERVAL|BSON/.test(`${element.converted_type}`)) return [];
    element.converted_type = element.logical_type = undefined;
    return inList ? [] : [[path, spell]];
  };
  return parquetSchema(metadata).children.flatMap((child) => visit(child, false));
}

function spellIn(object: Fields, path: string[], spell: Spell): void {
  const holder = path.length === 1 ? object : path.slice(0, -1).reduce((outer, key) => outer?.[key] as Fields, object);
  const key = path[path.length - 1];
  if (holder?.[key] != null) holder[key] = spell(holder[key] as number);
}

export async function readParquet(source: Source, reading: Reading): Promise<void> {
  const records = new Records(source.name);
  const rows = batches(source.name, await wholeBlob(source), records, reading);
  await readTable({ file: source.name, columns: records.columns, typed: true, batches: rows }, reading);
}

async function* batches(name: string, blob: Blob, records: Records, reading: Reading): AsyncIterable<Batch> {
  // A damaged file can give NaN as an offset, on which Node's Blob aborts the process.
  const slice = (start: number, end = blob.size) => blob.slice(start || 0, end || 0).arrayBuffer();
  const file: AsyncBuffer = { byteLength: blob.size, slice };
  const damaged = (thrown: unknown): never => {
    throw new ReadError(`${name} is a Parquet file that is cut off, damaged or unsupported (${causeOf(thrown)}).`);
  };
  const metadata = await parquetMetadataAsync(file).catch(damaged);
  const spellings = await Promise.resolve(metadata).then(takeOverTypes).catch(damaged);
  const total = Number(metadata.num_rows);
  checkLimit(name, 'rows', total);
  let rowStart = 0;
  for (const group of metadata.row_groups ?? []) {
    const rowEnd = rowStart + Number(group.num_rows);
    checkLimit(name, 'rows', rowEnd);
    const objects = await parquetReadObjects({ file, metadata, rowStart, rowEnd, compressors, parsers, utf8: false })
      .then((objects) => {
        for (const [path, spell] of spellings) for (const object of objects) spellIn(object, path, spell);
        return objects;
      })
      .catch(damaged);
    for (let at = 0; at < objects.length; at += 1000) {
      objects.slice(at, at + 1000).forEach((object) => records.add(object));
      const rows = records.take();
      reading.onBytes((blob.size * rows.length) / total);
      yield { rows };
    }
    rowStart = rowEnd;
  }
}
