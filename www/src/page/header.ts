// The page's top line: what is open, and the ways in and out.
import { counted } from '../format.ts';
import { button, fill, h, icon, iconButton, REPEATS } from './dom.ts';
import type { ExportEntry } from './exports.ts';
import { filePicker } from './open-files.ts';
import type { Session } from './session/session.ts';

export function header(session: Session, host: HTMLElement, exports: ExportEntry[]): HTMLElement {
  const name = h('strong');
  const counts = h('span');
  const reading = h('p', { class: 'reading' });
  const report = button('Import report', () => session.act('showTab', 'import'), { class: 'link' });
  const close = button('Close', () => session.act('close'), { title: 'Back to the first screen' });
  session.watch(['name', 'log'], (state) => {
    close.hidden = state.name === undefined;
    const read = state.log?.report;
    name.textContent = state.name ?? '';
    reading.hidden = !read;
    fill(reading, `${read?.summary} · `, report);
    counts.textContent = read
      ? [
          counted(read.cases, 'case'),
          counted(read.events, 'event'),
          counted(read.activities, 'activity', 'activities'),
        ].join(' · ')
      : '';
  });
  const switchTheme = () => {
    // The text is light exactly when the scheme in force is dark, whoever chose it.
    const dark = Number(/\d+/.exec(getComputedStyle(name).color)) > 128;
    host.setAttribute('theme', dark ? 'light' : 'dark');
  };
  return h(
    'header',
    {},
    h('div', { class: 'brand' }, icon('flock'), h(host.hasAttribute('standalone') ? 'h1' : 'span', {}, 'Traceflock')),
    h('div', { class: 'subject' }, name, counts),
    h('span', { class: 'private' }, icon('lock'), 'Stays on this device'),
    h('label', { class: 'button' }, 'Open…', filePicker(session)),
    close,
    exportMenu(session, exports),
    iconButton('theme', 'Switch between light and dark', switchTheme, REPEATS),
    reading,
  );
}

function exportMenu(session: Session, entries: ExportEntry[]): HTMLElement {
  const list = h('div', { class: 'menu', hidden: true });
  const opener = button('Export', () => toggle(Boolean(list.hidden)), { class: 'primary', 'aria-expanded': 'false' });
  const available = () => entries.filter((entry) => entry.shown(session.state));

  function toggle(open: boolean): void {
    list.hidden = !open;
    opener.setAttribute('aria-expanded', `${open}`);
    if (open) fill(list, ...available().map((entry) => button(entry.title, () => choose(entry))));
  }
  function choose(entry: ExportEntry): void {
    opener.focus();
    toggle(false);
    session.attempt(() => entry.run(session));
  }
  const onkeydown = (event: KeyboardEvent) => {
    if (event.key !== 'Escape') return;
    opener.focus();
    toggle(false);
  };
  const onfocusout = (event: FocusEvent) => anchor.contains(event.relatedTarget as Node) || toggle(false);
  // Safari does not focus a pressed button, which would close the menu before its click.
  const onmousedown = (event: MouseEvent) => {
    event.preventDefault();
    opener.focus();
  };
  const anchor: HTMLElement = h('div', { class: 'menu-anchor', onkeydown, onfocusout, onmousedown }, opener, list);
  session.watch(['held', 'log'], () => (anchor.hidden = available().length === 0));
  return anchor;
}
