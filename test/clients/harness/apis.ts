// The four model APIs, each reduced to what a scripted model needs.

export type Json = Record<string, unknown>;

/** A call of a tool. Text as its `input` makes it one of OpenAI's free-form calls. */
export interface Call {
  tool: string;
  input: Json | string;
  namespace?: string;
}

export interface Api {
  /** Part of the address of each request for the model's next move. */
  route: string;
  /** The key of a request under which the conversation is. */
  history: string;
  isFromModel(message: Json): boolean;
  /** The events of a streamed answer that makes one call. */
  call(id: string, call: Call): Json[];
  /** The events of a streamed answer that ends the turn. */
  say(id: string, text: string): Json[];
}

function streamBlock(id: string, block: Json, delta: Json, stop_reason: string): Json[] {
  const usage = { input_tokens: 10, output_tokens: 10 };
  const message = { id: `msg_${id}`, role: 'assistant', model: 'scripted', content: [], usage };
  return [
    { type: 'message_start', message: { type: 'message', ...message } },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage },
    { type: 'message_stop' },
  ];
}

export const anthropicMessages: Api = {
  route: '/v1/messages?',
  history: 'messages',
  isFromModel: ({ role }) => role === 'assistant',
  call: (id, { tool, input }) =>
    streamBlock(
      id,
      { type: 'tool_use', id, name: tool, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      'tool_use',
    ),
  say: (id, text) =>
    streamBlock(id, { type: 'text', text: '' }, { type: 'text_delta', text }, 'end_turn'),
};

const streamItem = (id: string, item: Json): Json[] => [
  { type: 'response.output_item.done', item },
  { type: 'response.completed', response: { id } },
];

export const openAiResponses: Api = {
  route: '/v1/responses',
  history: 'input',
  isFromModel: ({ role, type }) => role === 'assistant' || String(type).endsWith('_call'),
  call: (id, { tool, input, namespace }) =>
    streamItem(id, {
      call_id: id,
      name: tool,
      namespace,
      ...(typeof input === 'string'
        ? { type: 'custom_tool_call', input }
        : { type: 'function_call', arguments: JSON.stringify(input) }),
    }),
  say: (id, text) =>
    streamItem(id, {
      type: 'message',
      role: 'assistant',
      content: [{ type: 'output_text', text }],
    }),
};

const streamDelta = (id: string, delta: Json, finish_reason: string): Json[] => [
  {
    id,
    object: 'chat.completion.chunk',
    created: 1,
    model: 'scripted',
    choices: [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason }],
  },
];

export const openAiChat: Api = {
  route: '/v1/chat/completions',
  history: 'messages',
  isFromModel: ({ role }) => role === 'assistant',
  call(id, { tool, input }) {
    const body =
      typeof input === 'string'
        ? { type: 'custom', custom: { name: tool, input } }
        : { type: 'function', function: { name: tool, arguments: JSON.stringify(input) } };
    return streamDelta(id, { tool_calls: [{ index: 0, id, ...body }] }, 'tool_calls');
  },
  say: (id, content) => streamDelta(id, { content }, 'stop'),
};

const streamPart = (part: Json): Json[] => [
  { candidates: [{ finishReason: 'STOP', content: { role: 'model', parts: [part] } }] },
];

export const geminiContent: Api = {
  route: ':streamGenerateContent',
  history: 'contents',
  isFromModel: ({ role }) => role === 'model',
  call: (id, { tool, input }) => streamPart({ functionCall: { id, name: tool, args: input } }),
  say: (_, text) => streamPart({ text }),
};
