import * as z from 'zod';
import { showTask } from '../../day/show';
import { tool } from './tool';

export const SHOW_TOOL = tool({
  name: 'get_task',
  description: 'One task with its whole notes, sub-tasks and blockers.',
  effect: 'reads',
  input: { id: z.string().describe("The task's id.") },
  run: async (app, { id }) => ({ value: await showTask(app, id) }),
});
