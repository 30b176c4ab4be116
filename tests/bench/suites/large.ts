import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { launchChromium, pageUrl } from '../../support/chromium.ts';
import { giveFiles } from '../../support/page.ts';
import { temporaryFolder } from '../../support/paths.ts';
import { distinctTraces, seeded, writeLog } from '../generated-log.ts';
import { table, timed } from '../measure.ts';

export const about =
  '[csv] [xes] [--shares 0.25,1]: generated logs of 10 million events and of 2 GB, in Chromium (Linux)';

const FULL_SIZE = { csv: ['rows', 1e7], xes: ['bytes', 2e9] };
const MOST_MINING_SECONDS = 30;

/** Walks through 24 activities, with skips and steps back. */
function loans(random) {
  return distinctTraces(100_000, () => {
    const trace = [];
    for (let at = 0; at < 24; at = Math.max(0, at + [1, 1, 1, 1, 1, 2, 3, 2, 2, -2][random(10)])) trace.push(at);
    return trace;
  });
}

export async function run(args) {
  const options = { shares: { type: 'string', default: '0.25,1' } };
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const path = join(temporaryFolder(), 'large');
  const reading = ['read s', 'read CPU s', 'CPU s per GB', 'peak MB read'];
  const row = table('log', 'MB', 'rows', 'variants', ...reading, 'mine s', 'peak MB mined', 'F-score');
  for (const format of positionals.length > 0 ? positionals : Object.keys(FULL_SIZE)) {
    for (const share of values.shares.split(',')) {
      const [unit, size] = FULL_SIZE[format];
      const random = seeded(0.5);
      const { rows, bytes } = writeLog(random, path, format, loans(random), { [unit]: size * share });
      const { variants, read, mined, score } = await inChromium(path);
      const readFigures = [read.seconds, read.cpu, read.cpu / (bytes / 1e9)].map((figure) => figure.toFixed(1));
      const sizes = [Math.round(bytes / 1e6), rows, variants];
      row(format, ...sizes, ...readFigures, read.megabytes, mined.seconds.toFixed(1), mined.megabytes, score);
      rmSync(path);
    }
  }
}

function peakKilobytes(id) {
  const status = `/proc/${id}/status`;
  return existsSync(status) ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))?.[1] ?? 0) : 0;
}

async function inChromium(path) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(600_000);
    await page.goto(pageUrl);
    const devTools = await browser.newBrowserCDPSession();
    const reach = (...states) =>
      page.locator(`traceflock-miner:is(${[...states, 'error'].map((state) => `[data-state=${state}]`)})`);

    // The page and all its workers share one process. Chromium resets its peak now and then, so it is read often.
    const renderers = async () =>
      (await devTools.send('SystemInfo.getProcessInfo')).processInfo.filter(({ type }) => type === 'renderer');
    const busiest = async () => (await renderers()).toSorted((a, b) => b.cpuTime - a.cpuTime)[0];
    const ids = (await renderers()).map(({ id }) => id);
    let kilobytes = 0;
    const notePeak = () => (kilobytes = Math.max(kilobytes, ...ids.map(peakKilobytes)));
    const step = async (work) => {
      const timer = setInterval(notePeak, 100);
      const [, seconds] = await timed(work).finally(() => clearInterval(timer));
      if (await reach().count()) throw new Error(await page.getByRole('alert').innerText());
      const { id, cpuTime } = await busiest();
      if (!ids.includes(id)) throw new Error('The page moved to a process whose memory was not watched.');
      return { seconds, cpu: cpuTime, megabytes: Math.round((notePeak() * 1024) / 1e6) };
    };
    const read = await step(async () => {
      await giveFiles(page, path);
      await reach('mining', 'done').waitFor();
    });
    const mined = await step(async () => {
      const stop = () => page.getByRole('button', { name: 'Stop' }).click();
      await reach('done')
        .waitFor({ timeout: MOST_MINING_SECONDS * 1000 })
        .catch(stop);
      await reach('done').waitFor();
    });
    const figure = (name) => page.locator(`.figures > div:visible:has(dt:text-is("${name}")) dd`).first().innerText();
    const score = await figure('F-score');
    await page.getByRole('button', { name: 'Import report', exact: true }).click();
    return { variants: await figure('Variants'), read, mined, score };
  } finally {
    await browser.close();
  }
}
