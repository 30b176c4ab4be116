// What the browser builds share. They differ only in where the worker's script and the core come from.
import type { Platform } from '../engine/protocol.ts';
import { inflate } from './inflate.ts';

/** The worker's script and the core, each gzipped and in base64. */
export interface Payload {
  worker: string;
  core: string;
}

interface Parts {
  workerUrl: string;
  core: ArrayBuffer;
}

export async function download(url: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch((error: Error) => {
    throw signal?.aborted ? error : new Error(`${url} could not be loaded: ${error.message}`);
  });
  if (!response.ok) throw new Error(`${url} could not be loaded: the server answered ${response.status}.`);
  return response;
}

/** A classic worker from a Blob is the one kind that starts from file:// and inherits the page's security policy. */
export async function unpack(payload: Payload): Promise<Parts> {
  const [worker, core] = await Promise.all([payload.worker, payload.core].map((part) => inflate(part).arrayBuffer()));
  return { workerUrl: URL.createObjectURL(new Blob([worker], { type: 'text/javascript' })), core };
}

export function browserPlatform(loadParts: () => Promise<Parts>): Platform {
  return {
    cores: () => navigator.hardwareConcurrency,

    async load() {
      const { workerUrl, core } = await loadParts();
      return {
        core: await WebAssembly.compile(core),
        spawn(onReply, onDeath) {
          const worker = new Worker(workerUrl, { name: 'traceflock' });
          worker.onmessage = (event) => onReply(event.data);
          worker.onmessageerror = () => onDeath('its answer could not be read');
          worker.onerror = (event) => {
            event.preventDefault();
            onDeath(event.message || "its script could not be loaded, or this page's security policy forbids it");
          };
          return { post: (request) => worker.postMessage(request), terminate: () => worker.terminate() };
        },
      };
    },

    async locate(url, signal) {
      const name = new URL(url, location.href).pathname.split('/').pop() || 'log';
      return { name, blob: await (await download(url, signal)).blob() };
    },
  };
}
