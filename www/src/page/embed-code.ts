import type { Model } from '../model.ts';

/** HTML that draws a laid-out model. Its JSON escapes whatever HTML, Markdown or a template might act on. */
export function embedCode(model: Model): string {
  const json = JSON.stringify(model).replace(/"(?:[^"\\]|\\.)*"/g, (text) =>
    text.replace(/['&<>{}`]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
  return `<script src="traceflock.js" defer></script>\n<div><traceflock-miner model='${json}'></traceflock-miner></div>\n`;
}
