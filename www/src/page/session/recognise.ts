// A project's own log needs no question that the release which saved it did not ask.
import { EventLog } from '../../engine/event-log.ts';
import type { Question } from '../../read/error.ts';
import type { ReadOptions } from '../../read/options.ts';
import type { Request } from './state.ts';

/** Each try reads the whole log. */
const MOST_TRIES = 8;

/** The log, read with the answers under which it has the project's fingerprint, if there are such. */
export async function recognise({ files, options, project }: Request, question: Question, signal: AbortSignal) {
  const answered = (given: ReadOptions, { answers = [] }: Partial<Question> = {}): ReadOptions[] =>
    answers.map((answer) => ({ ...given, ...answer.options }));
  const untried = answered(options, question);
  for (let tries = 0; project && untried.length > 0 && tries < MOST_TRIES; tries++) {
    const options = untried.shift()!;
    const log = await EventLog.open(files, options, { signal }).catch((error: Error & { question?: Question }) => {
      signal.throwIfAborted();
      untried.unshift(...answered(options, error.question));
    });
    if (log && (await log.call('fingerprint')) === project.log.hash) return { log, options };
    log?.close();
  }
}
