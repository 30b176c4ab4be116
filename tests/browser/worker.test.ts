import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { toolPath } from '../../scripts/tools.js';
import { openPage } from '../support/browser.ts';
import { root } from '../support/paths.ts';

// The runner only serves the tests and Playwright opens them, so no ChromeDriver is needed.
test('the Rust tests of tests/worker.rs pass in a dedicated worker', async (t) => {
  const build = 'test --test worker --target wasm32-unknown-unknown --no-run --message-format json-render-diagnostics';
  const messages = execFileSync('cargo', build.split(' '), { cwd: root, encoding: 'utf8' }).trim().split('\n');
  const { executable } = messages.map((line) => JSON.parse(line)).findLast((message) => message.executable);

  const env = { ...process.env, PATH: toolPath, NO_HEADLESS: '1', WASM_BINDGEN_TEST_ADDRESS: '127.0.0.1:0' };
  const runner = spawn('wasm-bindgen-test-runner', [executable], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => runner.kill());
  let url;
  for await (const line of createInterface(runner.stdout))
    if ((url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0])) break;

  const page = await openPage(t, url);
  assert.match(await page.getByText('test result:').innerText(), /test result: ok\. [1-9]\d* passed; 0 failed/);
});
