import { Readable, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';

/** Inflates on another thread while this one parses. Node's DecompressionStream is four times slower. */
export const gunzip = (pieces: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> =>
  pipeline(Readable.from(pieces, { highWaterMark: 1 }), createGunzip({ chunkSize: 1 << 16 }), () => {});
