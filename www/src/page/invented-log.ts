// Invents a CSV log with times and teams for a described process, the same one every time.
import { randomLcg } from 'd3-random';

interface Case {
  random(): number;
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
  process: Process;
}

/** An activity, with its typical wait and duration in minutes. One in two hundred goes unrecorded. */
export const task =
  (activity: string, team: string, wait: number, work: number): Process =>
  (time, { random, record }) => {
    const start = time + 1 + wait * 3 * random() * random() + (wait * random()) / 2;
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

export function inventedLog({ name, cases, attribute, process }: Example): File {
  const random = randomLcg(0.42);
  const kinds = Object.entries(attribute[1]);
  const rows = [`Case,Activity,Start time,End time,Team,${attribute[0]}`];
  for (let id = 1; id <= cases; id++) {
    const [kind, slowness] = kinds[Math.floor(random() * kinds.length)];
    const arrival = Date.UTC(2025, 0, 6) + ((id + random()) / cases) * 180 * 86_400_000;
    const clock = (minutes: number) => new Date(arrival + minutes * slowness * 60_000).toISOString();
    const record: Case['record'] = (activity, team, start, end) =>
      rows.push([id, activity, clock(start), clock(end), team, kind].join());
    process(0, { random, record });
  }
  return new File([rows.join('\n')], `${name}.csv`);
}
