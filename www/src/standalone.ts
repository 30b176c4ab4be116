// The script of dist/traceflock.html.
import { loadEngine } from './engine/pool.ts';
import { save } from './page/dom.ts';
import { defineElement } from './page/miner-element.ts';

// Taken before anything has run, so a saved copy cannot hold a trace of any log.
const pristine = `<!doctype html>\n${document.documentElement.outerHTML}`;
const saveCopy = () => save('traceflock.html', pristine);

document.getElementById('save-copy')?.addEventListener('click', saveCopy);
document.getElementById('licences')?.addEventListener('click', () => {
  save('traceflock-licences.txt', JSON.parse(document.getElementById('notices')!.textContent));
});
defineElement([{ title: 'This page, for offline use', shown: ({ name }) => name !== undefined, run: saveCopy }]);
// After the first paint, while the user is choosing a file.
requestAnimationFrame(() => setTimeout(loadEngine));
