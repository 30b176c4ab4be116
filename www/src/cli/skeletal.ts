// The options of `mine` that only the skeletal miner takes.
import type { MineOptions } from '../index.ts';
import { numberOf, type Option, UsageError, type Values } from './command.ts';

export const skeletalOptions: Record<string, Option> = {
  code: { choices: ['bayes', 'mdl'], help: 'Skeletal: the code for the choices at a state (default: bayes)' },
  'one-state': { value: 'ACTIVITY', multiple: true, help: 'Skeletal: give it a single state (repeatable)' },
  'keep-apart': {
    value: '"A>B"',
    multiple: true,
    help: 'Skeletal: give B states of its own where it directly follows A (repeatable)',
  },
  parts: { value: 'N', help: 'Skeletal: mine N parts of the log, glue them and mine again (default: 1)' },
};

/** Names may hold ">" themselves, so the log's `activities` decide where a rule divides. */
function keptApart(rule: string, activities: string[]): { activity: string; after: string } {
  const find = (name: string) => [name, name.trim()].find((each) => activities.includes(each));
  const readings = [...rule.matchAll(/>/g)].flatMap(({ index }) => {
    const [after, activity] = [find(rule.slice(0, index)), find(rule.slice(index + 1))];
    return after !== undefined && activity !== undefined ? { activity, after } : [];
  });
  if (readings.length === 1) return readings[0];
  const problem = readings.length === 0 ? 'does not name two activities of the log' : 'can be read in several ways';
  throw new UsageError(`--keep-apart takes "A>B", but "${rule}" ${problem}.`);
}

/** Without the log's `activities`, each rule stays undivided, which is enough to check whether it applies. */
export function skeletalOptionsOf(values: Values, activities?: string[]): MineOptions {
  const divide = (rule: string) => (activities ? keptApart(rule, activities) : { activity: rule, after: rule });
  return {
    code: values.code as MineOptions['code'],
    oneState: values['one-state'] as string[] | undefined,
    keepApart: (values['keep-apart'] as string[] | undefined)?.map(divide),
    parts: numberOf(values, 'parts', 'a whole number from 1 to 64', (n) => n === n >>> 0 && n >= 1 && n <= 64),
  };
}
