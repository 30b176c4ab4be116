// Arranges the panels: a header, then either one step or the tabs.
import base from './base.css';
import { button, fill, h, iconButton } from './dom.ts';
import { header } from './header.ts';
import { acceptDrops } from './open-files.ts';
import { mount, type Panel } from './panel.ts';
import { panels } from './panels.ts';
import type { Session } from './session.ts';
import arrangement from './shell.css';
import type { State } from './state.ts';

/** How much interface to show: everything, the model with its scores and Detail slider, or the picture alone. */
export type Ui = 'full' | 'compact' | 'picture';

export const styles = [base, arrangement, ...new Set(panels.map((panel) => panel.styles ?? ''))].join('\n');

export function shell(session: Session, host: HTMLElement, ui: Ui): HTMLElement {
  const offered = (panel: Panel) => ui === 'full' || (panel.compact && (ui === 'compact' || panel.place !== 'side'));
  const placed = (place: Panel['place']) => panels.filter((panel) => panel.place === place && offered(panel));
  const [steps, tabs] = [placed('step'), placed('tab')];
  const stepOf = (state: State) => steps.find((step) => step.shown(state));
  const tabOf = (state: State) =>
    stepOf(state) ? undefined : (tabs.find((tab) => tab.id === state.tab && tab.shown(state)) ?? tabs[0]);

  const framed = (panel: Panel, frame: HTMLElement, visible: (state: State) => boolean) => {
    frame.dataset.panel = panel.id;
    mount(session, panel, frame, visible);
    return frame;
  };
  const side = h('div', { class: 'side', tabindex: 0, role: 'group', 'aria-label': 'About the model' });
  const work = h('div', { class: 'work' });
  session.subscribe(() => (side.hidden = ui === 'picture' || tabOf(session.state) !== tabs[0]));
  side.hidden = true;
  fill(
    side,
    ...placed('side').map((panel) =>
      framed(
        panel,
        h('section', {}, h('h2', {}, panel.title)),
        (state) => tabOf(state) === tabs[0] && panel.shown(state),
      ),
    ),
  );
  const tabRole = ui === 'full' ? 'tabpanel' : 'group';
  fill(
    work,
    ...steps.map((panel) => framed(panel, h('div', { class: 'step' }), (state) => stepOf(state) === panel)),
    ...tabs.map((panel) =>
      framed(
        panel,
        h('div', { class: 'tab', role: tabRole, 'aria-label': panel.title }),
        (state) => tabOf(state) === panel,
      ),
    ),
    side,
  );
  const app = h(
    'div',
    { class: `app ${ui}` },
    ui === 'full' && header(session, host),
    ui === 'full' && tabList(session, tabs, tabOf),
    ...messages(session),
    ...placed('bar').map((panel) =>
      framed(panel, h('div', { class: 'bar' }), (state) => !stepOf(state) && panel.shown(state)),
    ),
    work,
  );
  // A host's shortcuts cannot see that a control in here has the focus, and would turn the page on an arrow key.
  app.addEventListener('keydown', (event) => {
    if (/^(.|Arrow\w+|Home|End)$/.test(event.key) && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  });
  if (ui === 'full') acceptDrops(session, app);
  return app;
}

function tabList(session: Session, tabs: Panel[], tabOf: (state: State) => Panel | undefined): HTMLElement {
  const buttons = tabs.map(({ id, title }) => button(title, () => session.update({ tab: id }), { role: 'tab' }));
  const onkeydown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const shown = buttons.filter((tab) => !tab.hidden);
    const next = shown.at((shown.indexOf(event.target as HTMLButtonElement) + step) % shown.length);
    next?.click();
    next?.focus();
  };
  const list = h('div', { role: 'tablist', 'aria-label': 'Views', hidden: true, onkeydown }, ...buttons);
  session.subscribe(() => {
    const open = tabOf(session.state);
    tabs.forEach((tab, index) => {
      buttons[index].hidden = !tab.shown(session.state);
      buttons[index].tabIndex = tab === open ? 0 : -1;
      buttons[index].setAttribute('aria-selected', `${tab === open}`);
    });
    list.hidden = !open || buttons.filter((tab) => !tab.hidden).length < 2;
  });
  return list;
}

function messages(session: Session): HTMLElement[] {
  const alert = h('div', { class: 'message error', role: 'alert' });
  const dismiss = () => (session.state.phase === 'error' ? session.cancel() : session.update({ error: undefined }));
  session.watch(['error'], ({ error }) => {
    alert.hidden = !error;
    fill(alert, error && h('p', {}, error), error && iconButton('close', 'Dismiss', dismiss));
  });

  const status = h('div', { class: 'toast', role: 'status' });
  let timer: ReturnType<typeof setTimeout>;
  session.watch(['notice'], ({ notice }) => {
    status.textContent = notice ?? '';
    clearTimeout(timer);
    if (notice) timer = setTimeout(() => session.update({ notice: undefined }), 6000);
  });
  return [alert, status];
}
