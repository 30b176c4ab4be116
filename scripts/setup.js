// Installs what a fresh clone lacks. This is plain JavaScript, since it runs before any npm package is there.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { run, toolCache, toolPath } from './tools.js';

/** What a program prints, or undefined if it is missing or fails. @param {string} program @param {string[]} args */
function output(program, ...args) {
  const result = spawnSync(program, args, { encoding: 'utf8', env: { ...process.env, PATH: toolPath } });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

const installed = 'node_modules/.package-lock.json';
if (!existsSync(installed) || statSync(installed).mtimeMs + 1000 < statSync('package-lock.json').mtimeMs) {
  run('npm', 'install', '--global=false', '--include=dev', '--ignore-scripts', '--no-save', '--no-audit', '--no-fund');
}

const wasmLibraries = output('rustc', '--print', 'target-libdir', '--target', 'wasm32-unknown-unknown');
if (!wasmLibraries) {
  console.error('Building Traceflock needs Rust, and rustc is not on the PATH. Install it from https://rustup.rs.');
  process.exit(1);
}
if (!existsSync(wasmLibraries)) run('rustup', 'target', 'add', 'wasm32-unknown-unknown');

const locked = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync('Cargo.lock', 'utf8'))?.[1] ?? '';
if (output('wasm-bindgen', '--version') !== `wasm-bindgen ${locked}`) {
  console.error(`Installing wasm-bindgen ${locked} in ${toolCache}. This takes a few minutes, once.`);
  run('cargo', 'install', 'wasm-bindgen-cli', '--locked', '--version', locked, '--root', toolCache);
}
