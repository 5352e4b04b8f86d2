import type { Problem } from '../../core/answers';
import { ignoreFailure } from '../../core/failures';
import { foldersAbove, isHidden, isWithin, pathWithin } from '../../disk/paths';
import { realPath } from '../../disk/real-path';
import { listUnsavedFiles } from '../../disk/unsaved';
import { Files } from '../files/files';
import { readConfig } from '../settings/config/config';
import { compileExclusions } from '../settings/config/exclusion';
import { findSkip } from '../settings/skip';

const MESSAGE =
  'This note has unsaved text in an editor, which Freshlist cannot see from here. Ask the user to save it.';

/** Lists a problem for each note of a vault whose text on the disk is older than an editor's. */
export function listUnsavedProblems(
  root: string,
  stateFolder: string,
): Required<Pick<Problem, 'code' | 'message' | 'path'>>[] {
  const unsaved = listUnsavedFiles(stateFolder);
  if (unsaved.length === 0) return [];
  // A vault whose settings cannot be read gives no answer, and what it excludes is not known.
  const paths = ignoreFailure(() => selectNotes(root, unsaved)) ?? [];
  return paths.map((path) => ({ code: 'unsaved', message: MESSAGE, path }));
}

function selectNotes(root: string, unsaved: string[]): string[] {
  const real = realPath(root);
  const paths = unsaved.flatMap((file) => pathWithin(root, file) ?? pathWithin(real, file) ?? []);
  if (paths.length === 0) return [];
  const [files, config] = [new Files(root), readConfig(root)];
  files.isExcluded = compileExclusions(root, config.exclude);
  const skip = findSkip(files, config);
  const isInSkippedFolder = (path: string): boolean =>
    (isHidden(path) && !skip.unhidden.some((folder) => isWithin(path, folder))) ||
    foldersAbove(path).some((folder) => skip.folder(folder));
  return [...new Set(paths)].filter(
    (path) => !files.isExcluded(path) && !skip.note(path) && !isInSkippedFolder(path),
  );
}
