import { globSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import regexp from 'eslint-plugin-regexp';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** What each project may import. Nx reads the same lists. */
const mayImport = Object.fromEntries(
  globSync('{apps,libs}/*/project.json', { cwd: import.meta.dirname }).map((file) => [
    dirname(file).replace('\\', '/'),
    JSON.parse(readFileSync(join(import.meta.dirname, file), 'utf8')).implicitDependencies,
  ]),
);
const projects = Object.keys(mayImport).map((folder) => basename(folder));

/** The only code that may open a connection. Apart from egress, it dials the operator's own URLs. */
const mayDial = ['libs/egress', 'libs/client', 'apps/web', 'apps/cli'];
const controlPlaneLink = 'apps/runtime/src/platform/control-plane';
const dialMessage = 'Outbound requests go through #egress.';

/** The only code that may run SQL: each table's store, and what works on any table. */
const mayQuery = [
  '**/*.store.ts',
  'platform/database/**',
  'platform/graphql/newest-first.ts',
  'platform/keys/{sealed-content,sealed-values,table-walk}.ts',
];
const queries = [
  'CallExpression > MemberExpression.callee[property.name=/^(query|prepared|urgent|repository|getRepository)$/]',
  'ImportSpecifier[imported.name=/^(sweep|sweepWith|readNewestFirst|deleteUnownedRows)$/]',
];

function boundary(folder, allowed, dials) {
  const forbidden = projects.filter((name) => !allowed.includes(name));
  const patterns = [
    { regex: `^#(${forbidden.join('|') || '$'})(/|$)`, message: `${folder} may not import this.` },
    { regex: '^\\.\\./.*\\b(apps|libs|src|examples|test)/', message: 'Use a # import.' },
  ];
  if (folder.startsWith('apps/runtime')) {
    patterns.push({ regex: '^(pg|typeorm|ioredis)$', message: 'A runtime stores nothing.' });
  }
  if (!dials) {
    patterns.push({
      regex: '^(undici|(node:)?(https?|http2|tls))$',
      allowTypeImports: true,
      message: dialMessage,
    });
  }
  return {
    files: [`${folder}/**/*.{ts,tsx}`],
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': dials ? 'off' : ['error', { name: 'fetch', message: dialMessage }],
    },
  };
}

export default defineConfig(
  { ignores: ['dist', '.nx', '**/.gangway', '**/*.generated.*', '**/generated'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: ['{apps,libs}/**/*.{ts,tsx}'],
    ignores: ['**/*.test.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    // Any text may come from a stranger, and one slow match stalls every tenant of the process.
    files: ['{apps,libs}/**/*.{ts,tsx}'],
    ignores: ['**/*.test.ts'],
    plugins: { regexp },
    rules: {
      'regexp/no-super-linear-backtracking': ['error', { report: 'potential' }],
      'regexp/no-super-linear-move': ['error', { report: 'potential', ignorePartial: false }],
    },
  },
  {
    files: ['apps/control-plane/src/**/*.ts'],
    ignores: mayQuery.map((path) => `apps/control-plane/src/${path}`),
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: queries.join(), message: "Only a table's *.store.ts runs its SQL." },
      ],
    },
  },
  { files: ['{apps/web,libs/client}/**/*.{ts,tsx}'], ...reactHooks.configs.flat.recommended },
  { files: ['**/*.test.ts', 'test/**'], languageOptions: { globals: globals.jest } },
  Object.entries(mayImport).map(([folder, allowed]) =>
    boundary(folder, allowed, mayDial.includes(folder)),
  ),
  boundary(controlPlaneLink, mayImport['apps/runtime'], true),
);
