import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/build/', '!app/build/', '**/node_modules/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      // Players' names must stay text.
      'no-restricted-properties': [
        'error',
        { property: 'innerHTML' },
        { property: 'outerHTML' },
        { property: 'insertAdjacentHTML' },
      ],
    },
  },
  { files: ['**/*.js'], languageOptions: { globals: globals.browser } },
  { files: ['tests/javascript/games/**'], languageOptions: { globals: { samerun: 'readonly' } } },
  // Tests hand functions to the browser that they drive.
  { files: ['**/*.mjs'], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
