// The options with which every subcommand reads its log.
import { type EventLog, read, type ReadOptions } from '../index.ts';
import type { Option, Values } from './command.ts';
import { clearProgress, showProgress } from './terminal.ts';

/** Each is the read option of the same name, in kebab case. */
export const readingOptions: Record<string, Option> = {
  case: { value: 'COLUMN', help: 'The column with the case id' },
  activity: { value: 'COLUMN', help: 'The column or attribute with the activity' },
  time: { value: 'COLUMN', help: 'The column or attribute with the time' },
  lifecycle: { choices: ['pair', 'all'], help: 'Pair start and complete events (default), or keep all as they are' },
};

export async function readFiles(paths: string[], values: Values): Promise<EventLog> {
  const given = Object.keys(readingOptions).filter((name) => name in values);
  const options: ReadOptions = Object.fromEntries(
    given.map((name) => [name.replace(/-./g, (dash) => dash[1].toUpperCase()), values[name]]),
  );
  const log = await read(paths, {
    ...options,
    onProgress: ({ bytes, total }) => showProgress('Reading', bytes / total),
  });
  clearProgress();
  return log;
}
