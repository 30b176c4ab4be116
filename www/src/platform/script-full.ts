// `#full` for the classic script, which has no `import()`.
import * as shared from '#shared';
import { loadEngineScript } from './engine-script.ts';

let full: unknown;

export const loadFull = async () => (full ??= (await loadEngineScript()).full(shared));
