import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../test/support/scratch.js';
import { listFiles } from './list.js';

test('lists each file once, in order, past hidden folders, packages and loops', async () => {
  const folder = scratch({ 'b.md': '', 'a/z.md': '', '.git/x.md': '', 'node_modules/x.md': '', '~$b.docx': '' });
  symlinkSync(folder, join(folder, 'a/loop'));
  symlinkSync('nowhere', join(folder, 'dangling.md'));
  const files = await listFiles([join(folder, 'b.md'), folder]);
  expect(files.map(({ name, isNamed }) => [name, isNamed])).toEqual([
    ['b.md', true],
    ['a/z.md', false],
    ['dangling.md', false],
  ]);
});

test('refuses a missing path', async () => {
  await expect(listFiles(['nowhere'])).rejects.toThrow('nowhere: there is no such file or folder.');
});
