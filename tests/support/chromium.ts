import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { findChromium } from '../../scripts/tools.js';
import { root } from './paths.ts';

export const pageUrl = pathToFileURL(join(root, 'dist/traceflock.html')).href;

export const launchChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
