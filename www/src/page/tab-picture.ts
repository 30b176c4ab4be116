// A tab's own picture. It is also what the Export menu saves while that tab is open.
import type { DiagramPart, Picture } from '../draw/diagram.ts';
import { GraphView } from '../views/graph-view.ts';
import type { Session } from './session/session.ts';

export class TabPicture {
  readonly view: GraphView;

  constructor(
    private readonly session: Session,
    private readonly tab: string,
    onSelect?: (part?: DiagramPart) => void,
  ) {
    this.view = new GraphView(onSelect);
  }

  draw(picture?: Picture): void {
    this.view.show(picture);
    this.session.act('showPicture', this.tab, picture);
  }
}
