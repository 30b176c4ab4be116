// A worker's share of the checks that are going on.
import { Check, CheckInput, deviationsCsv, listAlignments, petriNetOf, readPnml } from '#core';
import { type Model, parseModel } from '../../model.ts';
import { sourcesOf } from '../../read/source.ts';
import { textOf } from '../../read/text.ts';
import type { Filter } from '../analysis-types.ts';
import type { AlignmentList, AlignmentQuery, CheckReport, NamedNet } from '../check-types.ts';
import type { CallContext, Source } from '../protocol.ts';
import { underFilters } from './analysis.ts';
import type { AboutLog } from './log.ts';

/** A check's alignments, and the filters that chose its cases. */
export interface Aligned {
  evidence: Uint8Array;
  filters: Filter[];
}

/** A log given in a model's place is told apart by this, before it is read to its end. */
const MOST_CHARACTERS = 50_000_000;

const checks = new Map<number, Check>();

function checkOf(handle: number): Check {
  const check = checks.get(handle);
  if (!check) throw new DOMException('The check was cancelled.', 'AbortError');
  return check;
}

function timed<T>(work: () => T): [result: T, milliseconds: number] {
  const started = performance.now();
  return [work(), performance.now() - started];
}

async function modelText(file: File): Promise<string> {
  const [source] = await sourcesOf(file);
  let text = '';
  for await (const piece of textOf(source)) {
    if ((text += piece).length > MOST_CHARACTERS) throw new Error(`${file.name} is over 50 MB, too large for a model.`);
  }
  return text.trimStart();
}

export const checkCalls = {
  async readNet({ source }: { source: Source }, context: CallContext): Promise<NamedNet> {
    const file = await context.open(source);
    const text = await modelText(file);
    if (text.startsWith('<')) return readPnml(text);
    if (text.startsWith('{')) return petriNetOf(parseModel(text));
    throw new Error(`${file.name} is ${text ? 'neither PNML nor a model saved by Traceflock' : 'empty'}.`);
  },

  petriNetOf: ({ model }: { model: Model }): NamedNet => petriNetOf(model),

  /** Explores the net, and returns the number of parts to align. */
  startCheck(input: { check: number; net: NamedNet; variants?: Uint8Array }) {
    const unpacked = new CheckInput(input.net, input.variants);
    const [check, milliseconds] = timed(() => new Check(unpacked));
    checks.set(input.check, check);
    return { parts: check.parts(), milliseconds };
  },

  alignPart({ check, part }: { check: number; part: number }) {
    const [aligned, milliseconds] = timed(() => checkOf(check).align(part));
    return { aligned, milliseconds };
  },

  alignedParts: ({ check }: { check: number }): Uint8Array => checkOf(check).aligned(),

  finishCheck({ check, others }: { check: number; others: Uint8Array[] }) {
    const finished = checkOf(check);
    checks.delete(check);
    return finished.finish(others) as [report: CheckReport, evidence?: Uint8Array];
  },

  endCheck({ check }: { check: number }): void {
    checks.get(check)?.free();
    checks.delete(check);
  },

  listAlignments: ({ log, evidence, filters, query }: AboutLog & Aligned & { query: AlignmentQuery }): AlignmentList =>
    underFilters(log, filters, (cases) => listAlignments(cases, evidence, query)),

  deviationsCsv: ({ log, evidence, filters }: AboutLog & Aligned): string =>
    underFilters(log, filters, (cases) => deviationsCsv(cases, evidence)),
};
