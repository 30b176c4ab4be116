// Names the current model, and offers to keep, close or replace it.
import { button, h } from '../dom.ts';
import type { Panel, PanelContext } from '../panel.ts';

export function modelHeading({ session, watch }: PanelContext): HTMLElement {
  const name = h('h2');
  const toggle = button('', () => session.act(session.state.held ? 'closeModel' : 'keepModel'));
  watch(['modelName', 'held', 'shown'], ({ modelName, held, shown }) => {
    name.textContent = name.title = modelName;
    toggle.textContent = held ? 'Close this model' : 'Keep this model';
    toggle.title = held ? 'Go back to mining a model of the selected cases' : 'Filters will only recount it';
    toggle.hidden = held ? held.origin === 'project' : !shown;
  });
  const open = h('label', { class: 'button', for: 'file' }, 'Open a model…');
  return h('div', { class: 'row model-heading' }, name, toggle, open);
}

export const currentModel: Panel = {
  id: 'current-model',
  title: 'Current model',
  place: 'corner',
  // That tab has the same as its heading.
  shown: ({ tab }) => tab !== 'check',
  create: modelHeading,
};
