// The classic script loads the payload from beside itself when it is first needed. A script tag, unlike a fetch,
// works from file:// and from another origin without CORS.
import { browserPlatform, type Payload, unpack } from './browser.ts';

const ownUrl = (document.currentScript as HTMLScriptElement | null)?.src;

function loadPayload(): Promise<Payload> {
  const script = document.createElement('script') as HTMLScriptElement & { payload: Payload };
  script.src = new URL('traceflock-engine.js', ownUrl).href;
  return new Promise<Payload>((resolve, reject) => {
    script.onload = () => resolve(script.payload);
    script.onerror = () => reject(new Error(`${script.src} could not be loaded.`));
    document.head.append(script);
  }).finally(() => script.remove());
}

export const platform = browserPlatform(async () => unpack(await loadPayload()));
