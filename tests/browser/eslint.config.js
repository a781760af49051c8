import js from '@eslint/js';
import globals from 'globals';

const markupSinks = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'write'];

export default [
    js.configs.recommended,
    { languageOptions: { globals: globals.browser }, rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
    {
        files: ['runner/**'],
        rules: {
            'no-eval': 'error',
            'no-restricted-properties': ['error', ...markupSinks.map((property) => ({ property }))],
        },
    },
    { files: ['tests/**'], languageOptions: { globals: globals.node } },
];
