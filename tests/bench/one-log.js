// Reads and mines one log and prints the figures. It has a process to itself, so that the peak memory is its own.
import { mine, read } from 'traceflock';

const [path, miner] = process.argv.slice(2);
const started = performance.now();
const log = await read(path, { lifecycle: 'all' });
const readAt = performance.now();
let firstAt;
const { model } = await mine(log, { miner, onProgress: (_, best) => best && (firstAt ??= performance.now()) });
const minedAt = performance.now();
const seconds = { read: readAt - started, first: (firstAt ?? minedAt) - readAt, mine: minedAt - readAt };
for (const key in seconds) seconds[key] /= 1000;
console.log(
  JSON.stringify({ events: log.report.events, seconds, megabytes: process.resourceUsage().maxRSS / 1024, model }),
);
