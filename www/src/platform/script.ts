import { browserPlatform, unpack } from './browser.ts';
import { loadEngineScript } from './engine-script.ts';

export const platform = browserPlatform(async () => unpack((await loadEngineScript()).payload));
