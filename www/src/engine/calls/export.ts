import { exportModel } from '#core';
import type { Model } from '../../model.ts';

export const exportCalls = {
  /** The formats that the core writes: see src/wasm/export.rs. */
  writeModel: ({ model, format }: { model: Model; format: string }): string => exportModel(model, format),
};
