// Random processes as trees of blocks, with their traces and their Petri nets. A leaf is an activity's number.
import { pnmlOf } from '../../support/nets.ts';
import { activityName } from '../generated-log.ts';

/** A tree over the activities `from` up to `to`, whose operators are drawn from `operators`. */
export function randomTree(random, operators, from, to) {
  if (to - from === 1) return from;
  const operator = operators[random(operators.length)];
  const cut = operator === 'loop' ? to - 1 : from + 1 + random(to - from - 1);
  return { operator, parts: [randomTree(random, operators, from, cut), randomTree(random, operators, cut, to)] };
}

/** One run. A loop's first part is its body, and its second the way back. */
export function playOut(random, tree) {
  if (typeof tree === 'number') return [tree];
  const { operator, parts, again = () => random(3) === 0 } = tree;
  const run = (part) => playOut(random, part);
  if (operator === 'sequence') return parts.flatMap(run);
  if (operator === 'choice') return run(parts[random(parts.length)]);
  const trace = [];
  if (operator === 'loop') {
    trace.push(...run(parts[0]));
    while (again(trace)) trace.push(...run(parts[1]), ...run(parts[0]));
    return trace;
  }
  for (let open = parts.map(run); open.length > 0; open = open.filter((rest) => rest.length > 0))
    trace.push(open[random(open.length)].shift());
  return trace;
}

/** One event in a hundred is lost, and one trades places with the one before. */
export function withNoise(random, trace) {
  const noisy = [];
  for (const activity of trace) {
    const fate = random(100);
    if (fate === 0) noisy.splice(-1, 0, activity);
    else if (fate > 1) noisy.push(activity);
  }
  return noisy;
}

export function pnmlOfTree(root) {
  let places = 0;
  const place = () => `p${places++}`;
  function steps(tree, from, to) {
    if (typeof tree === 'number') return [[activityName(tree), [from], [to]]];
    const { operator, parts } = tree;
    if (operator === 'choice') return parts.flatMap((part) => steps(part, from, to));
    if (operator === 'sequence') {
      const stops = [from, ...parts.slice(1).map(place), to];
      return parts.flatMap((part, index) => steps(part, stops[index], stops[index + 1]));
    }
    const branches = operator === 'loop' ? [parts[0]] : parts;
    const [begins, ends] = [branches.map(place), branches.map(place)];
    return [
      [null, [from], begins],
      ...branches.flatMap((part, index) => steps(part, begins[index], ends[index])),
      ...(operator === 'loop' ? steps(parts[1], ends[0], begins[0]) : []),
      [null, ends, [to]],
    ];
  }
  return pnmlOf(...steps(root, 'i', 'o'));
}
