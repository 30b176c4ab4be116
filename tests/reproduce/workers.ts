// The processes that do the runs. Each takes a line of JSON and answers with one.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { root } from '../support/paths.ts';
import { python } from '../support/python.ts';

/** There is a process for each core already, and idle threads of numerical libraries spin. */
const PYTHON_ENVIRONMENT = { OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1', PYTHONHASHSEED: '0' };

function start(program, args, env) {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const closed = new Promise((resolve) => child.on('close', resolve));
  let complaints = '';
  child.stderr.on('data', (text) => (complaints = `${complaints}${text}`.slice(-2000)));
  child.stdin.on('error', () => 'The missing answer tells that it has ended.');
  return {
    async ask(job) {
      child.stdin.write(`${JSON.stringify(job)}\n`);
      const { done, value } = await answers.next();
      if (!done) return JSON.parse(value);
      await closed;
      throw new Error(`${program} failed: ${complaints}`);
    },
    end: () => child.kill(),
  };
}

/** The native `program` of worker/, and PM4Py beside it once that is asked. */
export function startWorker(program) {
  const core = start(program, []);
  let peers;
  return {
    ask: core.ask,
    askPeer: (job) => (peers ??= start(python, [join(root, 'tests/reproduce/peers.py')], PYTHON_ENVIRONMENT)).ask(job),
    end: () => [core, peers].forEach((each) => each?.end()),
  };
}

/** The results of `work(worker, item)` in the order of the `items`. Each worker takes the next when it is free. */
export async function shareOut(workers, items, work) {
  const [results, queue] = [[], items.entries()];
  await Promise.all(
    workers.map(async (worker) => {
      for (const [index, item] of queue) results[index] = await work(worker, item);
    }),
  );
  return results;
}
