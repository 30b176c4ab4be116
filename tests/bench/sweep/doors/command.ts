// Each call starts Node and reads the log. The miners that run here have their full budget.
import { join } from 'node:path';
import { traceflock } from '../../../support/command.ts';

export function open({ input, folder }) {
  const reading = Object.entries(input.reading).flatMap(([name, value]) => [`--${name}`, value]);
  const out = (name) => ['--out', join(folder, name)];
  const call =
    (...args) =>
    () => {
      const { status, stderr } = traceflock(...args);
      if (status !== 0) throw new Error(stderr);
    };
  const onLog = (name, ...args) => call(name, input.log, ...reading, ...args);
  const features = {
    inspect: onLog('inspect'),
    'mine swarm': onLog('mine', ...out('net.json')),
    'mine skeletal': onLog('mine', '--miner', 'skeletal', ...out('automaton.svg')),
    check: [
      ...(input.net ? [] : ['mine swarm']),
      onLog('check', input.net ?? join(folder, 'net.json'), ...out('deviations.csv')),
    ],
  };
  return { features };
}
