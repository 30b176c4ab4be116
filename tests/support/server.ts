import { serveFolder } from '../../scripts/static-server.ts';

/** Serves a folder until the test `t` ends, and records the paths that are asked for. */
export async function serve(t, folder) {
  const server = await serveFolder(folder, 0);
  const requests = [];
  server.on('request', (request) => requests.push(request.url));
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}
