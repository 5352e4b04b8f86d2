import { Calls } from '../../src/agents/mcp/calls';
import { listTools } from '../../src/agents/mcp/tools';

export const chat = (name) => ({ 'vscode.conversationId': name });

/** A server in this process. `outdated` is gathered from whichever block has it. */
export function serve(vault, app = vault.open()) {
  const calls = new Calls(app);
  const tools = listTools(app.connections, false);
  return async (name, args = {}, meta?) => {
    const tool = tools.find((each) => each.name === name);
    const { content, isError } = await calls.call(tool, args, 'test', meta);
    const texts = content.map((block) => block['text']);
    const values = texts.map((text) => (/^[[{]/.test(text) ? JSON.parse(text) : {}));
    const outdated = values.flatMap((value) => value.outdated ?? []);
    return { ...values[0], isError, text: texts.join('\n'), outdated };
  };
}
