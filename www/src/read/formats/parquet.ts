// Parquet, one row group at a time.
import { gunzipSync } from 'fflate';
import { decompress as unzstd } from 'fzstd';
import { parquetMetadataAsync, parquetReadObjects, type AsyncBuffer, type Compressors } from 'hyparquet';
import { ReadError, causeOf } from '../error.ts';
import { checkLimit } from '../limits.ts';
import type { Reading } from '../rows.ts';
import { type Source, wholeBlob } from '../source.ts';
import { Records } from '../table/records.ts';
import { readTable, type Batch } from '../table/table.ts';

/** The library has Snappy built in. */
const compressors: Compressors = { GZIP: (bytes) => gunzipSync(bytes), ZSTD: (bytes) => unzstd(bytes) };

/** The library's own dates stop at milliseconds. */
function isoFromNanos(nanos: bigint): string {
  const fraction = ((nanos % 1_000_000_000n) + 1_000_000_000n) % 1_000_000_000n;
  const seconds = new Date(Number((nanos - fraction) / 1_000_000n)).toISOString().slice(0, -5);
  return `${seconds}${`.${String(fraction).padStart(9, '0')}`.replace(/\.?0+$/, '')}Z`;
}

const timestamps = (nanosPerUnit: bigint) => (time: bigint | null | undefined) =>
  time === null || time === undefined ? null : isoFromNanos(time * nanosPerUnit);

const parsers = {
  timestampFromMilliseconds: timestamps(1_000_000n),
  timestampFromMicroseconds: timestamps(1000n),
  timestampFromNanoseconds: timestamps(1n),
  dateFromDays: (days: number) => new Date(days * 86_400_000).toISOString().split('T')[0],
};

export async function readParquet(source: Source, reading: Reading): Promise<void> {
  const records = new Records(source.name);
  const rows = batches(source.name, await wholeBlob(source), records, reading);
  await readTable({ file: source.name, columns: records.columns, batches: rows }, reading);
}

async function* batches(name: string, blob: Blob, records: Records, reading: Reading): AsyncIterable<Batch> {
  // A damaged file can give NaN as an offset, on which Node's Blob aborts the process.
  const slice = (start: number, end = blob.size) => blob.slice(start || 0, end || 0).arrayBuffer();
  const file: AsyncBuffer = { byteLength: blob.size, slice };
  const damaged = (thrown: unknown): never => {
    throw new ReadError(`${name} is a Parquet file that is cut off, damaged or unsupported (${causeOf(thrown)}).`);
  };
  const metadata = await parquetMetadataAsync(file).catch(damaged);
  const total = Number(metadata.num_rows);
  checkLimit(name, 'rows', total);
  let rowStart = 0;
  for (const group of metadata.row_groups ?? []) {
    const rowEnd = rowStart + Number(group.num_rows);
    checkLimit(name, 'rows', rowEnd);
    const objects = await parquetReadObjects({ file, metadata, rowStart, rowEnd, compressors, parsers }).catch(damaged);
    for (let at = 0; at < objects.length; at += 1000) {
      objects.slice(at, at + 1000).forEach((object) => records.add(object));
      const rows = records.take();
      reading.onBytes((blob.size * rows.length) / total);
      yield { rows };
    }
    rowStart = rowEnd;
  }
}
