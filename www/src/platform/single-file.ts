// dist/traceflock.html carries the payload in a data block.
import { browserPlatform, unpack } from './browser.ts';

export const platform = browserPlatform(() => unpack(JSON.parse(document.getElementById('payload')!.textContent)));
