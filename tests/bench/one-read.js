// Reads one log with Traceflock or pm4js, in a process of its own, and prints what that took. Loading the code is
// not counted for either.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';

const [path, pm4js] = process.argv.slice(2);

async function loadTraceflock() {
  const { read } = await import('traceflock');
  await read(new Blob(['a, b']));
  return async () => (await read(path, { lifecycle: 'all' })).report.events;
}

function loadPm4js() {
  createRequire(import.meta.url)(pm4js);
  return () => {
    const text = (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString();
    const { traces } = (path.endsWith('.csv') ? globalThis.CsvImporter : globalThis.XesImporter).apply(text);
    return traces.reduce((sum, trace) => sum + trace.events.length, 0);
  };
}

const readIt = pm4js ? loadPm4js() : await loadTraceflock();
const [started, used] = [performance.now(), process.cpuUsage()];
const events = await readIt();
const [seconds, { user, system }] = [(performance.now() - started) / 1000, process.cpuUsage(used)];
const megabytes = process.resourceUsage().maxRSS / 1024;
console.log(JSON.stringify({ events, seconds, cpu: (user + system) / 1e6, megabytes }));
