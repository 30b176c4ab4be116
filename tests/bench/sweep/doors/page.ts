// The page from disk. A view's time runs from the click to its content.
import { join } from 'node:path';
import { pageUrl } from '../../../support/chromium.ts';
import { giveFiles } from '../../../support/page.ts';
import { timed } from '../../measure.ts';
import { openTab } from '../tab.ts';

/** Runs in the page. */
function click(text) {
  const buttons = document.querySelector('traceflock-miner').shadowRoot.querySelectorAll('button');
  [...buttons].find((button) => button.textContent === text && button.checkVisibility()).click();
}

/** Runs in the page. Moves a slider to each of some shares of its range, and gives the longest time until it is painted. */
async function slide([name, shares]) {
  const element = document.querySelector('traceflock-miner');
  const slider = element.shadowRoot.querySelector(`input[aria-label=${name}]`);
  let longest = 0;
  for (const share of slider.disabled ? [] : shares) {
    const started = performance.now();
    const drawn = new Promise((resolve) => element.addEventListener('traceflock-model', resolve, { once: true }));
    slider.value = Math.round(share * slider.max);
    slider.dispatchEvent(new Event('input'));
    await drawn;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    longest = Math.max(longest, performance.now() - started);
  }
  return { seconds: longest / 1000 };
}

export async function open({ input, effort, folder }) {
  const { page, until, between, door } = await openTab();
  const press = (text) => page.evaluate(click, text);
  const done = () => until('[data-state=done]');
  /** Times `work` alone. */
  const after = (preparation, work) => async () => {
    await preparation();
    return { seconds: (await timed(work))[1] };
  };
  async function load() {
    await page.goto(pageUrl);
    await page.locator('traceflock-miner').evaluate((element, value) => element.setAttribute('effort', value), effort);
  }
  const view = (tab, content) => () => press(tab).then(() => until(content));
  /** A view that lies under a tab. */
  const under = (tab, name, content) => after(() => press(tab), view(name, content));
  const rowsOf = (name) => `[data-panel=${name.toLowerCase()}] .listing tr`;
  const listing = (name, tab) => ['mine swarm', tab ? under(tab, name, rowsOf(name)) : view(name, rowsOf(name))];
  const asking = (question, content) => [
    'breakdown',
    view(question, `[data-panel=breakdown] [aria-busy=false] ${content}`),
  ];
  async function chooseValues() {
    await press('Add a filter');
    await page.getByLabel('Kind of filter').selectOption('Attribute');
    await page.getByRole('combobox', { name: 'Attribute', exact: true }).selectOption('org:resource');
    await until('.checklist label');
    await press('Cancel');
  }
  const save = (entry, name) => async () => {
    const download = page.waitForEvent('download');
    await press('Export');
    await press(entry);
    const saved = await download;
    await (name ? saved.saveAs(join(folder, name)) : saved.path().then(() => saved.delete()));
  };
  async function read() {
    await load();
    await giveFiles(page, input.log);
    await until('[data-state=mining], [data-state=done]');
    return between('reading', 'mining');
  }
  async function chooseFilter() {
    await press('Add a filter');
    await page.getByLabel('First', { exact: true }).selectOption({ index: 0 });
    await page.getByLabel('Then', { exact: true }).selectOption({ index: 1 });
  }
  async function showModel() {
    await press('Model');
    await done();
  }
  async function mineAutomaton() {
    await page.getByRole('combobox', { name: 'Miner' }).selectOption('skeletal');
    await done();
  }
  /** The tab is opened the moment that the log is read, and the search runs beside it. */
  async function firstMap() {
    await load();
    await page.evaluate(
      `addEventListener('traceflock-state', ({ detail }) => detail.state === 'mining' && (${click})('Map'))`,
    );
    await giveFiles(page, input.log);
    await until('[data-panel=map] [data-node]');
    const seconds = await between('mining', 'picture');
    await done();
    return seconds;
  }
  async function timesAlongModel() {
    await page.getByLabel('Drawn on').selectOption('model');
    await until('[data-panel=time] .canvas[aria-label^=Causal]');
  }
  const sliding = (name) => ['first map', () => page.evaluate(slide, [name, [0, 0.3, 0.6, 1]])];
  const features = {
    'first map': firstMap,
    'activity slider': sliding('Activities'),
    'path slider': sliding('Paths'),
    read,
    'mine swarm': ['read', () => done().then(() => between('mining', 'done'))],
    'first model': ['mine swarm', () => between('mining', 'picture')],
    'export png': ['mine swarm', save('Picture (PNG)')],
    overview: listing('Overview'),
    cases: listing('Cases'),
    variants: listing('Variants', 'Cases'),
    breakdown: listing('Breakdown'),
    workload: asking('Who has the most work?', 'section:first-child > .stack > .histogram'),
    'handover matrix': asking('Who hands over to whom?', '.matrix'),
    why: ['breakdown', view('Why', '[data-panel=why] h2')],
    'list of people': ['mine swarm', chooseValues],
    'map of people': ['mine swarm', under('Map', 'People', '[data-panel=people] [data-node]')],
    times: listing('Time', 'Map'),
    'times along the model': ['times', timesAlongModel],
    replay: ['mine swarm', under('Model', 'Replay', '[data-panel=replay] .dots[d]')],
    'check mined net': ['mine swarm', view('Conformance', '[data-panel=check] [data-node]')],
    deviations: ['check mined net', () => until('.alignment')],
    'export csv': ['mine swarm', save('Selected cases (CSV)')],
    'save project': ['mine swarm', save('Project with its log', 'project.json')],
    'mine skeletal': ['mine swarm', after(showModel, mineAutomaton)],
    surprises: ['mine skeletal', under('Conformance', 'Surprises', '[data-panel=surprises] tbody tr')],
    filter: ['mine swarm', after(chooseFilter, view('Keep these cases', '.filters li'))],
    'compare groups': ['filter', view('Compare', '[data-panel=compare] .listing > *')],
    'open project': ['save project', after(load, () => giveFiles(page, join(folder, 'project.json')).then(done))],
  };
  return { features, ...door };
}
