// The tag on somebody else's page, which fetches the script, the engine and the log from the site.
import { copyFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveFolder } from '../../../../scripts/static-server.ts';
import { root } from '../../../support/paths.ts';
import { openTab } from '../tab.ts';

export async function open({ input, effort, folder }) {
  for (const name of ['traceflock.js', 'traceflock-engine.js'])
    copyFileSync(join(root, 'dist', name), join(folder, name));
  rmSync(join(folder, 'source'), { force: true });
  symlinkSync(input.log, join(folder, 'source'));
  const server = (await serveFolder(folder, 0)).unref();
  const { page, until, between, door } = await openTab();

  async function visit(attributes) {
    const spelt = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
    const tag = `<traceflock-miner ${spelt.join(' ')}></traceflock-miner>`;
    writeFileSync(join(folder, 'index.html'), `<!doctype html><script src="traceflock.js" defer></script>${tag}`);
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
  }
  async function read() {
    await visit({ src: 'source', effort, ...input.reading });
    await until('[data-state=mining], [data-state=done]');
  }
  async function mineNet() {
    await until('[data-state=done]');
    const saved = await page.evaluate(() => JSON.stringify(document.querySelector('traceflock-miner').model));
    writeFileSync(join(folder, 'saved.json'), saved);
    return between('mining', 'done');
  }
  const features = {
    read,
    'mine swarm': ['read', mineNet],
    'first model': ['mine swarm', () => between('mining', 'picture')],
    draw: ['mine swarm', () => visit({ model: 'saved.json' }).then(() => until('[data-node]'))],
    async 'first automaton'() {
      await visit({ src: 'source', miner: 'skeletal', ...input.reading });
      await until('[data-node]');
      return between('mining', 'picture');
    },
  };
  return { features, ...door };
}
