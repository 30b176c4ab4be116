// The log checked against the current model: its Petri net beside the deviations.
import type { Pattern } from '#core';
import type { Layout, Overlay } from '../../draw/diagram.ts';
import { diagramOf, isTooLarge } from '../../draw/model-diagram.ts';
import { checkCases, type Checked } from '../../engine/check.ts';
import { layOutDiagram } from '../../engine/export.ts';
import { Latest } from '../../latest.ts';
import type { Model } from '../../model.ts';
import { note } from '../controls.ts';
import { button, fill, h } from '../dom.ts';
import { modelHeading } from '../model/current.ts';
import type { Panel } from '../panel.ts';
import { leavesNothing } from '../session/filtering.ts';
import type { Session } from '../session/session.ts';
import type { View } from '../session/view.ts';
import { TabPicture } from '../tab-picture.ts';
import styles from './check.css';
import { caseMarks, deviationMarks, flawMarks } from './marks.ts';
import { Strips } from './strips.ts';
import { patternTable, summary } from './summary.ts';

export const conformance: Panel = {
  id: 'check',
  title: 'Conformance',
  place: 'tab',
  ownView: 'Deviations',
  needs: 'model',
  styles,
  shown: ({ log, held }) => Boolean(log ?? held),
  create(context) {
    const { session, watch } = context;
    const picture = new TabPicture(session, 'check');
    const findings = h('div', { class: 'findings' });
    const checking = new Latest();

    async function check({ log, model, filtering }: View, outdated: AbortSignal): Promise<void> {
      const signal = checking.next();
      outdated.addEventListener('abort', () => checking.next());
      picture.draw();
      if (leavesNothing(filtering)) return fill(findings, note('Without cases there is nothing to check.'));
      if (!model) return fill(findings, note('The check starts once a model has been mined, or dropped here.'));
      const stopped = (why: string) =>
        fill(findings, h('p', {}, why, ' ', button('Check again', checkAgain, { class: 'link' })));
      const cancel = () => {
        checking.next();
        stopped('The check was cancelled.');
      };
      const status = h('div', { class: 'row spread' }, 'Aligning the cases…', button('Cancel', cancel));
      fill(findings, h('div', { class: 'card stack' }, status, h('progress', { 'aria-label': 'Checking' })));
      // It is looked up, since the result would keep it alive long after it has left the page.
      const onProgress = (share: number) => findings.querySelector('progress')?.setAttribute('value', `${share}`);
      try {
        const checked = await checkCases(log, model, { signal, onProgress });
        await present(session, picture, findings, checked, signal);
      } catch (error) {
        if (signal.aborted) return;
        stopped('The check failed.');
        throw error;
      }
    }
    const checkAgain = watch(['model', 'filtering'], check);

    return h(
      'div',
      { class: 'conformance' },
      picture.view.element,
      h(
        'div',
        { class: 'findings', tabindex: 0, role: 'group', 'aria-label': 'Findings' },
        modelHeading(context),
        findings,
      ),
    );
  },
};

/** Shows the findings at once, and the net when it has been laid out. */
async function present(
  session: Session,
  picture: TabPicture,
  findings: HTMLElement,
  checked: Checked,
  signal: AbortSignal,
): Promise<void> {
  const hasAlignments = checked.cases > 0 && checked.cost !== null;
  const net: Model = hasAlignments ? await checked.countedNet() : { ...checked.model, kind: 'petriNet' };
  signal.throwIfAborted();
  const diagram = diagramOf(net);
  // Here they are marked where they happen.
  for (const node of diagram.nodes) node.deviations = undefined;
  const tooLarge = isTooLarge(net);
  let layout: Layout | undefined = undefined;
  let pattern: Pattern | undefined;
  let overlay = hasAlignments || !checked.flaw ? deviationMarks(checked) : flawMarks(checked, diagram);
  const mark = (marks: Overlay = deviationMarks(checked, pattern?.activity)) => {
    overlay = marks;
    if (layout) picture.draw({ diagram, layout, overlay });
  };
  const strips = hasAlignments && new Strips(session, checked, (one) => mark(one && caseMarks(checked, diagram, one)));
  const choose = (chosen?: Pattern) => {
    pattern = chosen;
    if (strips) strips.show(pattern);
    mark();
  };
  const toggleFlaw = () =>
    mark(overlay.legend === flawMarks(checked, diagram).legend ? undefined : flawMarks(checked, diagram));
  fill(
    findings,
    h(
      'section',
      { class: 'card stack' },
      ...summary(checked, toggleFlaw),
      tooLarge && note(`This ${diagram.title} is too large to draw.`),
    ),
    checked.patterns.length > 0 && patternTable(checked, choose),
    strips && strips.element,
  );
  if (tooLarge) return;
  layout = await layOutDiagram(diagram, signal);
  mark(overlay);
}
