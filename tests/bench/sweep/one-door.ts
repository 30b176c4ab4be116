// Runs one door's features on one input, in a process of its own, which the sweep can end if a feature hangs.
//
// A door's module exports `open(job)`, which gives `features` and may give `close` and `longestTask`. A feature is its
// work, or [the features that it builds on, its work]. Work that resolves to `{ seconds }` has timed itself, and
// `{ refused }` means that the input is past a stated limit.
import { timed } from '../measure.ts';

const job = JSON.parse(process.argv[2]);
const door = await (await import(`./doors/${job.door}.ts`)).open(job);
const wanted = (name) => !job.known.includes(name) && new RegExp(job.feature).test(name);
/** Whether each feature that has been tried worked. */
const worked = new Map(job.failed.map((name) => [name, false]));

async function measure(work) {
  const used = process.cpuUsage();
  const [result, wall] = await timed(work);
  if (result?.refused) return result;
  const { user, system } = process.cpuUsage(used);
  return { seconds: result?.seconds ?? (job.cpu ? (user + system) / 1e6 : wall), blocked: await door.longestTask?.() };
}

async function attempt(name) {
  if (worked.has(name)) return worked.get(name);
  const needs = [door.features[name]].flat();
  const work = needs.pop();
  worked.set(name, false);
  for (const need of needs) if (!(await attempt(need))) return false;
  process.send({ name, started: true });
  const cell = await measure(work).catch((error) => ({ error: error.message.split('\n')[0] }));
  process.send({ name, cell, wanted: wanted(name) });
  worked.set(name, !cell.error);
  return !cell.error;
}

for (const name of Object.keys(door.features).filter(wanted)) await attempt(name);
await door.close?.();
process.disconnect();
