import { Bpmn, exportModel } from '#core';
import { placeProcess } from '../../draw/bpmn-layout.ts';
import type { Model } from '../../model.ts';

export const exportCalls = {
  /** The formats that the core writes: see src/wasm/export.rs. */
  writeModel: ({ model, format }: { model: Model; format: string }): string => exportModel(model, format),

  writeBpmn({ model }: { model: Model }): string {
    const bpmn = new Bpmn(model);
    try {
      return bpmn.xml(placeProcess(bpmn.process()));
    } finally {
      bpmn.free();
    }
  },
};
