// A tab's own picture. It is also what the Export menu saves while that tab is open.
import { GraphView } from '../views/graph-view.ts';
import type { Session } from './session.ts';
import type { Picture, Selection } from './state.ts';

export class TabPicture {
  readonly view: GraphView;

  constructor(
    private readonly session: Session,
    private readonly tab: string,
    onSelect?: (selection?: Selection) => void,
  ) {
    this.view = new GraphView(onSelect);
  }

  draw(picture?: Picture): void {
    if (picture) this.view.show(picture.diagram, picture.layout, picture.overlay);
    else this.view.clear();
    this.session.update({ pictures: { ...this.session.state.pictures, [this.tab]: picture } });
  }
}
