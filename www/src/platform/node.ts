import { readFile, stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Platform } from '../engine/protocol.ts';

export const platform: Platform = {
  cores: availableParallelism,

  async load() {
    return {
      core: await WebAssembly.compile(await readFile(new URL('../separate/traceflock.wasm', import.meta.url))),
      spawn(onReply, onDeath) {
        // The parent's own flags, such as --input-type, can be wrong for a worker.
        const worker = new Worker(new URL('./worker.js', import.meta.url), { execArgv: [] });
        worker.on('message', onReply);
        worker.on('error', (error) => onDeath(error.message));
        worker.on('exit', (code) => onDeath(`it exited with code ${code}`));
        return {
          post: (request) => worker.postMessage(request),
          terminate: () => void worker.terminate(),
          keepAlive: (busy) => (busy ? worker.ref() : worker.unref()),
        };
      },
    };
  },

  async locate(path) {
    const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' ? new Error(`There is no file ${path}.`) : error;
    });
    if (found.isDirectory()) throw new Error(`${path} is a folder, not a file.`);
    return { path };
  },
};
