// The log checked against a dropped model, or else the mined one: the Petri net beside the deviations.
import type { Layout, Overlay } from '../../draw/diagram.ts';
import { petriDiagram } from '../../draw/petri-diagram.ts';
import type { Pattern } from '../../engine/check-types.ts';
import { type Checked, checkNet, netOf } from '../../engine/check.ts';
import { layOutDiagram } from '../../engine/export.ts';
import { GraphView } from '../../views/graph-view.ts';
import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import type { Session } from '../session.ts';
import styles from './check.css';
import { caseMarks, deviationMarks, flawMarks } from './marks.ts';
import { Strips } from './strips.ts';
import { patternTable, summary } from './summary.ts';

/** Makes a PNML file or a saved model the one that logs are checked against. */
export async function openReference(session: Session, file: File): Promise<void> {
  try {
    const reference = { name: file.name, net: await netOf(file) };
    session.update({ reference, tab: 'check', phase: session.state.phase === 'empty' ? 'done' : session.state.phase });
  } catch (error) {
    const { phase } = session.state;
    session.update({ error: (error as Error).message, phase: phase === 'empty' || phase === 'done' ? 'error' : phase });
  }
}

export const conformance: Panel = {
  id: 'check',
  title: 'Conformance',
  place: 'tab',
  styles,
  shown: ({ log, model, reference }) => Boolean(log ?? model ?? reference),
  create({ session, watch }) {
    const view = new GraphView();
    const [heading, findings] = [h('div', { class: 'row spread' }), h('div', { class: 'findings' })];
    let job = new AbortController();
    let shown: unknown[] = [];

    async function check(): Promise<void> {
      job.abort();
      const { signal } = (job = new AbortController());
      const { log, reference, model, phase } = session.state;
      const mined = phase === 'mining' ? undefined : model;
      view.clear();
      if (!reference && !mined)
        return fill(
          findings,
          h('p', { class: 'note' }, 'The check starts once a model has been mined, or dropped here.'),
        );
      const bar = h('progress', { 'aria-label': 'Checking' });
      const stopped = (why: string) =>
        fill(findings, h('p', {}, why, ' ', button('Check again', start, { class: 'link' })));
      const cancel = () => {
        job.abort();
        stopped('The check was cancelled.');
      };
      fill(
        findings,
        h(
          'div',
          { class: 'card stack' },
          h('div', { class: 'row spread' }, 'Aligning the cases…', button('Cancel', cancel)),
          bar,
        ),
      );
      try {
        const net = reference?.net ?? (await netOf(mined as NonNullable<typeof mined>, signal));
        await present(
          session,
          view,
          findings,
          await checkNet(log, net, { signal, onProgress: (share) => (bar.value = share) }),
          signal,
        );
      } catch (error) {
        if (signal.aborted) return;
        stopped('The check failed.');
        throw error;
      }
    }
    const start = () => session.attempt(check);

    watch(['reference', 'model', 'revision', 'phase'], ({ reference, model, revision, phase }) => {
      const subject = [reference ?? (phase !== 'mining' && model), revision];
      if (subject.every((part, index) => part === shown[index])) return;
      shown = subject;
      const forget = () =>
        session.update({ reference: undefined, ...(!session.state.log && !session.state.model && { phase: 'empty' }) });
      fill(
        heading,
        h('h2', {}, reference?.name ?? 'The mined model'),
        h(
          'div',
          { class: 'row' },
          h('label', { class: 'button', for: 'file' }, 'Open a model…'),
          reference && button('Close this model', forget),
        ),
      );
      start();
    });
    session.lifetime.signal.addEventListener('abort', () => job.abort());
    return h(
      'div',
      { class: 'conformance' },
      view.element,
      h('div', { class: 'findings', tabindex: 0, role: 'group', 'aria-label': 'Findings' }, heading, findings),
    );
  },
};

/** Shows the findings at once, and the net when it has been laid out. */
async function present(
  session: Session,
  view: GraphView,
  findings: HTMLElement,
  checked: Checked,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const diagram = petriDiagram(checked.model, checked.usage);
  const hasAlignments = checked.cases > 0 && checked.cost !== null;
  let layout: Layout | undefined = undefined;
  let pattern: Pattern | undefined;
  let overlay = hasAlignments || !checked.flaw ? deviationMarks(checked) : flawMarks(checked, diagram);
  const mark = (marks: Overlay = deviationMarks(checked, pattern?.activity)) => {
    overlay = marks;
    if (layout) view.show(diagram, layout, overlay);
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
    h('section', { class: 'card stack' }, ...summary(checked, toggleFlaw)),
    checked.patterns.length > 0 && patternTable(checked, choose),
    strips && strips.element,
  );
  layout = await layOutDiagram(diagram, signal);
  mark(overlay);
}
