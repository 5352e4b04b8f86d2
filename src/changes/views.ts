import type { Change } from '../core/answers';
import { chooseVault } from '../day/context';
import { parseFilter, VIEWS_PATH, withView } from '../query';
import { planOf, rewriteFile } from '../sources/contract/plan';
import { checkVault } from '../vault';
import { commit } from './commit';
import type { ChangeContext } from './context';

export async function saveView(
  context: ChangeContext,
  name: string,
  filter: string,
): Promise<Change> {
  parseFilter(filter, context.clock().day);
  checkVault(chooseVault(context).root);
  const { change } = await commit(context, async (read) => {
    const note = await read(VIEWS_PATH);
    return planOf({
      message: `Saved the view in ${VIEWS_PATH}`,
      path: VIEWS_PATH,
      files: [rewriteFile(VIEWS_PATH, note, withView(note ?? '', name, filter))],
    });
  });
  return change;
}
