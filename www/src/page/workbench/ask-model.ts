// Questions about the selected cases on the shown model.
import type { LoadedModel } from '#core';
import type { EventLog } from '../../engine/event-log.ts';
import type { Remote } from '../../engine/remote.ts';
import { isAlignable } from '../../model.ts';
import { whyNoPicture } from '../model/waiting.ts';
import type { Session } from '../session/session.ts';
import type { View } from '../session/view.ts';

/** Gives nothing if there is no model that cases can be led through. */
export async function askModel<Answer>(
  session: Session,
  signal: AbortSignal,
  ask: (log: EventLog, model: Remote<LoadedModel>) => Promise<Answer>,
): Promise<Answer | undefined> {
  const { log, asked } = session.state;
  const answer =
    log && asked && isAlignable(asked) ? await session.inTurn(signal, () => ask(log, log.loaded(asked))) : undefined;
  signal.throwIfAborted();
  return answer;
}

export const whyNoAnswer = (state: View): string =>
  state.shown ? 'This net is not sound, so cases cannot be led through it.' : whyNoPicture(state);
