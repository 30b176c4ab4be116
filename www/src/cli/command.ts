// What a subcommand is, and how its arguments are read.
import { existsSync, statSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { parseArgs } from 'node:util';
import { freshSeed } from '../engine/search.ts';
import { warn } from './terminal.ts';

export interface Option {
  /** What the help calls its value. An option without one is a switch. */
  value?: string;
  choices?: string[];
  /** Whether it may be repeated. Its value is then a list. */
  multiple?: boolean;
  help: string;
}

export type Values = Record<string, string | string[] | boolean | undefined>;

export interface Command {
  summary: string;
  /** As the help shows them. One with "..." may be repeated, and one in brackets left out. */
  operands: string[];
  options: Record<string, Option>;
  run(operands: string[], values: Values): Promise<void>;
}

/** The command was called wrongly. */
export class UsageError extends Error {}

export function parseCommandLine(command: Command, args: string[]): { operands: string[]; values: Values } {
  const types = Object.entries(command.options).map(([name, { value, choices, multiple = false }]) => [
    name,
    { type: value || choices ? 'string' : 'boolean', multiple },
  ]);
  const { positionals, values, tokens } = parseArgs({
    args,
    options: Object.fromEntries(types),
    strict: false,
    tokens: true,
  });
  for (const token of tokens.filter((token) => token.kind === 'option')) {
    if (!Object.hasOwn(command.options, token.name)) throw new UsageError(`There is no option ${token.rawName}.`);
    const { value, choices } = command.options[token.name];
    const given = token.inlineValue || !token.value?.startsWith('--') ? token.value : undefined;
    if (choices && !choices.includes(given ?? ''))
      throw new UsageError(`${token.rawName} takes one of: ${choices.join(', ')}.`);
    if (value && !given) throw new UsageError(`${token.rawName} needs a value: ${token.rawName} ${value}.`);
    if (!value && !choices && given !== undefined) throw new UsageError(`${token.rawName} takes no value.`);
  }
  const { operands } = command;
  const needed = operands.filter((operand) => !operand.startsWith('['));
  if (positionals.length < needed.length) throw new UsageError(`Expected ${operands.join(' ')}.`);
  if (positionals.length > operands.length && !operands.some((operand) => operand.includes('...'))) {
    throw new UsageError(`Unexpected argument "${positionals[operands.length]}".`);
  }
  return { operands: positionals, values };
}

/** An option's number, if it was given. `rule` says in words what `accepts` checks. */
export function numberOf(
  values: Values,
  name: string,
  rule: string,
  accepts: (n: number) => boolean,
): number | undefined {
  if (values[name] === undefined) return undefined;
  const number = Number(values[name]);
  if (!Number.isFinite(number) || !accepts(number))
    throw new UsageError(`--${name} takes ${rule}, not "${values[name]}".`);
  return number;
}

export const jsonOption = { json: { help: 'Print one JSON object' } };

export const seedOption = {
  seed: { value: 'N', help: 'The seed of all randomness, or "random" for a fresh one (default: 1)' },
};

/** A fresh seed is told at once, so that even a run that is cut off can be repeated. */
export async function seedOf(values: Values): Promise<number | undefined> {
  if (values.seed !== 'random')
    return numberOf(values, 'seed', 'a whole number from 0 to 4294967295, or "random"', (n) => n === n >>> 0);
  const seed = await freshSeed();
  warn(`The seed is ${seed}. Repeat this run with --seed ${seed}.`);
  return seed;
}

export const workersOption = {
  workers: { value: 'N', help: 'Threads to use (default: one for each core); the result is the same' },
};

export const workersOf = (values: Values): number | undefined =>
  numberOf(values, 'workers', 'a whole number from 1', (n) => Number.isInteger(n) && n >= 1);

/** Checks the output file before any time is spent on the work. */
export function outputExtension(out: string, extensions: string[], inputs: string[]): string {
  const extension = extname(out).toLowerCase();
  if (!extensions.includes(extension)) throw new UsageError(`--out must end in one of ${extensions.join(', ')}.`);
  if (!existsSync(dirname(out))) throw new Error(`There is no folder ${dirname(out)} to write ${out} in.`);
  const identity = (path: string) => {
    const found = statSync(path, { bigint: true, throwIfNoEntry: false });
    return found ? `${found.dev} ${found.ino}` : path;
  };
  if (inputs.map(identity).includes(identity(out))) throw new UsageError(`--out would overwrite the input ${out}.`);
  return extension.slice(1);
}

/** A name of the library as the command spells it. */
export const kebab = (name: string): string => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
