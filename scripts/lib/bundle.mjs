import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root, scratch } from './project.mjs';

/** These find the project's root from their own place, so they must stay in it. */
const keepScriptsInPlace = {
  name: 'keep scripts in place',
  setup({ onResolve }) {
    onResolve({ filter: /scripts\/lib\// }, ({ path, resolveDir }) => ({
      path: pathToFileURL(join(resolveDir, path)).href,
      external: true,
    }));
  },
};

/** Makes a TypeScript file of the tests runnable by plain Node, and returns where the result is. */
export async function bundle(entry, format = 'esm') {
  const { build } = await import('esbuild');
  const outfile = join(
    scratch,
    'bundles',
    `${basename(entry, '.ts')}.${format === 'esm' ? 'mjs' : 'cjs'}`,
  );
  await build({
    entryPoints: [join(root, entry)],
    outfile,
    format,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'playwright-core', '@modelcontextprotocol/*', 'ioredis'],
    // Bundled CommonJS libraries still call `require` for Node's own modules.
    banner: {
      js:
        format === 'esm'
          ? "const require = (await import('node:module')).createRequire(import.meta.url);"
          : '',
    },
    plugins: [keepScriptsInPlace],
  });
  return outfile;
}
