// Factors a task's condition into nested choices and parallel blocks, which are easier to read than its subsets.
//
// A binding takes exactly one task from each subset. Groups of subsets that share no task are served in parallel.
// Groups of tasks are alternatives if each subset is one part from each group, in every combination: so
// {a, c}, {b, c} is "a and b, or else c". What is neither stays a tangle of overlapping subsets.
import type { Condition } from '#core';

export type Binding =
  { kind: 'task'; task: number } | { kind: 'and' | 'xor'; parts: Binding[] } | { kind: 'tangle'; subsets: Condition };

export function factor(subsets: Condition): Binding {
  const tasks = [...new Set(subsets.flat())];
  if (tasks.length === 1) return { kind: 'task', task: tasks[0] };
  if (subsets.length === 1) return { kind: 'xor', parts: tasks.map((task) => ({ kind: 'task', task })) };
  const exclude = (a: number, b: number) => subsets.some((subset) => subset.includes(a) && subset.includes(b));
  const within = (group: number[]) => {
    const parts = subsets.map((subset) => subset.filter((task) => group.includes(task)));
    return [...new Map(parts.map((part) => [part.join(), part])).values()];
  };

  const branches = groups(tasks, exclude);
  if (branches.length > 1) {
    return { kind: 'and', parts: branches.map((group) => factor(within(group).filter((part) => part.length > 0))) };
  }
  const choices = groups(tasks, (a, b) => !exclude(a, b)).map(within);
  const combinations = choices.reduce((product, choice) => product * choice.length, 1);
  const isChoice =
    choices.length > 1 && combinations === subsets.length && choices.flat().every((part) => part.length > 0);
  return isChoice ? { kind: 'xor', parts: choices.map(factor) } : { kind: 'tangle', subsets };
}

export function tasksOf(binding: Binding): number[] {
  if (binding.kind === 'task') return [binding.task];
  return binding.kind === 'tangle' ? [...new Set(binding.subsets.flat())] : binding.parts.flatMap(tasksOf);
}

/** "a and (b or c)". */
export function inWords(binding: Binding, nameOf: (task: number) => string): string {
  if (binding.kind === 'task') return nameOf(binding.task);
  const parts = binding.kind === 'tangle' ? binding.subsets.map((subset) => factor([subset])) : binding.parts;
  const words = parts.map((part) => (part.kind === 'task' ? nameOf(part.task) : `(${inWords(part, nameOf)})`));
  return words.join(binding.kind === 'xor' ? ' or ' : ' and ');
}

/** The connected components of `tasks`. */
function groups(tasks: number[], linked: (a: number, b: number) => boolean): number[][] {
  const left = new Set(tasks);
  const found: number[][] = [];
  for (const first of left) {
    left.delete(first);
    const group = [first];
    for (const task of group)
      for (const other of left) if (linked(task, other) && left.delete(other)) group.push(other);
    found.push(group);
  }
  return found;
}
