// The names of the tabs, and what stands beside them.
import { button, h } from './dom.ts';
import { inFront, mount, type Panel, placed } from './panel.ts';
import type { Session } from './session/session.ts';

export function tabList(session: Session, panels: Panel[]): HTMLElement {
  const tabs = placed(panels, 'tab');
  const buttons = tabs.map(({ id, title }) => button(title, () => session.act('showTab', id), { role: 'tab' }));
  const onkeydown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const shown = buttons.filter((tab) => !tab.hidden);
    const next = shown.at((shown.indexOf(event.target as HTMLButtonElement) + step) % shown.length);
    next?.click();
    next?.focus();
  };
  const row = h(
    'div',
    { class: 'tabs' },
    h('div', { role: 'tablist', 'aria-label': 'Views', onkeydown }, ...buttons),
    ...placed(panels, 'corner').map((panel) => mount(session, panel, h('div', { class: 'corner' }), panel.shown)),
  );
  function refresh(): void {
    const open = inFront(panels, session.state);
    tabs.forEach((tab, index) => {
      buttons[index].hidden = !tab.shown(session.state);
      buttons[index].tabIndex = tab === open ? 0 : -1;
      buttons[index].setAttribute('aria-selected', `${tab === open}`);
    });
    row.hidden = open.place !== 'tab';
  }
  session.subscribe(refresh);
  refresh();
  return row;
}
