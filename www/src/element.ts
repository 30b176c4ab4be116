// Importing this defines <traceflock-miner>. It also offers the library, which is the classic script's `Traceflock`.
import { defineElement, type MinerElement } from './page/miner-element.ts';

export * from './index.ts';
export type { MinerElement };

declare global {
  interface HTMLElementTagNameMap {
    'traceflock-miner': MinerElement;
  }
}

defineElement();
