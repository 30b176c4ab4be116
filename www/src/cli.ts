#!/usr/bin/env node
// The `traceflock` command.
import { version } from '../../package.json';
import { check } from './cli/check.ts';
import { type Command, parseCommandLine, UsageError } from './cli/command.ts';
import { compare } from './cli/compare.ts';
import { inspect } from './cli/inspect.ts';
import { map } from './cli/map.ts';
import { mine } from './cli/mine.ts';
import { breakdown, contrast, why } from './cli/questions.ts';
import { simulate } from './cli/simulate.ts';
import { print, printTable, warn } from './cli/terminal.ts';

const commands = new Map<string, Command>([
  ['inspect', inspect],
  ['map', map],
  ['breakdown', breakdown],
  ['contrast', contrast],
  ['why', why],
  ['mine', mine],
  ['check', check],
  ['simulate', simulate],
  ['compare', compare],
]);

function printHelp(name: string): void {
  const command = commands.get(name);
  if (!command) {
    print('Usage: traceflock COMMAND [options]\n');
    printTable([...commands].map(([name, { operands, summary }]) => [`  ${name} ${operands.join(' ')}`, summary]));
    return print('\n`traceflock COMMAND --help` lists its options.');
  }
  print(`Usage: traceflock ${name} ${command.operands.join(' ')} [options]\n\n${command.summary}.\n`);
  const options = Object.entries(command.options);
  printTable(
    options.map(([name, { value, choices, help }]) => [`  --${name} ${value ?? choices?.join('|') ?? ''}`, help]),
  );
}

async function main(args: string[]): Promise<void> {
  const [name, ...rest] = args;
  if (name === '--version' || name === '-v') return print(version);
  if (name === 'help') return printHelp(rest[0]);
  if (args.includes('--help') || args.includes('-h')) return printHelp(name);
  const command = commands.get(name);
  if (!command) throw new UsageError(`Expected one of the commands ${[...commands.keys()].join(', ')}.`);
  const { operands, values } = parseCommandLine(command, rest);
  await command.run(operands, values);
}

// A reader such as `head` may stop listening.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

const args = process.argv.slice(2);
main(args).catch((error: Error) => {
  warn(`traceflock: ${error.message}`);
  if (error instanceof UsageError) warn(`See \`traceflock ${commands.has(args[0]) ? `${args[0]} ` : ''}--help\`.`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
});
