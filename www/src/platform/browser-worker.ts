import { serve } from '../engine/serve.ts';

const receive = serve(
  (reply) => postMessage(reply),
  async (source) => {
    if ('path' in source) throw new Error('A browser cannot open a path.');
    return new File([source.blob], source.name);
  },
);
addEventListener('message', (event) => receive(event.data));
