// Builds elements. Strings only ever become text, so a log cannot inject markup.
import { svg, toElement } from '../draw/svg.ts';

export type Child = Node | string | false | undefined | null;

type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;

/** An attribute that is a function is a listener, as in `onclick`; one that is false or undefined is left out. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? '' : `${value}`);
  }
  fill(element, ...children);
  return element;
}

/** Replaces an element's children. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** The attribute of a button that is meant to be pressed in quick succession. */
export const REPEATS = { 'data-repeats': true };

/** A double click presses it once: by the second click, the button in its place may well do something else. */
export function button(label: Child, press: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  const onclick = ({ detail }: MouseEvent) => (detail < 2 || attributes['data-repeats']) && press();
  return h('button', { type: 'button', onclick, ...attributes }, label);
}

/** A control with its label. */
export function field(label: string, control: HTMLElement): HTMLElement {
  return h('label', { class: 'field' }, h('span', {}, label), control);
}

/** Large figures with their names, in a row. */
export function figures(...entries: ([name: string, value: string, meaning?: string] | false)[]): HTMLElement {
  const shown = entries.filter((entry) => entry !== false);
  return h(
    'dl',
    { class: 'figures' },
    ...shown.map(([name, value, title]) => h('div', { title }, h('dt', {}, name), h('dd', {}, value))),
  );
}

const ICONS = {
  flock: 'M2 15l4-3 4 3M8 8l4-3 4 3M14 19l4-3 4 3',
  lock: 'M6 11h12v9H6zM9 11V8a3 3 0 0 1 6 0v3',
  upload: 'M12 16V4M7 9l5-5 5 5M4 16v4h16v-4',
  theme: 'M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  undo: 'M9 5L4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3',
  redo: 'M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3',
  swap: 'M5 9h14l-4-4M19 15H5l4 4',
  edit: 'M4 20l1-5L16 4l4 4L9 19z',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2',
  close: 'M6 6l12 12M18 6L6 18',
};

export function icon(name: keyof typeof ICONS): SVGElement {
  return toElement(
    svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d: ICONS[name] })),
  );
}

export function iconButton(
  name: keyof typeof ICONS,
  label: string,
  press: () => unknown,
  attributes: Attributes = {},
): HTMLButtonElement {
  return button(icon(name), press, { class: 'square', title: label, 'aria-label': label, ...attributes });
}

/** Offers a file to the user. */
export function save(name: string, content: BlobPart): void {
  const url = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  h('a', { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
