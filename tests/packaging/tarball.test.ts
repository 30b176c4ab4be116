import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build, createServer } from 'vite';
import { openPage, waitForState } from '../support/browser.ts';
import { root, temporaryFolder } from '../support/paths.ts';
import { serve } from '../support/server.ts';
import { assertCommandMines, consumer } from './consumer.ts';

// Packed from a copy without scripts, since `prepare` would rebuild dist/ under the other tests.
const stage = temporaryFolder();
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
for (const path of manifest.files) cpSync(join(root, path), join(stage, path), { recursive: true });
writeFileSync(join(stage, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
const project = consumer(
  join(stage, execFileSync('npm', ['pack', '--silent'], { cwd: stage, encoding: 'utf8' }).trim()),
);

test('the installed command mines a log', () => assertCommandMines(project));

test('a Node script mines and draws, may import the element, and ends by itself', () => {
  const script = `
    import 'traceflock/element';
    import { mine, read, render } from 'traceflock';
    const { model } = await mine(await read('log.csv'), { effort: 0.1 });
    console.log(model.fScore, (await render(model)).slice(0, 4));`;
  assert.equal(project.run(process.execPath, '--input-type=module', '--eval', script), '1 <svg\n');
});

test('the types guide a strict TypeScript project', () => {
  project.write(
    'typed.ts',
    `import 'traceflock/element';
     import { mine, read } from 'traceflock';
     const log = await read('log.csv', { lifecycle: 'all' });
     const { model } = await mine(log, { miner: 'skeletal' });
     export const size: number = model.kind === 'net' ? model.tasks.length : model.states.length;
     document.querySelector('traceflock-miner')?.stop();
     // @ts-expect-error: no such miner
     await mine(log, { miner: 'alpha' });
     // @ts-expect-error: a count is no string
     export const cases: string = log.report.cases;`,
  );
  const options = '--strict --noEmit --module nodenext --target es2022'.split(' ');
  assert.equal(project.run(join(root, 'node_modules/.bin/tsc'), ...options, 'typed.ts'), '');
});

test('a Vite project works with no plugin, in the dev server and built', async (t) => {
  project.write(
    'index.html',
    `<!doctype html><script type="module" src="/main.js"></script>
     <traceflock-miner traces="9x a, b; a, c" effort="0.1"></traceflock-miner><output></output>`,
  );
  project.write(
    'main.js',
    `import 'traceflock/element';
     import { mine, read } from 'traceflock';
     const { model } = await mine(await read({ traces: [['a', 'b']] }), { effort: 0.1 });
     document.querySelector('output').textContent = model.fitness;`,
  );
  async function assertWorks(url) {
    const page = await openPage(t, url);
    await waitForState(page, 'done');
    assert.equal(await page.locator('output:not(:empty)').innerText(), '1');
    await page.close();
  }
  const settings = { root: project.folder, configFile: false, logLevel: 'error' };
  const dev = await (await createServer({ ...settings, server: { host: '127.0.0.1' } })).listen();
  t.after(() => dev.close());
  await assertWorks(dev.resolvedUrls.local[0]);
  await build(settings);
  await assertWorks((await serve(t, join(project.folder, 'dist'))).origin);
});
