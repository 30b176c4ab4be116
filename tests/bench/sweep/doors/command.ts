// Each call starts Node and reads the log. The default miner has its full budget here.
import { join } from 'node:path';
import { traceflock } from '../../../support/command.ts';

export function open({ input, effort, folder }) {
  const reading = Object.entries(input.reading).flatMap(([name, value]) => [`--${name}`, value]);
  const out = (name) => ['--out', join(folder, name)];
  const call =
    (...args) =>
    () => {
      const { status, stderr } = traceflock(...args);
      if (status !== 0) throw new Error(stderr);
    };
  const onLog = (name, ...args) => call(name, input.log, ...reading, ...args);
  const mined = join(folder, 'net.json');
  const onReference = (feature) => (input.net ? feature(input.net) : ['mine swarm in full', feature(mined)]);
  const features = {
    inspect: onLog('inspect'),
    map: onLog('map', ...out('map.svg')),
    breakdown: onLog('breakdown', '--by', 'start:month'),
    why: onLog('why', '--measure', 'rework'),
    'mine swarm in full': onLog('mine', '--out', mined),
    'mine skeletal': onLog('mine', '--miner', 'skeletal', '--effort', `${effort}`, ...out('automaton.svg')),
    check: onReference((net) => onLog('check', net, ...out('deviations.csv'))),
    simulate: onReference((net) => call('simulate', net, ...out('simulated.xes'))),
    compare: ['mine swarm in full', call('compare', input.net ?? mined, mined)],
  };
  return { features };
}
