// Bundles the entry points into dist/, which then needs nothing else at run time.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installDependencies, root } from './lib/project.mjs';

if (!existsSync(join(root, 'node_modules', 'esbuild'))) installDependencies();
const { build } = await import('esbuild');

const isDebug = process.argv.includes('--debug');

/** Bundles of their own: the program, and large libraries that few runs need and every run would pay for. */
const LOADED_LATE = {
  './main': 'main.cjs',
  './sdk': 'mcp-sdk.cjs',
  './redis-client': 'redis-client.cjs',
  './proxy-client': 'proxy-client.cjs',
};

/** The same, for libraries that are required by name. The engine and the command line share each. */
const REQUIRED_LATE = { 'chrono-node/en': 'chrono.cjs', re2js: 're2js.cjs' };

const loadLate = {
  name: 'load late',
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/[\w-]+$/ }, ({ path, kind }) =>
      kind === 'dynamic-import' && LOADED_LATE[path]
        ? { path: `./${LOADED_LATE[path]}`, external: true }
        : undefined,
    );
    onResolve({ filter: /^(?:chrono-node|re2js)/ }, ({ path, kind }) =>
      kind === 'require-call' ? { path: `./${REQUIRED_LATE[path]}`, external: true } : undefined,
    );
  },
};

/** The extension host reads the sources' rows and never opens one, so their code stays out of it. */
const rowsOnly = {
  name: 'rows only',
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/source$/ }, ({ path, kind }) =>
      kind === 'dynamic-import' ? { path, external: true } : undefined,
    );
  },
};

const bundle = (entry, output, options) =>
  build({
    absWorkingDir: root,
    entryPoints: [join('src', entry)],
    outfile: join('dist', output),
    bundle: true,
    platform: 'node',
    target: 'node20',
    supported: { 'dynamic-import': false },
    // Its default build is UMD, whose inner `require` calls a bundler cannot follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    loader: { '.md': 'text' },
    plugins: [loadLate],
    minify: !isDebug,
    sourcemap: isDebug,
    metafile: true,
    legalComments: 'none',
    logLevel: 'warning',
    ...options,
  });

// The caches in the state folder are of one build. The program learns its name once it has been hashed.
const UNNAMED = 'the build has no name until it is hashed';
const namedAs = (name) => ({ 'process.env.FRESHLIST_BUILD': JSON.stringify(name) });
const main = await bundle('main.ts', LOADED_LATE['./main'], {
  define: namedAs(UNNAMED),
  // Then only regular expressions hold anything but ASCII, and an escape means the same in those.
  supported: { 'dynamic-import': false, 'template-literal': false },
});
const mainFile = join(root, 'dist', LOADED_LATE['./main']);
const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
const code = readFileSync(mainFile, 'utf8').replace(/[\u0080-\uffff]/g, escaped);
const buildName = createHash('sha1').update(code).digest('hex');
writeFileSync(mainFile, code.replace(UNNAMED, buildName));

const results = await Promise.all([
  main,
  bundle('extension.ts', 'extension.js', {
    external: ['vscode'],
    plugins: [loadLate, rowsOnly],
  }),
  bundle('worker.ts', 'worker.js'),
  bundle('vault/notes/stat-thread.ts', 'stat-thread.cjs'),
  bundle('cli.ts', 'cli.js', { banner: { js: '#!/usr/bin/env node' }, define: namedAs(buildName) }),
  bundle('sources/http/proxy-client.ts', LOADED_LATE['./proxy-client']),
  bundle('agents/mcp/sdk.ts', LOADED_LATE['./sdk']),
  bundle('fleet/store/redis-client.ts', LOADED_LATE['./redis-client']),
  ...Object.entries(REQUIRED_LATE).map(([name, file]) =>
    bundle(name, file, { entryPoints: [name] }),
  ),
]);

// The bundled libraries' licences ask that their notices travel with their code.
const libraries = results
  .flatMap(({ metafile }) => Object.keys(metafile.inputs))
  .flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
const notices = [...new Set(libraries)].sort().map((folder) => {
  const read = (name) => readFileSync(join(root, folder, name), 'utf8');
  const { name, license } = JSON.parse(read('package.json'));
  const file = readdirSync(join(root, folder)).find((each) => /^licen[cs]e/i.test(each));
  return `${name} (${license})\n\n${file ? read(file).trim() : ''}\n`;
});
writeFileSync(join(root, 'dist', 'NOTICES.txt'), notices.join(`\n${'-'.repeat(72)}\n\n`));
