// The names of the tabs, the views of the open one, and what stands beside them.
import type { Canvas } from '#core';
import { button, h } from './dom.ts';
import { inFront, mount, type Panel, placed } from './panel.ts';
import type { Session } from './session/session.ts';

export function tabList(session: Session, panels: Panel[]): HTMLElement {
  const views = placed(panels, 'tab');
  const tabs = views.filter(({ under }) => !under);
  const tabOf = ({ id, under = [id] }: Panel) => (under.length > 1 ? session.state.canvases[id] : under[0]);
  const openTab = () => tabOf(inFront(panels, session.state));

  const tabButtons = tabs.map(({ id, title }) => button(title, () => session.act('showTab', id), { role: 'tab' }));
  const viewButtons = views.map(({ id, title, ownView, under = [] }) =>
    button(ownView ?? title, () => session.act('showTab', id, under.length > 1 ? (openTab() as Canvas) : undefined)),
  );
  const onkeydown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const shown = tabButtons.filter((tab) => !tab.hidden);
    const next = shown.at((shown.indexOf(event.target as HTMLButtonElement) + step) % shown.length);
    next?.click();
    next?.focus();
  };
  const switcher = h('div', { class: 'views', role: 'group', 'aria-label': 'Views of this tab' }, ...viewButtons);
  const row = h(
    'div',
    { class: 'tabs' },
    h('div', { role: 'tablist', 'aria-label': 'Views', onkeydown }, ...tabButtons),
    switcher,
    ...placed(panels, 'corner').map((panel) => mount(session, panel, h('div', { class: 'corner' }), panel.shown)),
  );
  function refresh(): void {
    const [front, open] = [inFront(panels, session.state), openTab()];
    tabs.forEach((tab, index) => {
      tabButtons[index].hidden = !tab.shown(session.state);
      tabButtons[index].tabIndex = tab.id === (open ?? tabs[0].id) ? 0 : -1;
      tabButtons[index].setAttribute('aria-selected', `${tab.id === open}`);
    });
    views.forEach((view, index) => {
      viewButtons[index].hidden = !(view.under ?? [view.id]).some((tab) => tab === open) || !view.shown(session.state);
      viewButtons[index].setAttribute('aria-pressed', `${view === front}`);
    });
    switcher.hidden = viewButtons.filter(({ hidden }) => !hidden).length < 2;
    row.hidden = front.place !== 'tab';
  }
  session.subscribe(refresh);
  refresh();
  return row;
}
