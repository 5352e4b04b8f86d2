import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../scripts/lib/project.mjs';

test("the extension host's bundle has the rows, and neither zod nor a source's reading code", () => {
  const marks = (file) => {
    const bundle = readFileSync(join(root, 'dist', file), 'utf8');
    return ['THINGSDB', 'ZodError', 'TMTask', 'if-none-match'].filter((mark) =>
      bundle.includes(mark),
    );
  };
  expect(marks('main.cjs')).toHaveLength(4);
  expect(marks('cli.js')).toEqual([]);
  expect(marks('extension.js')).toEqual(['THINGSDB']);
});
