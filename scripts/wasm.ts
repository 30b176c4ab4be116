// Compiles the core to build/wasm/, which the front end imports as `#core`.
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { run } from './tools.js';

export const WASM = 'build/wasm/core_bg.wasm';
const TYPES = 'build/wasm/core.d.ts';
const STAMP = 'build/wasm/source.txt';

export function buildWasm(quick: boolean): void {
  const profile = quick ? 'quick' : 'release';
  run('cargo', 'build', '--lib', '--target', 'wasm32-unknown-unknown', '--target-dir', 'target', '--profile', profile);
  const compiled = `target/wasm32-unknown-unknown/${profile}/traceflock.wasm`;
  const source = `${compiled} ${statSync(compiled).mtimeMs}`;
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === source) return;
  const output = ['--out-dir', 'build/wasm', '--out-name', 'core'];
  run('wasm-bindgen', compiled, '--target', 'web', '--omit-default-module-path', ...output);
  // The published types include these, and must not depend on a user's choice of libraries.
  writeFileSync(TYPES, `/// <reference lib="esnext.disposable" />\n${readFileSync(TYPES, 'utf8')}`);
  if (!quick) run('wasm-opt', '-O2', '--strip-debug', '--strip-producers', WASM, '-o', WASM);
  writeFileSync(STAMP, source);
}
