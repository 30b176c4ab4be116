// esbuild, set up for this project's modules.
import { build, type BuildOptions, type Plugin, transform } from 'esbuild';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';

/** Every source file that went into a bundle so far. */
export const bundledFiles = new Set<string>();

export const PAYLOAD = 'build/payload.json';

const minifiedStyles: Plugin = {
  name: 'minified-styles',
  setup: (builder) =>
    builder.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: 'css', minify: true });
      return { contents: code, loader: 'text' };
    }),
};

export const minify = !process.argv.includes('--quick');

/** The files that names such as `#platform` stand for in one build. False leaves an import as it is. */
type Meanings = Record<string, string | false>;

const resolving = (meanings: Meanings): Plugin => ({
  name: 'meanings',
  setup: (builder) =>
    builder.onResolve({ filter: /^#/ }, ({ path }) => {
      const file = meanings[path];
      return file ? { path: resolve(file) } : file === false ? { external: true } : undefined;
    }),
});

/** Returns the text of the first output, if `write` is false. */
export async function bundle(platform: string, options: BuildOptions, meanings: Meanings = {}): Promise<string> {
  const { metafile, outputFiles } = await build({
    bundle: true,
    minify,
    target: 'es2022',
    legalComments: 'none',
    metafile: true,
    // The encoding sniffer needs only the encodings' names, not 90 kB of their tables.
    alias: { '@exodus/bytes/encoding.js': '@exodus/bytes/encoding-lite.js' },
    plugins: [
      minifiedStyles,
      resolving({ '#platform': `www/src/platform/${platform}.ts`, '#payload': PAYLOAD, ...meanings }),
    ],
    ...options,
  });
  for (const { inputs } of Object.values(metafile?.outputs ?? {})) {
    Object.entries(inputs).forEach(([file, { bytesInOutput }]) => bytesInOutput > 0 && bundledFiles.add(file));
  }
  return outputFiles?.[0].text ?? '';
}
