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
  const listing = (tab) => ['mine swarm', view(tab, `[data-panel=${tab.toLowerCase()}] .listing tr`)];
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
  const features = {
    read,
    'mine swarm': ['read', () => done().then(() => between('mining', 'done'))],
    'first model': ['mine swarm', () => between('mining', 'picture')],
    'export png': ['mine swarm', save('Picture (PNG)')],
    overview: listing('Overview'),
    variants: listing('Variants'),
    cases: listing('Cases'),
    times: listing('Time'),
    replay: ['mine swarm', view('Replay', '[data-panel=replay] .dots[d]')],
    'check mined net': ['mine swarm', view('Conformance', '[data-panel=check] [data-node]')],
    deviations: ['check mined net', () => until('.alignment')],
    'export csv': ['mine swarm', save('Selected cases (CSV)')],
    'save project': ['mine swarm', save('Project with its log', 'project.json')],
    'mine skeletal': ['mine swarm', after(showModel, mineAutomaton)],
    surprises: ['mine skeletal', view('Surprises', '[data-panel=surprises] tbody tr')],
    filter: ['mine swarm', after(chooseFilter, view('Keep these cases', '.filters li'))],
    'compare groups': ['filter', view('Compare', '[data-panel=compare] .listing > *')],
    'open project': ['save project', after(load, () => giveFiles(page, join(folder, 'project.json')).then(done))],
  };
  return { features, ...door };
}
