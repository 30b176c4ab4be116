// The model with a view's own marks, beside that view's lists.
import type { Overlay } from '../../draw/diagram.ts';
import { diagramOf } from '../../draw/model-diagram.ts';
import type { Model } from '../../model.ts';
import { type Child, h } from '../dom.ts';
import type { Session } from '../session.ts';
import type { Selection, State } from '../state.ts';
import { TabPicture } from '../tab-picture.ts';

/** Whether cases can be led through the model. */
export const isAlignable = <Kind extends Model>(model: Kind | undefined): model is Kind =>
  model !== undefined && (model.kind !== 'net' || model.sound);

export const whyNotAlignable = ({ model, phase }: State): string =>
  model
    ? 'This net is not sound, so cases cannot be led through it.'
    : phase === 'mining'
      ? 'Waiting for a first model…'
      : 'There is no model.';

let turn: Promise<unknown> = Promise.resolve();

/** Models stream in faster than a large log aligns, so work waits here, where it can still be dropped. */
export async function inTurn<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  const result = turn.then(() => (signal.throwIfAborted(), work()));
  turn = result.catch(() => 'The caller hears of it.');
  const value = await result;
  signal.throwIfAborted();
  return value;
}

export class ModelBeside extends TabPicture {
  readonly element: HTMLElement;

  constructor(session: Session, tab: string, aside: Child[], onSelect?: (selection?: Selection) => void) {
    super(session, tab, onSelect);
    this.element = h('div', { class: 'beside' }, h('div', { class: 'aside stack' }, ...aside), this.view.element);
  }

  show(model: State['model'], overlay?: Overlay): void {
    this.draw(model && { diagram: diagramOf(model), layout: model.layout, overlay });
  }
}
