import { Readable, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { gunzip as inBrowsers } from './gunzip.ts';

export { crc32 } from 'node:zlib';

/** Inflates on another thread while this one parses. Node's DecompressionStream is four times slower. */
export const gunzip: typeof inBrowsers = (pieces) =>
  pipeline(Readable.from(pieces, { highWaterMark: 1 }), createGunzip({ chunkSize: 1 << 16 }), () => {});
