// For hosts that forbid blob: workers, the worker and the core are files beside the script, on the page's origin.
import { browserPlatform, download } from './browser.ts';

const ownUrl = (document.currentScript as HTMLScriptElement | null)?.src;

export const platform = browserPlatform(async () => ({
  workerUrl: new URL('traceflock-worker.js', ownUrl).href,
  core: await (await download(new URL('traceflock.wasm', ownUrl).href)).arrayBuffer(),
}));
