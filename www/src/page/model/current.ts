// Names the current model or the map, and offers to keep, close or replace it.
import type { Canvas } from '#core';
import { choice } from '../controls.ts';
import { button, h } from '../dom.ts';
import type { Panel, PanelContext } from '../panel.ts';
import { needOf } from '../session/view.ts';

export function modelHeading({ session, watch }: PanelContext): HTMLElement {
  const name = h('h2');
  const toggle = button('', () => session.act(session.state.held ? 'closeModel' : 'keepModel'));
  const open = h('label', { class: 'button', for: 'file' }, 'Open a model…');
  const canvas: HTMLSelectElement = choice('Drawn on', { map: 'On the map', model: 'Along the model' }, () =>
    session.act('paintOn', canvas.value as Canvas),
  );
  watch(['shownName', 'held', 'shown', 'tab', 'canvases'], (state) => {
    const { shownName, held, shown, tab, canvases } = state;
    name.textContent = name.title = shownName;
    toggle.textContent = held ? 'Close this model' : 'Keep this model';
    toggle.title = held ? `Go back to the ${held.beneath ? 'kept' : 'mined'} model` : 'Filters will only recount it';
    open.hidden = needOf(state) === 'map';
    toggle.hidden = open.hidden || (held ? held.origin === 'project' : !shown);
    canvas.hidden = !canvases[tab];
    canvas.value = canvases[tab] ?? '';
  });
  return h('div', { class: 'row model-heading' }, name, toggle, open, canvas);
}

export const currentModel: Panel = {
  id: 'current-model',
  title: 'Current model',
  place: 'corner',
  // That tab has the same as its heading.
  shown: ({ tab }) => tab !== 'check',
  create: modelHeading,
};
