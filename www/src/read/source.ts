// From a file to the streams of bytes inside it: gzip and zip are unwrapped as they are read.
import { crc32, gunzip } from '#gunzip';
import { unzipRaw, type ZipEntry } from 'unzipit';
import { chunksOf } from './chunks.ts';
import { ReadError, causeOf } from './error.ts';
import { checkLimit } from './limits.ts';

/** Bytes that can be read more than once. */
export interface Source {
  name: string;
  /** The first bytes, from which the format is told. */
  head: Uint8Array;
  /** `onBytes` hears how many bytes of the user's file each piece accounts for. */
  bytes(onBytes?: (count: number) => void): AsyncIterable<Uint8Array>;
  /** Present when the bytes are a file as it stands. */
  blob?: Blob;
  /** Whether it is one of several files in an archive. */
  bundled?: boolean;
}

/** Small enough to stay in the processor's cache, and that no piece of a gzip inflates to more than 70 MB. */
const PIECE = 1 << 16;

export const hasBytes = (head: Uint8Array, signature: string, at = 0): boolean =>
  [...signature].every((character, index) => head[at + index] === character.charCodeAt(0));

/** The logs in a file: itself, or what it holds. A workbook stays whole, though it is a zip. */
export async function sourcesOf(file: File): Promise<Source[]> {
  return unpack({ ...(await sourceOf(file.name, (onBytes) => pieces(file.stream(), onBytes))), blob: file }, 0);
}

/** What systems and authors put in an archive beside the data. */
const CLUTTER = /(^|\/)(__MACOSX\/|\.[^/.]|(read_?me|licen[cs]e)(\.(txt|md|rst))?$|thumbs\.db$)|\/$/i;
const MOST_NESTED_ZIPS = 3;

async function unpack(source: Source, depth: number): Promise<Source[]> {
  const { name, head } = source;
  if (!hasBytes(head, 'PK\x03\x04') && !hasBytes(head, 'PK\x05\x06')) return [await unwrapGzip(source)];
  if (depth === MOST_NESTED_ZIPS) throw new ReadError(`${name} is a zip inside several others. Unpack it first.`);
  const entries = await zipEntries(name, await wholeBlob(source));
  if (entries.some((entry) => /^(\[Content_Types\]\.xml|mimetype)$/.test(entry.name))) return [source];
  const logs = entries.filter((entry) => !CLUTTER.test(entry.name) && entry.size > 0);
  if (logs.length === 0 && !source.bundled) throw new ReadError(`${name} is a zip archive with no log in it.`);
  const size = logs.reduce((sum, entry) => sum + entry.size, 0);
  checkLimit(name, 'bytes after decompression', size);
  const sources = [];
  for (const entry of logs) {
    const bundled = source.bundled || logs.length > 1;
    sources.push(...(await unpack({ ...(await entrySource(name, entry)), bundled }, depth + 1)));
  }
  return sources;
}

export const entrySource = (archive: string, entry: ZipEntry): Promise<Source> =>
  sourceOf(`${archive}/${entry.name}`, (onBytes) => unzipped(archive, entry, onBytes));

export async function zipEntries(name: string, blob: Blob): Promise<ZipEntry[]> {
  const { entries } = await unzipRaw(blob).catch((thrown) => {
    throw new ReadError(`${name} is a zip file that is cut off or damaged (${causeOf(thrown)}).`);
  });
  if (entries.some((entry) => entry.encrypted)) throw new ReadError(`${name} has a password. Unpack it first.`);
  return entries;
}

/** For the formats that are read out of order. */
export async function wholeBlob(source: Source): Promise<Blob> {
  if (source.blob) return source.blob;
  const parts = [];
  let size = 0;
  for await (const piece of source.bytes()) {
    checkLimit(source.name, 'bytes in a workbook or compressed Parquet file', (size += piece.length));
    parts.push(piece.slice());
  }
  return new Blob(parts);
}

async function sourceOf(name: string, bytes: Source['bytes']): Promise<Source> {
  const head = new Uint8Array(PIECE);
  let size = 0;
  for await (const piece of bytes()) {
    const part = piece.subarray(0, PIECE - size);
    head.set(part, size);
    if ((size += part.length) === PIECE) break;
  }
  return { name, head: head.subarray(0, size), bytes };
}

async function* pieces(stream: ReadableStream<Uint8Array>, onBytes?: (count: number) => void) {
  for await (const chunk of chunksOf(stream)) {
    for (let at = 0; at < chunk.length; at += PIECE) {
      const piece = chunk.subarray(at, at + PIECE);
      onBytes?.(piece.length);
      yield piece;
    }
  }
}

/** A caller cancels by throwing this from its progress callback. */
const isCancellation = (thrown: unknown): boolean => thrown instanceof DOMException && thrown.name === 'AbortError';

async function* unzipped(archive: string, entry: ZipEntry, onBytes?: (count: number) => void) {
  try {
    let checksum = 0;
    const counter = (count: number) => onBytes?.((count * entry.compressedSize) / entry.size);
    for await (const piece of pieces(await entry.stream(), counter)) {
      checksum = crc32(piece, checksum);
      yield piece;
    }
    // The library reads the checksum, but neither checks nor offers it.
    if (checksum >>> 0 !== entry['_rawEntry'].crc32) throw new Error('it is damaged: its checksum is wrong');
  } catch (thrown) {
    if (isCancellation(thrown)) throw thrown;
    throw new ReadError(`${entry.name} in ${archive} cannot be unpacked (${causeOf(thrown) || 'it is damaged'}).`);
  }
}

async function unwrapGzip(source: Source): Promise<Source> {
  if (!hasBytes(source.head, '\x1f\x8b')) return source;
  const inflated = await sourceOf(source.name, async function* (onBytes) {
    let size = 0;
    try {
      for await (const piece of gunzip(source.bytes(onBytes), source.bytes)) {
        checkLimit(source.name, 'bytes after decompression', (size += piece.length));
        yield piece;
      }
    } catch (thrown) {
      if (thrown instanceof ReadError || isCancellation(thrown)) throw thrown;
      throw new ReadError(`${source.name} is a gzip file that is cut off or damaged. Download or copy it again.`);
    }
  });
  return { ...inflated, bundled: source.bundled };
}
