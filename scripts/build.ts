// Writes dist/. With --quick, the core is compiled incrementally, nothing is shrunk, and no types are written.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { gzipAsync } from '@gfx/zopfli';
import { bundle, bundledFiles, PAYLOAD } from './bundle.ts';
import { writeClassic } from './classic.ts';
import { notices } from './notices.ts';
import { singleFile } from './single-file.ts';
import { run } from './tools.js';
import { buildWasm, WASM } from './wasm.ts';

const quick = process.argv.includes('--quick');
buildWasm(quick);
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/separate', { recursive: true });

const workerBuild = { entryPoints: ['www/src/platform/browser-worker.ts'], format: 'iife' as const };
const [worker] = await Promise.all([
  bundle('module', { ...workerBuild, write: false }),
  bundle('module', {
    ...workerBuild,
    conditions: ['text-formats-only'],
    outfile: 'dist/separate/traceflock-worker-text.js',
  }),
]);
writeFileSync('dist/separate/traceflock-worker.js', worker);
copyFileSync(WASM, 'dist/separate/traceflock.wasm');

// Compressed before base64, since a server's gzip wins back what base64 adds but cannot see through it.
// Zopfli writes the same format as zlib, 5% smaller.
const pack = async (content: string | Buffer) =>
  Buffer.from(quick ? gzipSync(content, { level: 1 }) : await gzipAsync(content, { numiterations: 3 })).toString(
    'base64',
  );
const payload = JSON.stringify({ worker: await pack(worker), core: await pack(readFileSync(WASM)) });
writeFileSync(PAYLOAD, payload);

const banner = {
  js: '/*! Traceflock, MIT licence. The notices of the software that it contains are in NOTICES.txt. */',
};
const classic = { entryPoints: ['www/src/element.ts'], format: 'iife' as const, globalName: 'Traceflock', banner };
const modules = { format: 'esm' as const, splitting: true, banner };
const [script] = await Promise.all([
  bundle('single-file', { entryPoints: ['www/src/standalone.ts'], format: 'iife', write: false }),
  writeClassic(classic, payload),
  bundle('separate', { ...classic, outfile: 'dist/separate/traceflock.js' }),
  bundle('module', { ...modules, entryPoints: ['www/src/index.ts', 'www/src/element.ts'], outdir: 'dist/browser' }),
  bundle('node', {
    ...modules,
    entryPoints: { index: 'www/src/index.ts', cli: 'www/src/cli.ts', worker: 'www/src/platform/node-worker.ts' },
    platform: 'node',
    mainFields: ['module', 'main'],
    outdir: 'dist/node',
  }),
]);

const licences = notices(bundledFiles);
writeFileSync('dist/NOTICES.txt', licences);
writeFileSync('dist/traceflock.html', singleFile({ script, payload, notices: licences }));
if (!quick) run('tsc', '--project', 'tsconfig.types.json');
