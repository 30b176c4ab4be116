// The recipes of docs/embedding.md, on real sites.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { exportModel, mine, read } from 'traceflock';
import { embedCode } from '../../www/src/page/embed-code.ts';
import { openPage } from '../support/browser.ts';
import { csvOf, diamond } from '../support/logs.ts';
import { root, temporaryFolder } from '../support/paths.ts';
import { needsPython, python } from '../support/python.ts';
import { serve } from '../support/server.ts';

const saved = await exportModel((await mine(await read({ traces: diamond }), { effort: 0.1 })).model, 'json');

const assets = (folder) => ({
  [`${folder}/traceflock.js`]: readFileSync(join(root, 'dist/traceflock.js')),
  [`${folder}/traceflock-engine.js`]: readFileSync(join(root, 'dist/traceflock-engine.js')),
  [`${folder}/model.json`]: saved,
  [`${folder}/log.csv`]: csvOf(diamond),
});

function tenEmbeds(assetsAt) {
  const tag = (attributes) => `<div><traceflock-miner effort="0.05" ${attributes}></traceflock-miner></div>`;
  const kinds = [
    tag(`model="${assetsAt}/model.json"`),
    tag(`src="${assetsAt}/log.csv"`),
    tag(`src="${assetsAt}/log.csv" miner="skeletal"`),
    tag('traces="8x a, b, c; 2x a, c"'),
    embedCode(JSON.parse(saved)).split('\n')[1],
  ];
  return [...kinds, ...kinds];
}

function writeAll(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

async function assertTenAreDrawn(page) {
  await page.locator('traceflock-miner').nth(9).waitFor();
  for (const embed of await page.locator('traceflock-miner').all()) {
    await embed.evaluate((element) => element.scrollIntoView());
    await embed.and(page.locator('[data-state=done], [data-state=error]')).waitFor();
    assert.ok(
      (await embed.locator('[data-shape=activity]').count()) >= 3,
      await embed.locator('[role=alert]').textContent(),
    );
  }
}

async function assertSurvivesNavigation(page) {
  const follow = (name) => page.getByRole('link', { name, exact: true }).first().click();
  await follow('Models');
  await assertTenAreDrawn(page);
  await follow('Elsewhere');
  await page.getByText('Nothing here').waitFor();
  await page.goBack();
  await assertTenAreDrawn(page);
}

test('MkDocs Material with instant navigation', needsPython('material'), async (t) => {
  const folder = temporaryFolder();
  const { origin } = await serve(t, join(folder, 'site'));
  writeAll(folder, {
    'mkdocs.yml': `site_name: Manual\nsite_url: ${origin}/\nextra_javascript: [assets/traceflock.js]
theme: { name: material, font: false, features: [navigation.instant], palette: { scheme: slate } }`,
    'docs/index.md': '# Home',
    'docs/models.md': ['# Models', ...tenEmbeds('../assets')].join('\n\n'),
    'docs/elsewhere.md': '# Elsewhere\n\nNothing here',
    ...assets('docs/assets'),
  });
  execFileSync(python, ['-m', 'mkdocs', 'build', '--quiet'], { cwd: folder, stdio: 'pipe' });
  const page = await openPage(t, origin);
  await page.waitForLoadState('networkidle');
  await page.evaluate(() => (window.neverReloaded = true));
  await assertSurvivesNavigation(page);
  assert.ok(await page.evaluate(() => window.neverReloaded));
  assert.equal(
    await page
      .locator('.app')
      .first()
      .evaluate((app) => getComputedStyle(app).color),
    'rgb(233, 238, 246)',
  );
});

test('Sphinx', needsPython('sphinx'), async (t) => {
  const folder = temporaryFolder();
  writeAll(folder, {
    'conf.py': "project = 'Manual'\nhtml_static_path = ['_static']\nhtml_js_files = ['traceflock.js']",
    'index.rst': 'Home\n====\n\n.. toctree::\n\n   models\n   elsewhere\n',
    'models.rst': ['Models\n======', ...tenEmbeds('_static').map((html) => `.. raw:: html\n\n   ${html}`)].join('\n\n'),
    'elsewhere.rst': 'Elsewhere\n=========\n\nNothing here\n',
    ...assets('_static'),
  });
  execFileSync(python, ['-m', 'sphinx', '-q', '.', 'site'], { cwd: folder });
  await assertSurvivesNavigation(await openPage(t, (await serve(t, join(folder, 'site'))).origin));
});
