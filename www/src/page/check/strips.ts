// The cases' alignments, each as a strip of its steps.
import type { Alignment, Pattern } from '#core';
import type { Checked } from '../../engine/check.ts';
import { counted, formatCount, formatScore } from '../../format.ts';
import { Latest } from '../../latest.ts';
import { inPortions, toggleIn } from '../controls.ts';
import { button, fill, h, save } from '../dom.ts';
import { fileName } from '../file-name.ts';
import type { Session } from '../session/session.ts';
import { KIND_NAMES } from './summary.ts';

const PAGE = 20;
const FIRST_STEPS = 100;
const SHOWN_IDS = 4;
const SIGNS = { matched: '', skipped: '− ', unexpected: '+ ', silent: '' };

const step = (kind: keyof typeof SIGNS, text: string | null) =>
  h('li', { class: kind, title: kind }, `${SIGNS[kind]}${text}`);

export class Strips {
  readonly element: HTMLElement;
  private readonly heading = h('h2');
  private readonly list = h('div', { class: 'stack' });
  private readonly search = h('input', {
    type: 'search',
    placeholder: 'Case id',
    'aria-label': 'Find a case by its id',
    oninput: () => this.load(0),
  });
  private readonly more = button('Show more', () => this.load(this.list.childElementCount), { hidden: true });
  private readonly none = h('p', { class: 'note', hidden: true }, 'No case matches.');
  private pattern?: Pattern;
  private readonly latest = new Latest();

  constructor(
    private readonly session: Session,
    private readonly checked: Checked,
    private readonly onChoose: (alignment?: Alignment) => void,
  ) {
    const download = () =>
      session.attempt(async () => save(fileName(session.state, '-deviations.csv'), await checked.csv()));
    const tools = h('div', { class: 'row' }, this.search, button('Save deviating cases (CSV)', download));
    const key = [step('matched', 'As modelled'), step('skipped', 'Skipped'), step('unexpected', 'Unexpected')];
    this.element = h(
      'section',
      { class: 'card stack' },
      h('div', { class: 'row spread' }, this.heading, tools),
      h('ol', { class: 'strip key', 'aria-label': 'Key' }, ...key),
      this.list,
      this.none,
      this.more,
    );
    this.show();
  }

  /** Lists the cases with one pattern, or all. */
  show(pattern?: Pattern): void {
    this.pattern = pattern;
    this.heading.textContent = pattern ? `Cases · ${KIND_NAMES[pattern.kind]}: ${pattern.activity}` : 'Cases';
    this.load(0);
  }

  private load(from: number): void {
    const signal = this.latest.next();
    const { kind, activity } = this.pattern ?? {};
    this.session.attempt(async () => {
      const { total, alignments } = await this.checked.alignments({
        kind,
        activity,
        search: this.search.value,
        from,
        count: PAGE,
      });
      if (signal.aborted) return;
      if (from === 0) fill(this.list);
      this.list.append(...alignments.map((alignment) => this.strip(alignment)));
      this.more.hidden = from + alignments.length >= total;
      this.none.hidden = total > 0;
    });
  }

  private strip(alignment: Alignment): HTMLElement {
    const { ids, cases, cost, fitness, moves } = alignment;
    const others = ids.length > SHOWN_IDS ? ` and ${formatCount(ids.length - SHOWN_IDS)} more` : '';
    const verdict = cost === 0 ? 'no deviation' : `${counted(cost, 'deviation')}, fitness ${formatScore(fitness)}`;
    const chooser = toggleIn(this.list, 'Show on the model', (on) => this.onChoose(on ? alignment : undefined));
    const about = h('span', { class: 'note' }, ` · ${verdict} · ${ids.slice(0, SHOWN_IDS).join(', ')}${others}`);
    const strip = h('ol', { class: 'strip' });
    const visible = moves.filter(({ kind }) => kind !== 'silent');
    const more = inPortions(strip, visible, ({ kind, activity }) => step(kind, activity), FIRST_STEPS);
    const title = h('p', {}, h('strong', {}, counted(cases, 'case')), about);
    return h('article', { class: 'alignment' }, h('div', { class: 'row spread' }, title, chooser), strip, more);
  }
}
