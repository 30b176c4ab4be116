// Two models side by side.
import type { ModelComparison } from '#core';
import type { Model } from '../model.ts';
import { parseModel } from '../parse-model.ts';
import type { EventLog, LogFile } from './event-log.ts';
import { modelOf } from './models.ts';
import { withModelWorker } from './pool.ts';

/** Each model is a mined one, or a file with PNML or a saved model. Without a `log`, the reference plays one out. */
export async function compare(
  reference: Model | LogFile,
  mined: Model | LogFile,
  { log, signal, ...unknown }: { log?: EventLog; signal?: AbortSignal } = {},
): Promise<ModelComparison> {
  const [misspelt] = Object.keys(unknown);
  if (misspelt) throw new TypeError(`There is no option "${misspelt}". The options are { log, signal }.`);
  async function read(given: Model | LogFile, role: string): Promise<Model> {
    try {
      const model = await modelOf(given, signal);
      if (typeof given !== 'string' && !(given instanceof Blob)) parseModel(model);
      return model;
    } catch (error) {
      throw signal?.aborted
        ? error
        : new Error(`${role} cannot be read. ${(error as Error).message}`, { cause: error });
    }
  }
  const models = [await read(reference, 'The reference'), await read(mined, 'The mined model')] as const;
  const variants = await log?.call('packedVariants');
  return withModelWorker((worker) => worker.call('compareModels', ...models, variants), signal);
}
