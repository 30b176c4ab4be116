// Writes the classic script in two halves: the viewer, and all that only mining and the full interface need.
//
// esbuild splits only ES modules. So it first parts the viewer, the full interface and what they share, and each half
// is then made a classic script.
import { type BuildOptions, transform } from 'esbuild';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { bundle, minify } from './bundle.ts';

const PARTS = 'build/classic';

export async function writeClassic(options: BuildOptions, payload: string): Promise<void> {
  rmSync(PARTS, { recursive: true, force: true });
  const entryPoints = { viewer: 'www/src/element.ts', full: 'www/src/page/full.ts' };
  const parting = { entryPoints, format: 'esm' as const, splitting: true, chunkNames: 'shared', outdir: PARTS };
  await bundle('script', parting, { '#full': 'www/src/platform/script-full.ts', '#shared': false });
  if (readdirSync(PARTS).length !== 3) throw new Error('The viewer must have no other lazy part than page/full.ts.');

  const viewer = { ...options, entryPoints: [`${PARTS}/viewer.js`], outfile: 'dist/traceflock.js' };
  await bundle('script', viewer, { '#shared': resolve(PARTS, 'shared.js') });
  const { code } = await transform(readFileSync(`${PARTS}/full.js`), { format: 'cjs', minify });
  const full = `(shared) => { const require = () => shared, module = {}; ${code}\nreturn module.exports; }`;
  writeFileSync(
    'dist/traceflock-engine.js',
    `'use strict';Object.assign(document.currentScript, { payload: ${payload}, full: ${full} });\n`,
  );
}
