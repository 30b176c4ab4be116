// Collects the cells of one door and one input, and starts afresh after a feature that hangs or crashes.
import { fork } from 'node:child_process';
import { once } from 'node:events';

/** Resolves to a map from each feature to `{ seconds, blocked }` or `{ error }`. */
export async function measureDoor(job) {
  const cells = new Map();
  const failed = [];
  for (;;) {
    const argument = JSON.stringify({ ...job, known: [...cells.keys()], failed });
    const child = fork(new URL('one-door.ts', import.meta.url), [argument]);
    let running, timer, timedOut;
    child.on('message', ({ name, started, cell, wanted }) => {
      clearTimeout(timer);
      running = started && name;
      // Chromium ends by itself when its pipe closes.
      if (started) timer = setTimeout(() => (timedOut = child.kill('SIGKILL')), 1000 * job.limit);
      else if (wanted || cell.error) cells.set(name, cell);
    });
    const [status] = await once(child, 'close');
    clearTimeout(timer);
    if (status === 0) return cells;
    if (!running) throw new Error(`The ${job.door} could not be started.`);
    cells.set(running, { error: timedOut ? `over ${job.limit} s` : 'crashed' });
    failed.push(running);
  }
}
