import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build', 'dist', 'target'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['www/src/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: "Users' text must stay text.",
        })),
      ],
    },
  },
);
