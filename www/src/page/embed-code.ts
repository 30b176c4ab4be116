import type { Model } from '../model.ts';
import type { Session } from './session.ts';

/** HTML that draws a laid-out model. Its JSON escapes whatever HTML, Markdown or a template might act on. */
export function embedCode(model: Model): string {
  const json = JSON.stringify(model).replace(/"(?:[^"\\]|\\.)*"/g, (text) =>
    text.replace(/['&<>{}`]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
  return `<script src="traceflock.js" defer></script>\n<div><traceflock-miner model='${json}'></traceflock-miner></div>\n`;
}

export async function copyEmbedCode(session: Session): Promise<void> {
  const { model } = session.state;
  if (!model) return;
  if (!navigator.clipboard) throw new Error('This browser lets only https and local pages write to the clipboard.');
  await navigator.clipboard.writeText(embedCode(model));
  session.update({
    notice: 'Copied. The code holds activity names and counts, and no cases. Put traceflock.js beside it.',
  });
}
