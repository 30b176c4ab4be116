import { dataPath, dataTable } from './paths.ts';

/** The public logs and models whose optimal alignment cost is known from other tools. */
export const knownCosts = () =>
  dataTable('peer-models/costs.tsv').map((row) => ({
    log: dataPath(row.log),
    model: dataPath(row.model),
    cost: Number(row.total_cost),
  }));
