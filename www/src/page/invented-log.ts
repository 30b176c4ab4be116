// Invents a CSV log with times, people and amounts for a described process, the same one every time.
import { randomLcg } from 'd3-random';

interface Case {
  random(): number;
  /** How many times as long as usual this case waits for an activity. */
  delay(activity: string): number;
  record(activity: string, team: string, start: number, end: number): void;
}

/** Starts at a time in minutes, and returns when it ends. */
export type Process = (time: number, run: Case) => number;

export interface Example {
  name: string;
  about: string;
  cases: number;
  /** A case attribute, and for each of its values how much longer such cases wait. */
  attribute: [name: string, slowness: Record<string, number>];
  /** The least and the most that a case is worth. */
  amounts: [number, number];
  /** What there is to find: which cases wait how many times as long for an activity. `progress` runs from 0 to 1. */
  story: Record<string, (about: { kind: string; amount: number; progress: number }) => number>;
  process: Process;
}

/** An activity, with its typical wait and duration in minutes. One in two hundred goes unrecorded. */
export const task =
  (activity: string, team: string, wait: number, work: number): Process =>
  (time, { random, delay, record }) => {
    const start = time + 1 + wait * delay(activity) * (3 * random() * random() + random() / 2);
    const end = start + work * (0.5 + random());
    if (random() > 0.005) record(activity, team, start, end);
    return end;
  };

export const sequence =
  (...steps: Process[]): Process =>
  (time, run) =>
    steps.reduce((now, step) => step(now, run), time);

export const parallel =
  (...branches: Process[]): Process =>
  (time, run) =>
    Math.max(...branches.map((branch) => branch(time, run)));

export const either =
  (chance: number, first: Process, otherwise = sequence()): Process =>
  (time, run) =>
    (run.random() < chance ? first : otherwise)(time, run);

/** Runs `body`, and then with some chance `redo` and the whole again. */
export const loop = (body: Process, chance: number, redo: Process): Process =>
  sequence(
    body,
    either(chance, (time, run) => sequence(redo, loop(body, chance, redo))(time, run)),
  );

const NAMES =
  'Ada Ben Chen Dara Eli Farah Gus Hana Ivo Jin Kofi Lena Mo Nia Omar Pia Raj Sofia Tom Uma Vik Wen Yara Zoe';
const TEAM_SIZE = 3;

export function inventedLog({ name, cases, attribute, amounts: [least, most], story, process }: Example): File {
  const [random, casting] = [randomLcg(0.42), randomLcg(0.17)];
  const [kinds, names, teams] = [Object.entries(attribute[1]), NAMES.split(' '), [] as string[]];
  function someoneOf(team: string): string {
    if (team === 'Customer') return team;
    if (!teams.includes(team)) teams.push(team);
    // The first of a team does more than the others.
    return names[TEAM_SIZE * teams.indexOf(team) + Math.floor(TEAM_SIZE * casting() ** 1.5)];
  }
  const rows = [`Case,Activity,Start time,End time,Resource,Team,${attribute[0]},Amount`];
  for (let id = 1; id <= cases; id++) {
    const [kind, slowness] = kinds[Math.floor(random() * kinds.length)];
    const amount = Number((least * (most / least) ** casting()).toPrecision(3));
    const arrival = Date.UTC(2025, 0, 6) + ((id + random()) / cases) * 175 * 86_400_000;
    const clock = (minutes: number) => new Date(arrival + minutes * slowness * 60_000).toISOString();
    const record: Case['record'] = (activity, team, start, end) =>
      rows.push([id, activity, clock(start), clock(end), someoneOf(team), team, kind, amount].join());
    process(0, { random, record, delay: (activity) => story[activity]?.({ kind, amount, progress: id / cases }) ?? 1 });
  }
  return new File([rows.join('\n')], `${name}.csv`);
}
