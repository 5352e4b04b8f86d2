import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const restrict = (files, patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [...patterns, insideVault] }] },
});
const vscode = {
  regex: '^vscode$',
  message: 'Only editor/ knows VS Code, and its engine runs where VS Code is not.',
};
const io = { regex: '^node:(?!buffer$)', message: 'This layer is pure.' };

const insideVault = {
  regex: '(^|/)vault/(?!find$)',
  message: 'The vault is imported through vault/index.ts, or vault/find.ts.',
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

const markup = {
  selector: ':matches(Identifier, JSXIdentifier)[name=/(nner|outer|Adjacent)HTML$/]',
  message: "Users' text stays text, so a page never parses markup.",
};

export default defineConfig(
  { ignores: ['dist', '.cache', '.vscode-test'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/**/*.ts', '*.mts'], extends: [ts.configs.recommended] },
  {
    files: ['src/**/*.{ts,tsx}'],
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

  restrict(['src/**'], [vscode]),
  restrict(['src/editor/**', 'src/extension.ts'], []),
  restrict(['src/editor/engine/**'], [vscode]),
  restrict(['src/**/*.tsx'], [vscode, io]),
  {
    files: ['src/**/*.tsx'],
    rules: { 'no-restricted-syntax': ['error', moduleState, markup] },
  },
  restrict(
    ['src/core/**', 'src/markdown/**', 'src/query/**', 'src/changes/actions/**'],
    [vscode, io],
  ),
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
