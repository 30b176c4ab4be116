// Import this to call the wasm core (`#core`) on the test's own thread.
import { readFileSync } from 'node:fs';
import { initSync } from '#core';

initSync({ module: readFileSync(new URL('../../build/wasm/core_bg.wasm', import.meta.url)) });
