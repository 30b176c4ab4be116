import { openAsBlob } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { parentPort } from 'node:worker_threads';
import type { Source } from '../engine/protocol.ts';
import { serve } from '../engine/serve.ts';

async function open(source: Source): Promise<File> {
  if ('blob' in source) return new File([source.blob], source.name);
  // A pipe has no size and can be read only once.
  const content = (await stat(source.path)).isFile() ? await openAsBlob(source.path) : await readFile(source.path);
  return new File([content], basename(source.path));
}

parentPort?.on(
  'message',
  serve((reply) => parentPort?.postMessage(reply), open),
);
