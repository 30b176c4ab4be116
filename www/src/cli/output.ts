// The options with which a subcommand writes a model or a map.
import { basename } from 'node:path';
import { MODEL_FORMATS, type ModelFormat, type Rendering } from '../engine/export.ts';
import { type Option, outputExtension, type Values } from './command.ts';

const EXTENSIONS = { model: Object.keys(MODEL_FORMATS).map((format) => `.${format}`), map: ['.svg', '.json'] };

type What = keyof typeof EXTENSIONS;

export const outputOptions = (what: What): Record<string, Option> => ({
  out: { value: 'FILE', help: `Write the ${what} as ${EXTENSIONS[what].join(', ')}` },
  direction: { choices: ['down', 'right'], help: "How a picture runs; right gives it a slide's shape (default: down)" },
});

/** Checks the file before any time is spent on the work. */
export function modelOutput(
  what: What,
  values: Values,
  logs: string[],
): { path: string; format: ModelFormat; rendering: Rendering } | undefined {
  const path = values.out as string | undefined;
  if (path === undefined) return undefined;
  const rendering = {
    direction: values.direction as Rendering['direction'],
    title: logs.map((log) => basename(log)).join(', '),
  };
  return { path, format: outputExtension(path, EXTENSIONS[what], logs) as ModelFormat, rendering };
}
