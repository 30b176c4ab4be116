// What the page and the element share: a tab whose <traceflock-miner> is watched from within.
import { launchChromium } from '../../support/chromium.ts';

/** Runs in the page before its script: notes the long tasks, and when each state and the first picture came. */
function observe() {
  Object.assign(window, { tasks: [], seen: {} });
  const observer = new PerformanceObserver((list) =>
    window.tasks.push(...list.getEntries().map((task) => task.duration)),
  );
  observer.observe({ type: 'longtask' });
  addEventListener('traceflock-state', ({ detail }) => (window.seen[detail.state] ??= performance.now()));
  addEventListener('traceflock-model', () => (window.seen.picture ??= performance.now()));
}

/** Runs in the page. Playwright's own waits back off to half a second, which is too coarse to time by. */
function hasAppeared(selector) {
  const element = document.querySelector('traceflock-miner');
  const failure = element.shadowRoot?.querySelector('.message.error:not([hidden])');
  if (failure) throw new Error(failure.textContent);
  return element.matches(selector) || element.shadowRoot?.querySelector(selector);
}

export async function openTab() {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(0);
  await page.addInitScript(observe);
  const until = (selector) => page.waitForFunction(hasAppeared, selector, { polling: 10 });
  /** Between two of the states `reading`, `mining` and `done`, and `picture`. */
  const between = (...marks) =>
    page.evaluate(([from, to]) => ({ seconds: (window.seen[to] - window.seen[from]) / 1000 }), marks);
  const longestTask = () => page.evaluate(() => Math.max(0, ...window.tasks.splice(0)) / 1000);
  return { page, until, between, door: { longestTask, close: () => browser.close() } };
}
