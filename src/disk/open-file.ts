import * as fs from 'node:fs';
import { classifyError, Refusal } from '../core/refusal';
import { decode, type Decoded } from '../markdown/text/encoding';
import type { Buffers, OpenBuffer } from './buffers';
import type { FileStep } from './change-file';
import { describeCause, ignoreCodes } from './errors';
import type { Attributes } from './hatch';
import { whenUnlocked } from './locked';
import { LARGEST_FILE } from './read';
import { futureRealPath } from './real-path';
import { KEEPS_CHANGING, readSettled } from './settled';

/** An open file is a user's file as a plan found it. */
export interface OpenFile {
  /** `file` is the absolute path, with links resolved. */
  file: string;
  name: string;
  /** `text` is what the user sees, which is an editor's text if the file is open. A missing file has none. */
  text: string | undefined;
  bytes: Buffer | undefined;
  attributes: Attributes | undefined;
  /** The identity is the same for every hard link to one file. */
  identity: string;
  encode: Decoded['encode'];
  buffer: OpenBuffer | undefined;
}

export async function openFile(
  path: string,
  name: string,
  buffers: Buffers | undefined,
  known: Buffer | undefined,
): Promise<OpenFile> {
  try {
    const file = futureRealPath(path);
    const open = await buffers?.find(file);
    const { content, keepsChanging } = await whenUnlocked(() => readSettled(file, known));
    if (keepsChanging) throw new Refusal('busy', KEEPS_CHANGING);
    const { bytes, stats } = content ?? {};
    const { text: saved, encode } = decode(bytes ?? Buffer.alloc(0));
    // A clean buffer that differs from the disk is out of date, and saving it would undo that change.
    const buffer = open && (open.isDirty || (bytes && open.text === saved)) ? open : undefined;
    const identity = stats && stats.nlink > 1 ? `${stats.dev} ${stats.ino}` : file;
    const attributes = stats && { mode: stats.mode, mtimeMs: stats.mtimeMs };
    const text = buffer?.text ?? (bytes && saved);
    return { file, name, text, bytes, attributes, identity, encode, buffer };
  } catch (error) {
    throw cannotWrite(name, error);
  }
}

/** Makes the step that gives a file this text, and refuses now whatever would stop the write later. */
export function prepareStep(
  { file, name, bytes, attributes, encode }: OpenFile,
  text: string | undefined,
): FileStep {
  try {
    if (bytes) checkWritable(file);
    if (!encode)
      throw new Refusal('malformed', 'it is not valid UTF-8, and writing would damage it');
    const after = text === undefined ? undefined : encode(text);
    if (after && after.length > LARGEST_FILE)
      throw new Refusal('too-large', 'it would pass the limit of 8 MiB');
    return { file, name, before: bytes, after, attributes };
  } catch (error) {
    throw cannotWrite(name, error);
  }
}

export const cannotWrite = (name: string, error: unknown): Refusal =>
  new Refusal(
    classifyError(error, 'unwritable'),
    `Cannot write ${name}: ${describeCause(error)}. Nothing was changed.`,
  );

/** The access check always passes for root, so the file's mode is checked too. */
function checkWritable(file: string): void {
  // A program that saves by deleting leaves the file missing for a moment. The write itself will
  // notice that.
  ignoreCodes(['ENOENT'], () => {
    if ((fs.statSync(file).mode & 0o222) === 0) throw new Refusal('unwritable', 'it is read-only');
    fs.accessSync(file, fs.constants.W_OK);
  });
}
