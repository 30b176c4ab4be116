// The model with a view's own marks, beside that view's lists.
import type { DiagramPart, Overlay } from '../../draw/diagram.ts';
import { pictureOf } from '../../draw/model-diagram.ts';
import { type Child, h } from '../dom.ts';
import { whyNoPicture } from '../model/waiting.ts';
import type { PanelContext } from '../panel.ts';
import type { View } from '../session/view.ts';
import { TabPicture } from '../tab-picture.ts';

export class ModelBeside extends TabPicture {
  readonly element: HTMLElement;

  constructor({ session, watch }: PanelContext, tab: string, aside: Child[], onSelect?: (part?: DiagramPart) => void) {
    super(session, tab, onSelect);
    this.element = h('div', { class: 'beside' }, h('div', { class: 'aside stack' }, ...aside), this.view.element);
    watch(
      (state) => [whyNoPicture(state)],
      (state) => this.view.say(whyNoPicture(state)),
    );
  }

  show({ shown }: View, overlay?: Overlay): void {
    this.draw(pictureOf(shown, overlay));
  }
}
