// Arranges the panels: messages and bars, then either one step or a tab.
import base from './base.css';
import { fill, h, iconButton } from './dom.ts';
import { inFront, mount, type Panel, placed } from './panel.ts';
import type { Session } from './session/session.ts';
import type { View } from './session/view.ts';
import arrangement from './shell.css';

/** How much interface to show: everything, the model with its scores and Detail slider, or the picture alone. */
export type Ui = 'full' | 'compact' | 'picture';

export const stylesOf = (panels: Panel[]): string =>
  [base, arrangement, ...new Set(panels.map((panel) => panel.styles ?? ''))].join('\n');

export function shell(session: Session, panels: Panel[], ui: Ui): HTMLElement {
  const all = (
    place: Panel['place'],
    frame: (panel: Panel) => HTMLElement,
    visible: (state: View, panel: Panel) => boolean,
  ) => placed(panels, place).map((panel) => mount(session, panel, frame(panel), (state) => visible(state, panel)));
  const isInFront = (state: View, panel: Panel) => inFront(panels, state) === panel;

  const sections = all(
    'side',
    ({ title }) => h('section', {}, h('h2', {}, title)),
    (state, { beside = ['model'], shown }) => beside.includes(inFront(panels, state).id) && shown(state),
  );
  const side = h('div', { class: 'side', tabindex: 0, role: 'group', 'aria-label': 'About the model' }, ...sections);
  const arrange = () => (side.hidden = sections.every((section) => section.hidden));
  session.subscribe(arrange);
  arrange();

  const role = ui === 'full' ? 'tabpanel' : 'group';
  const app = h(
    'div',
    { class: `app ${ui}` },
    ...messages(session),
    ...all(
      'bar',
      () => h('div', { class: 'bar' }),
      (state, panel) => state.phase !== 'reading' && state.phase !== 'mapping' && panel.shown(state),
    ),
    h(
      'div',
      { class: 'work' },
      ...all('step', () => h('div', { class: 'step' }), isInFront),
      ...all('tab', ({ title }) => h('div', { class: 'tab', role, 'aria-label': title }), isInFront),
      side,
    ),
  );
  // A host's shortcuts cannot see that a control in here has the focus, and would turn the page on an arrow key.
  app.addEventListener('keydown', (event) => {
    if (/^(.|Arrow\w+|Home|End)$/.test(event.key) && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  });
  return app;
}

function messages(session: Session): HTMLElement[] {
  const alert = h('div', { class: 'message error', role: 'alert' });
  session.watch(['error'], ({ error }) => {
    alert.hidden = !error;
    fill(
      alert,
      error && h('p', {}, error.message),
      error && iconButton('close', 'Dismiss', () => session.act('dismiss')),
    );
  });

  const status = h('div', { class: 'toast', role: 'status' });
  let timer: ReturnType<typeof setTimeout>;
  session.watch(['notice'], ({ notice }) => {
    status.textContent = notice ?? '';
    clearTimeout(timer);
    if (notice) timer = setTimeout(() => session.act('notify'), 6000);
  });
  return [alert, status];
}
