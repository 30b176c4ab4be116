// The bar chart, and the histogram that is one.
import type { Bin, Bounds, CaseMeasure } from '#core';
import { counted } from '../../format.ts';
import { exactValue, type Unit, unitOf } from '../../words/measures.ts';
import { meter } from '../controls.ts';
import { button, h } from '../dom.ts';
import { addingAll } from '../session/filtering.ts';
import type { Session } from '../session/session.ts';

export interface Bar {
  label: string;
  value?: number | null;
  /** The value in words. */
  text: string;
  choose?(): unknown;
}

/** Upright bars have room for so many labels, and for their values if there are no more bars than this. */
const [MOST_LABELS, MOST_TEXTS] = [8, 16];

/** Upright bars suit an axis such as time. Values below zero are orange. */
export function bars(all: Bar[], isUpright = false): HTMLElement {
  const most = all.reduce((most, { value }) => Math.max(most, Math.abs(value ?? 0)), 0);
  const stride = isUpright ? Math.ceil(all.length / MOST_LABELS) : 1;
  const highest = all.findIndex(({ value }) => Math.abs(value ?? 0) === most);
  const shapes = all.map(({ label, value, text, choose }, index) => {
    const title = `${label}: ${text}`;
    const bar = choose ? button('', choose, { title }) : h('div', { title });
    const height = Math.abs(value ?? 0) / most || 0;
    bar.style.setProperty('--height', `${height}`);
    bar.append(
      h('span', { class: index % stride > 0 && 'spare' }, label),
      meter(height, (value ?? 0) < 0 ? 'warm' : ''),
      h('span', { class: isUpright && all.length > MOST_TEXTS && index !== highest && 'spare' }, text),
    );
    bar.classList.toggle('major', index % (2 * stride) === 0);
    bar.classList.toggle('highest', index === highest);
    return bar;
  });
  return h('div', { class: isUpright ? 'upright' : 'histogram' }, ...shapes);
}

interface Binning {
  /** What the bins count, and what their bounds are. */
  thing: string;
  unit: Unit;
  isWorking: boolean;
  choose?(range: Bounds): void;
}

export function histogram(bins: Bin[], { thing, unit, isWorking, choose }: Binning): HTMLElement {
  const text = (value: number) => exactValue(value, unit, isWorking);
  function label({ from, to }: Bin): string {
    if (to === null) return `${text(from)} or more`;
    // Whole numbers end one before the next bin begins.
    const last = unit === 'count' ? to - 1 : to;
    return last === from ? text(from) : `${text(from)} to ${text(last)}`;
  }
  return bars(
    bins.map((bin) => ({
      label: label(bin),
      value: bin.cases,
      text: counted(bin.cases, thing),
      choose: choose && bin.cases > 0 ? () => choose({ atLeast: bin.from, under: bin.to ?? undefined }) : undefined,
    })),
  );
}

/** A click keeps a bar's cases, and none of the `running` ones that it leaves out. */
export function caseHistogram(session: Session, bins: Bin[], of: CaseMeasure, running: number): HTMLElement {
  const choose = (range: Bounds) =>
    session.moveFilters(
      addingAll([
        ...(running > 0 ? [{ rule: { ended: true } }] : []),
        { rule: of === 'duration' ? { duration: range } : { measure: { of, range } } },
      ]),
    );
  return histogram(bins, { thing: 'case', unit: unitOf(of), isWorking: session.state.isWorking, choose });
}
