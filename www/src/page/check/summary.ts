// A check's figures, its verdict on the model, and the deviation patterns.
import type { Pattern, Report } from '#core';
import { counted, formatCount, formatShare } from '../../format.ts';
import { card, inPortions, toggleIn, note } from '../controls.ts';
import { button, type Child, figures, h } from '../dom.ts';
import { qualityFigures } from '../model/scores.ts';

const FIRST_PATTERNS = 8;

export const KIND_NAMES = { skipped: 'Skipped', unexpected: 'Unexpected', moved: 'Out of order', repeated: 'Repeated' };

export function summary(report: Report, showFlaw: () => void): Child[] {
  const { cases, deviatingCases, flaw, sound } = report;
  const hasFigures = cases > 0 && deviatingCases !== null;
  const names = (title: string, names: string[]) =>
    cases > 0 &&
    names.length > 0 &&
    h(
      'details',
      { open: names.length <= 12 },
      h('summary', {}, `${counted(names.length, 'activity', 'activities')} ${title}`),
      h('ul', { class: 'chips' }, ...names.map((name) => h('li', {}, name))),
    );
  return [
    hasFigures &&
      figures(
        ['Deviating cases', `${formatCount(deviatingCases)} of ${formatCount(cases)}`],
        ...qualityFigures(report),
      ),
    sound && note('The model is sound: every case can finish.'),
    flaw &&
      h(
        'p',
        { class: 'warning' },
        `The model is not sound. ${flaw.reason} `,
        hasFigures && button('Show where', showFlaw, { class: 'link' }),
      ),
    ...report.warnings.map((warning) => h('p', { class: 'warning' }, warning)),
    names('only in the log', report.onlyInLog),
    names('only in the model', report.onlyInModel),
    cases === 0 && h('p', {}, 'Drop an event log here to check it against this model.'),
  ];
}

export function patternTable({ patterns, cases }: Report, onChoose: (pattern?: Pattern) => void): HTMLElement {
  const body = h('tbody');
  const row = (pattern: Pattern) => {
    const name = `${KIND_NAMES[pattern.kind]}: ${pattern.activity}`;
    const chooser = toggleIn(body, name, (on) => onChoose(on ? pattern : undefined));
    const share = pattern.cases / cases;
    return h(
      'tr',
      {},
      h('td', {}, chooser),
      h('td', { class: 'number' }, formatCount(pattern.cases)),
      h('td', { class: 'number share' }, h('progress', { value: share, 'aria-hidden': 'true' }), formatShare(share)),
      h('td', { class: 'number' }, formatCount(pattern.times)),
    );
  };
  const more = inPortions(body, patterns, row, FIRST_PATTERNS);
  const numbers = ['Cases', 'Share', 'Times'].map((title) => h('th', { class: 'number' }, title));
  const head = h('thead', {}, h('tr', {}, h('th', {}, 'Deviation'), ...numbers));
  return card('Deviations', h('table', {}, head, body), h('div', {}, more));
}
