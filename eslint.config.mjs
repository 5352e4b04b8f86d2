import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const FRONT_ENDS = ['editor', 'terminal', 'agents'];

const restrict = (files, patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [...patterns, insideVault] }] },
});
const vscode = {
  regex: '^vscode$',
  message: 'Only editor/ knows VS Code, and its engine runs where VS Code is not.',
};
const io = { regex: '^node:(?!buffer$)', message: 'This layer is pure.' };
const layers = (...names) => ({
  regex: `^(\\.\\./)+(${names.join('|')})(/|$)`,
  message: 'Imports point one way: see docs/architecture.md.',
});

const insideVault = {
  regex: '(^|/)vault/(?!(find|row)$)',
  message: 'The vault is imported through sources/vault, or sources/vault/find.',
};

const TOP_LEVEL = ':matches(Program, Program > ExportNamedDeclaration) > VariableDeclaration';
const EMPTY_COLLECTION = `:matches(${[
  'NewExpression[callee.name=/^(Weak)?(Map|Set)$/][arguments.length=0]',
  'ArrayExpression[elements.length=0]',
  'ObjectExpression[properties.length=0]',
  "CallExpression[callee.name='once']",
].join(', ')})`;
const moduleState = {
  selector: [
    `${TOP_LEVEL}[kind!='const']`,
    `${TOP_LEVEL} > VariableDeclarator:not([id.typeAnnotation.typeAnnotation.operator='readonly']) > ${EMPTY_COLLECTION}`,
    'PropertyDefinition[static=true]:not([readonly=true])',
    `PropertyDefinition[static=true] > ${EMPTY_COLLECTION}`,
  ].join(', '),
  message: 'A module keeps no state. Give a cache to the object whose lifetime it shares.',
};

const wholeOfZod = {
  selector: "ImportDeclaration[source.value='zod'] > ImportSpecifier[imported.name='z']",
  message: "That bundles all of zod. Write `import * as z from 'zod'`.",
};

export default defineConfig(
  { ignores: ['dist', '.cache', '.vscode-test'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['media/*.js'],
    languageOptions: { globals: { ...globals.browser, acquireVsCodeApi: 'readonly' } },
  },
  { files: ['test/**/*.ts', '*.mts'], extends: [ts.configs.recommended] },
  {
    files: ['src/**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      'no-restricted-syntax': ['error', moduleState, wholeOfZod],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidOperator: true },
      ],
    },
  },

  restrict(['src/**'], []),
  restrict(
    ['src/core/**'],
    [
      vscode,
      io,
      layers('markdown', 'query', 'disk', 'sources', 'claims', 'actions', 'app', ...FRONT_ENDS),
    ],
  ),
  restrict(
    ['src/markdown/**'],
    [vscode, io, layers('query', 'disk', 'sources', 'claims', 'actions', 'app', ...FRONT_ENDS)],
  ),
  restrict(
    ['src/query/**'],
    // The table of sources is allowed, for the names that `source:` accepts.
    [vscode, io, layers('disk', 'sources/.+', 'claims', 'actions', 'app', ...FRONT_ENDS)],
  ),
  restrict(['src/disk/**'], [vscode, layers('sources', 'claims', 'actions', 'app', ...FRONT_ENDS)]),
  restrict(['src/sources/**'], [vscode, layers('claims', 'actions', 'app', ...FRONT_ENDS)]),
  restrict(['src/claims/**'], [vscode, layers('sources', 'actions', 'app', ...FRONT_ENDS)]),
  restrict(['src/actions/**'], [vscode, io, layers('disk', 'claims', 'app', ...FRONT_ENDS)]),
  restrict(['src/app/**'], [vscode, layers(...FRONT_ENDS)]),
  restrict(['src/agents/**', 'src/terminal/**'], [vscode, layers('editor')]),
  restrict(['src/editor/engine/**', 'src/worker.ts'], [vscode]),
  {
    files: ['src/core/**', 'src/markdown/**', 'src/query/**'],
    rules: {
      'no-restricted-globals': ['error', 'process', 'fetch'],
      'no-restricted-syntax': [
        'error',
        moduleState,
        wholeOfZod,
        {
          selector:
            "MemberExpression[object.name='Date'][property.name='now'], NewExpression[callee.name='Date'][arguments.length=0]",
          message: 'The clock is a parameter.',
        },
      ],
    },
  },
);
