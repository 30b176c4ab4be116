import { parseArgs } from 'node:util';
import { compareWithPeers } from '../automata/peers.ts';
import { recover, scale } from '../automata/synthetic.ts';

export const about =
  '[LOG ...] [--only peers|recovery|scaling] [--seed N]: the skeletal miner against ALERGIA and Markov chains, and on random automata';

export async function run(args) {
  const options = { only: { type: 'string' }, seed: { type: 'string', default: '1' } };
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const [traceflock, seed] = [await import('traceflock'), Number(values.seed)];
  const parts = {
    peers: () => compareWithPeers(traceflock, positionals, seed),
    recovery: () => recover(traceflock, seed),
    scaling: () => scale(seed),
  };
  const chosen = Object.keys(parts).filter((name) => name === (values.only ?? name));
  if (chosen.length === 0) throw new Error(`--only takes one of: ${Object.keys(parts).join(', ')}.`);
  for (const name of chosen) {
    await parts[name]();
    console.log();
  }
}
