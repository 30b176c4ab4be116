// The classic script loads its other half from beside itself when that is first needed. A script tag, unlike a fetch,
// works from file:// and from another origin without CORS.
import type { Payload } from './browser.ts';

/** What scripts/classic.ts puts in traceflock-engine.js. */
interface EngineScript {
  payload: Payload;
  /** Takes the modules that it shares with the viewer, and gives the exports of page/full.ts. */
  full(shared: object): unknown;
}

const ownUrl = (document.currentScript as HTMLScriptElement | null)?.src;
let loading: Promise<EngineScript> | undefined;

export function loadEngineScript(): Promise<EngineScript> {
  if (loading) return loading;
  const script = document.createElement('script') as HTMLScriptElement & EngineScript;
  script.src = new URL('traceflock-engine.js', ownUrl).href;
  loading = new Promise<EngineScript>((resolve, reject) => {
    script.onload = () => resolve(script);
    script.onerror = () => reject(new Error(`${script.src} could not be loaded.`));
    document.head.append(script);
  }).finally(() => script.remove());
  loading.catch(() => (loading = undefined));
  return loading;
}
