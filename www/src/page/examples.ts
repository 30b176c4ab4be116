// The built-in examples: invented processes, each with something that a model must get right and a cause to find, and the papers' own.
import type { MinerKind } from '#core';
import { either, type Example, loop, parallel, sequence, task } from './invented-log.ts';

const HOUR = 60;
const DAY = 24 * HOUR;

export const examples: Example[] = [
  {
    name: 'Online orders',
    about: 'Packing and payment run in parallel. Which orders are late, and why?',
    cases: 1200,
    attribute: ['Region', { North: 1, South: 1.1, Overseas: 1.2 }],
    amounts: [20, 2000],
    // Dear parcels wait for their customs papers.
    story: { 'Ship parcel': ({ kind, amount }) => (kind === 'Overseas' && amount >= 500 ? 30 : 1) },
    process: sequence(
      task('Receive order', 'Sales', 0, 3),
      task('Check stock', 'Warehouse', HOUR, 10),
      either(
        0.1,
        task('Cancel order', 'Sales', 5 * HOUR, 5),
        sequence(
          parallel(
            sequence(task('Pick items', 'Warehouse', 6 * HOUR, 25), task('Pack parcel', 'Warehouse', 12 * HOUR, 15)),
            sequence(
              task('Send invoice', 'Finance', 6 * HOUR, 5),
              either(
                0.65,
                task('Pay by card', 'Customer', 10 * HOUR, 2),
                task('Pay by transfer', 'Customer', 18 * HOUR, 2),
              ),
            ),
          ),
          task('Ship parcel', 'Carrier', 8 * HOUR, 20),
          either(
            0.12,
            sequence(task('Receive return', 'Warehouse', 6 * DAY, 15), task('Refund', 'Finance', 2 * DAY, 5)),
          ),
          task('Close order', 'Sales', DAY, 2),
        ),
      ),
    ),
  },
  {
    name: 'Emergency ward',
    about: 'One activity occurs at two points of the path. Are the waits growing?',
    cases: 900,
    attribute: ['Urgency', { High: 0.5, Medium: 1, Low: 1.7 }],
    amounts: [80, 6000],
    story: { 'See doctor': ({ progress }) => 1 + 4 * progress ** 2 },
    process: sequence(
      task('Register', 'Reception', 0, 4),
      task('Triage', 'Nursing', 12, 6),
      task('See doctor', 'Medical', 35, 15),
      either(
        0.7,
        sequence(
          parallel(task('Blood test', 'Laboratory', 30, 20), task('X-ray', 'Radiology', 35, 12)),
          task('See doctor', 'Medical', 50, 10),
          either(0.4, task('Admit to ward', 'Nursing', 3 * HOUR, 20), task('Treat', 'Nursing', 20, 30)),
        ),
        task('Prescribe', 'Medical', 5, 4),
      ),
      task('Discharge', 'Reception', 40, 5),
    ),
  },
  {
    name: 'Loan applications',
    about: 'Rework loops and several ways to end. Who checks both credit and fraud?',
    cases: 1500,
    attribute: ['Channel', { Online: 0.8, Branch: 1, Broker: 1.5 }],
    amounts: [5000, 500_000],
    story: { Decide: ({ amount }) => (amount >= 200_000 ? 5 : 1) },
    process: sequence(
      task('Submit application', 'Customer', 0, 20),
      loop(
        task('Check documents', 'Intake', DAY, 25),
        0.3,
        sequence(task('Request documents', 'Intake', HOUR, 5), task('Receive documents', 'Customer', 4 * DAY, 5)),
      ),
      parallel(
        task('Check credit', 'Risk', DAY, 30),
        task('Value collateral', 'Valuers', DAY, HOUR),
        task('Screen for fraud', 'Risk', DAY, 15),
      ),
      task('Decide', 'Underwriting', 2 * DAY, 40),
      either(
        0.3,
        task('Decline', 'Underwriting', 4 * HOUR, 10),
        sequence(
          loop(task('Send offer', 'Sales', 6 * HOUR, 15), 0.2, task('Negotiate', 'Sales', 3 * DAY, 30)),
          either(
            0.8,
            sequence(task('Sign contract', 'Customer', 5 * DAY, 30), task('Pay out', 'Finance', DAY, 10)),
            task('Offer expires', 'Sales', 14 * DAY, 1),
          ),
        ),
      ),
    ),
  },
];

export interface PaperExample {
  name: string;
  miner: MinerKind;
  /** A trace with a letter for each activity, and its number of cases. */
  traces: Record<string, number>;
}

export const paperExamples: PaperExample[] = [
  {
    name: 'PSOMiner figure 1',
    miner: 'swarm',
    traces: {
      // The paper lists six traces. Two do not fit its figure, and are mended here as ABFIK and ABCBFIK.
      ...{ ABEIK: 50, ABFIK: 20, ABCBFIK: 100, ABCBEIK: 80, ABDGHJ: 60, ABDHGJ: 45 },
      // Its list ends in an ellipsis. These continue it, so that the log shows the loop to be one.
      ...{ ABCBDGHJ: 40, ABCBDHGJ: 30, ABCBCBEIK: 30, ABCBCBFIK: 20, ABCBCBDGHJ: 20 },
      ...{ ABCBCBCBDHGJ: 10, ABCBCBCBEIK: 10, ABCBCBCBCBFIK: 10 },
    },
  },
  { name: 'Skeletal table 1', miner: 'skeletal', traces: { lllsqqm: 1, lsqsqm: 1 } },
  { name: 'Skeletal L1', miner: 'skeletal', traces: { ABCABCBACBACABCBACBACABCBACABCABCBACBA: 1 } },
  { name: 'Skeletal L2', miner: 'skeletal', traces: { ABCDCEFGHGIJGIKLMNOPRFGIKLMNOPQS: 1 } },
];

export function paperLog({ name, traces }: PaperExample): File {
  const lines = Object.entries(traces).map(([trace, cases]) => `${cases}x ${[...trace].join(' ')}`);
  return new File([lines.join('\n')], `${name}.txt`);
}
