// The ES module imports the payload when it is first needed. Bundlers split it off, and have no file to lose.
import { browserPlatform, unpack } from './browser.ts';

export const platform = browserPlatform(async () => unpack((await import('#payload')).default));
