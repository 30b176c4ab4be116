import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { launchChromium, pageUrl } from '../../support/chromium.ts';
import { holdings, LOGS_PER_ROUND, openRound } from '../../support/many-logs.ts';
import { dataPath } from '../../support/paths.ts';
import { logsIn, table } from '../measure.ts';

export const about =
  '[SMALL LARGE] [--logs N]: what one tab holds while it opens 50 logs, with cancels in between (default: helpdesk, bpic2012)';

/** The resident bytes of the process that runs the page and its workers. */
async function residentBytes(browser) {
  const tools = await browser.newBrowserCDPSession();
  const { processInfo } = await tools.send('SystemInfo.getProcessInfo');
  await tools.detach();
  const [{ id }] = processInfo.filter(({ type }) => type === 'renderer').sort((a, b) => b.cpuTime - a.cpuTime);
  return 1024 * Number(execFileSync('ps', ['-o', 'rss=', '-p', `${id}`]));
}

export async function run(args) {
  const options = { logs: { type: 'string', default: '50' } };
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const defaults = ['helpdesk', 'bpic2012'].map((name) => dataPath('logs', `${name}.xes.gz`));
  const [small, large = small] = logsIn(positionals.length > 0 ? positionals : defaults);
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(0);
    await page.goto(pageUrl);
    await page.locator('traceflock-miner').evaluate((element) => element.setAttribute('effort', '0.1'));
    const row = table('logs opened', 'process MB', 'page heap MB', 'DOM nodes', 'listeners', 'workers');
    for (let logs = LOGS_PER_ROUND; logs <= Number(values.logs); logs += LOGS_PER_ROUND) {
      await openRound(page, small, large);
      const { heap, nodes, listeners, workers } = await holdings(page);
      const megabytes = Math.round((await residentBytes(browser)) / 1e6);
      row(logs, megabytes, (heap / 1e6).toFixed(1), nodes, listeners, workers.length);
    }
  } finally {
    await browser.close();
  }
}
