// A worker's functions: all of the core's, and those that need TypeScript too.
import * as core from '#core';
import { placeProcess } from '../../draw/bpmn-layout.ts';
import type { Diagram, Overlay } from '../../draw/diagram.ts';
import { folded } from '../../draw/fold.ts';
import { layOut } from '../../draw/layout.ts';
import type { OpenSource } from '../protocol.ts';
import { startCheck } from './check.ts';
import { fileCalls } from './files.ts';
import { startSearch } from './mine.ts';

function writeBpmn(model: core.Model): string {
  const bpmn = new core.Bpmn(model);
  try {
    return bpmn.xml(placeProcess(bpmn.process()));
  } finally {
    bpmn.free();
  }
}

export const callsFor = (open: OpenSource) => ({
  ...core,
  ...fileCalls(open),
  layOut,
  layOutSlide: (diagram: Diagram, overlay?: Overlay) =>
    folded({ diagram, overlay, layout: layOut(diagram, { direction: 'right' }) }),
  startCheck,
  startSearch,
  writeBpmn,
});

export type Calls = ReturnType<typeof callsFor>;
