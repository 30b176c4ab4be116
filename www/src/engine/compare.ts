// Two models side by side.
import type { Model } from '../model.ts';
import type { ModelComparison } from './calls/compare.ts';
import { netOf } from './check.ts';
import type { EventLog, LogFile } from './event-log.ts';
import { withModelWorker } from './pool.ts';

/** Each model is a mined one, or a file with PNML or a saved model. Without a `log`, the reference plays one out. */
export async function compare(
  reference: Model | LogFile,
  mined: Model | LogFile,
  { log, signal, ...unknown }: { log?: EventLog; signal?: AbortSignal } = {},
): Promise<ModelComparison> {
  const [misspelt] = Object.keys(unknown);
  if (misspelt) throw new TypeError(`There is no option "${misspelt}". The options are { log, signal }.`);
  const read = (model: Model | LogFile, role: string) =>
    netOf(model, signal).catch((error: Error) => {
      throw signal?.aborted ? error : new Error(`${role} cannot be read. ${error.message}`, { cause: error });
    });
  const input = {
    reference: await read(reference, 'The reference'),
    mined: await read(mined, 'The mined model'),
    variants: await log?.call('variants'),
  };
  return withModelWorker(({ call }) => call('compareNets', input), signal);
}
