// The script of dist/traceflock.html.
import { loadEngine } from './engine/pool.ts';
import { save } from './page/dom.ts';
import { exportEntries } from './page/exports.ts';
import { defineElement } from './page/miner-element.ts';

// Taken before anything has run, so a saved copy cannot hold a trace of any log.
const pristine = `<!doctype html>\n${document.documentElement.outerHTML}`;
const saveCopy = () => save('traceflock.html', pristine);

exportEntries.push({ title: 'This page, for offline use', shown: ({ name }) => name !== undefined, run: saveCopy });
document.getElementById('save-copy')?.addEventListener('click', saveCopy);
document.getElementById('licences')?.addEventListener('click', () => {
  save('traceflock-licences.txt', JSON.parse(document.getElementById('notices')!.textContent));
});
defineElement();
// After the first paint, while the user is choosing a file.
requestAnimationFrame(() => setTimeout(loadEngine));
