// SVG as plain data, so that one picture serves the page and, without a DOM, files.

export type Attributes = Record<string, string | number | undefined>;

export interface SvgNode {
  tag: string;
  attributes: Attributes;
  children: (SvgNode | string)[];
}

const NAMESPACE = 'http://www.w3.org/2000/svg';

export function svg(
  tag: string,
  attributes: Attributes = {},
  ...children: (SvgNode | string | false | undefined)[]
): SvgNode {
  return { tag, attributes, children: children.filter((child) => child !== false && child !== undefined) };
}

const given = (attributes: Attributes) => Object.entries(attributes).filter(([, value]) => value !== undefined);

export function toElement({ tag, attributes, children }: SvgNode): SVGElement {
  const element = document.createElementNS(NAMESPACE, tag);
  for (const name in attributes) if (attributes[name] !== undefined) element.setAttribute(name, `${attributes[name]}`);
  for (const child of children) element.append(typeof child === 'string' ? child : toElement(child));
  return element;
}

/** Escapes text for XML and HTML, and replaces the characters that XML cannot hold. */
export function escaped(text: string): string {
  return text
    .replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd')
    .replace(/[&<>"]/g, (sign) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' }[sign]};`);
}

export function toMarkup({ tag, attributes, children }: SvgNode): string {
  const all = given(tag === 'svg' ? { xmlns: NAMESPACE, ...attributes } : attributes);
  const opening = [tag, ...all.map(([name, value]) => `${name}="${escaped(`${value}`)}"`)].join(' ');
  const content = children.map((child) => (typeof child === 'string' ? escaped(child) : toMarkup(child))).join('');
  return (content ? `<${opening}>${content}</${tag}>` : `<${opening}/>`) + (tag === 'g' || tag === 'svg' ? '\n' : '');
}
