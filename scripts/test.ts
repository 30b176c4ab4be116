// Runs every check, the cheap ones first.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findChromium, run } from './tools.js';

findChromium();
run('cargo', 'fmt', '--check');
run('prettier', '--check', '--log-level', 'warn', '.');
run('cargo', 'clippy', '--all-targets', '--', '--deny', 'warnings');
run('cargo', 'clippy', '--target', 'wasm32-unknown-unknown', '--lib', '--test', 'worker', '--', '--deny', 'warnings');
run('cargo', 'test');
run('tsx', 'scripts/build.ts');
run('tsc');
run('eslint', '.');

const files = readdirSync('tests', { recursive: true, encoding: 'utf8' }).filter((file) => /\.test\.[jt]s$/.test(file));
run('tsx', '--test', '--test-reporter=spec', ...files.sort().map((file) => join('tests', file)));
