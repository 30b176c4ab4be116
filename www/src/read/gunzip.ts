import crc from 'crc-32';
import { chunksOf } from './chunks.ts';

/** The checksum of gzip and zip, carried on from that of the pieces before. */
export const crc32 = (piece: Uint8Array, before: number): number => crc.buf(piece, before);

type Pieces = AsyncIterable<Uint8Array>;

/**
 * Inflates a gzip stream in a browser, one piece at a time. The browser's own inflater is the fast one, but by its
 * standard it fails at a second member. Then the library goes over the file `again`, and on from there.
 */
export async function* gunzip(pieces: Pieces, again: () => Pieces): Pieces {
  let given = 0;
  try {
    for await (const piece of inflateOneMember(pieces)) {
      given += piece.length;
      yield piece;
    }
  } catch (thrown) {
    if (!(thrown instanceof TypeError)) throw thrown;
    for await (const piece of inflateMembers(again())) {
      if (piece.length > given) yield piece.subarray(Math.max(given, 0));
      given -= piece.length;
    }
  }
}

function inflateOneMember(pieces: Pieces): Pieces {
  const input = pieces[Symbol.asyncIterator]();
  const compressed = new ReadableStream({
    async pull(controller) {
      const next = await input.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: async () => void (await input.return?.()),
  });
  return chunksOf(compressed.pipeThrough(new DecompressionStream('gzip')));
}

async function* inflateMembers(pieces: Pieces): Pieces {
  const { Inflate } = await import('pako');
  const inflated: Uint8Array[] = [];
  let inflater;
  for await (const piece of pieces) {
    // It ends with a member that ends with a piece. Zeros after the last one are padding.
    if (inflater?.ended && piece[0] === 0) break;
    if (!inflater || inflater.ended) inflater = Object.assign(new Inflate(), { onData: inflated.push.bind(inflated) });
    if (!inflater.push(piece)) throw new Error(inflater.msg);
    yield* inflated.splice(0);
  }
  if (!inflater?.ended) throw new Error('It is cut off.');
}
