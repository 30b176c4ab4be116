import { chunksOf } from './chunks.ts';

/** Inflates a gzip stream in a browser, one piece at a time. */
export function gunzip(pieces: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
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
