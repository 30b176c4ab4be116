/** A stream's chunks. The next is fetched while one is being used, and leaving early cancels the stream. */
export async function* chunksOf(stream: ReadableStream<Uint8Array>): AsyncIterable<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(), ahead; !next.done; next = await ahead) {
      // A failure is thrown when its turn comes.
      (ahead = reader.read()).catch(() => {});
      yield next.value;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}
