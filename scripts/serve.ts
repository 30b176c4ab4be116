import { serveFolder } from './static-server.ts';

const port = Number(process.env.PORT ?? 8080);
try {
  await serveFolder('dist', port, 'traceflock.html');
  console.log(`Traceflock is at http://127.0.0.1:${port}/ (Ctrl+C stops it)`);
} catch (error) {
  console.error(`Cannot serve on port ${port}; set PORT to another. ${(error as Error).message}`);
  process.exitCode = 1;
}
