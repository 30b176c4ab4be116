import { dataPath } from '../../support/paths.ts';
import { table } from '../measure.ts';

export const about = '[NAME ...]: nets mined from clean and noisy logs of known processes, measured on the clean log';

const PROCESSES = [
  ...['a12', 'a22', 'a32', 'a42'].map((name) => ({
    name,
    clean: `${name}f0n00`,
    noisy: `${name}f0n10`,
    net: `${name}.pnml`,
  })),
  ...['duplicates', 'nfc', 'parallel', 'skip'].map((name) => ({
    name,
    clean: `${name}${name === 'duplicates' ? '' : '-log'}-no-noise-1000a`,
    noisy: `${name}-log-little-global-noise-1000a`,
  })),
];

export async function run(names) {
  const { check, mine, read } = await import('traceflock');
  const open = (name) => read(dataPath('synthetic', `${name}.xes.gz`), { lifecycle: 'all' });
  const figures = ({ fitness, precision }) => `${fitness.toFixed(4)} / ${precision.toFixed(4)}`;
  const row = table('process', 'from the clean log', 'from the noisy log', 'the true net      ');
  for (const process of PROCESSES.filter(({ name }) => !names.length || names.includes(name))) {
    const logs = [await open(process.clean), await open(process.noisy)];
    const cells = [];
    for (const log of logs) cells.push(figures(await check(logs[0], (await mine(log)).model)));
    row(process.name, ...cells, process.net ? figures(await check(logs[0], dataPath('synthetic', process.net))) : '–');
    logs.forEach((log) => log.close());
  }
}
