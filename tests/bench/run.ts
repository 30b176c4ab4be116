// `npm run bench -- [SUITE] [arguments]`. Each file in suites/ is a suite: it exports `about`, and `run(args)`.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { run } from '../../scripts/tools.js';

const names = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const load = (name) => import(`./suites/${name}.ts`);
const args = process.argv.slice(2).filter((arg) => arg !== '--quick');
const quick = process.argv.includes('--quick');

if (args.includes('--help')) {
  console.log(
    'npm run bench -- [SUITE] [arguments] [--quick]\n\n--quick measures the development build. Suites (default: sweep, or logs if a path is given):\n',
  );
  for (const name of names) console.log(`${name.padEnd(14)}${(await load(name)).about}`);
} else {
  const name = names.includes(args[0])
    ? args.shift()
    : args.length === 0 || args[0].startsWith('--')
      ? 'sweep'
      : 'logs';
  run('tsx', 'scripts/build.ts', ...(quick ? ['--quick'] : []));
  console.log(
    `${name}: ${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}${quick ? ', development build' : ''}\n`,
  );
  try {
    await (await load(name)).run(args);
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
