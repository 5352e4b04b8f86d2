import fc from 'fast-check';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { findClient } from '../../src/agents/clients';
import {
  describeServer,
  isOwnHook,
  isOwnServer,
  listHookGroups,
  writeHookCommand,
} from '../../src/agents/set-up/command';
import { parseJson } from '../../src/agents/set-up/json-edits';
import { JSON_FORMAT } from '../../src/agents/set-up/json-settings';
import { writeLauncher } from '../../src/agents/set-up/kept-copy';
import { TOML_FORMAT } from '../../src/agents/set-up/toml-settings';

const LINUX = { platform: 'linux', program: '/usr/bin/node' };
const entriesFor = (name, state = '/state') => ({
  groups: listHookGroups(findClient(name), state, 'linux'),
  server: describeServer(findClient(name), state, LINUX, []),
});

function expectRoundTrip(format, client, given) {
  const place = { client, file: 'settings', parts: ['hooks', 'server'] };
  const { text, blanks } = format.add(given, place, entriesFor(client));
  expect(format.read(text, place).server).toEqual(entriesFor(client).server);
  expect(format.add(text, place, entriesFor(client)).text).toBe(text);
  expect(format.remove(text, place, blanks)).toBe(given);
  return text;
}

test('any settings come back to the byte', () => {
  const group = fc.constant({ hooks: [{ type: 'command', command: 'true' }] });
  const some = (fields) => fc.record(fields, { requiredKeys: [] });
  const settings = some({
    hooks: some({ BeforeAgent: fc.array(group, { maxLength: 2 }), Stop: fc.array(group) }),
    theme: fc.jsonValue({ maxDepth: 1 }),
    mcpServers: some({ other: fc.constant({ url: 'http://x' }) }),
  });
  const layout = [fc.constantFrom('', '  ', '\t'), fc.constantFrom('\n', '\r\n'), fc.boolean()];
  fc.assert(
    fc.property(settings, ...layout, (value, indent, lineBreak, isEnded) => {
      const text = JSON.stringify(value, null, indent) + (isEnded ? '\n' : '');
      expectRoundTrip(JSON_FORMAT, 'gemini', text.replaceAll('\n', lineBreak));
    }),
  );
});

test.each([
  '',
  '{\n}',
  '{ "hooks": { "BeforeAgent": [ ] }, "mcpServers": {\n\n} }',
  '// Mine\n{\n  "a": 1 // One\n}\n',
  '{ // Nothing yet\n}',
  '{ "hooks": { /* none */ } }',
])('the JSON %j comes back to the byte', (given) => {
  expectRoundTrip(JSON_FORMAT, 'gemini', given);
});

test('comments and trailing commas anywhere come back to the byte, and a comment stays on its line', () => {
  const tokens =
    '{ "a" : 1 , "hooks" : { "PreToolUse" : [ { } + ] , "PostToolUse" : [ ] + } , "z" : 2 + }'.split(
      ' ',
    );
  const gap = fc.constantFrom(
    '',
    ' ',
    '\n  ',
    ' // c,\n',
    '// c \r\n\t',
    '/* c */',
    ' /* // */\n',
    '\n// c\n',
  );
  const gaps = fc.array(gap, { minLength: tokens.length, maxLength: tokens.length });
  fc.assert(
    fc.property(gaps, fc.constantFrom('', ','), (chosen, trailingComma) => {
      const text = tokens
        .map((token, index) => token.replace('+', trailingComma) + chosen[index])
        .join('');
      expectRoundTrip(JSON_FORMAT, 'copilot', text);
    }),
    { numRuns: 300 },
  );
  expect(expectRoundTrip(JSON_FORMAT, 'gemini', '{\n  "a": 1 // Why\n}\n')).toContain(
    '"a": 1, // Why\n',
  );
});

test.each([
  ['claude', '{ // Mine\n}'],
  ['gemini', '{ "a": 1, }'],
])('what %s rejects is refused: %j', (client, text) => {
  expect(() => JSON_FORMAT.add(text, { client }, entriesFor(client))).toThrow(
    /do not parse.*line 1/,
  );
});

test('what the user adds around the entries stays', () => {
  const place = { client: 'gemini', file: 'settings', parts: ['hooks', 'server'] };
  const { text, blanks } = JSON_FORMAT.add('', place, entriesFor('gemini'));
  const edited = text
    .replace('"hooks": [', '"hooks": [ // Before\n{ "command": "mine" }, // After')
    .replace(/\n}\n$/, ',\n  // Why\n  "theme": "dark"\n}\n');
  const left = JSON_FORMAT.remove(edited, place, blanks);
  expect(parseJson(left, {})).toEqual({
    hooks: { BeforeAgent: [{ hooks: [{ command: 'mine' }] }] },
    theme: 'dark',
  });
  expect(left).toMatch(/Before[^]*After[^]*Why/);
});

test.each([
  '',
  'model = "x"',
  '\n',
  'mcp_servers.other.command = "y"\n',
  '[mcp_servers]\nother = { command = "y" }\n',
  "\t[ \"mcp_servers\" . 'a.b' ] # [mcp_servers.freshlist]\n\tcommand = 'C:\\'\n",
  '# Mine\r\nmodel = "x"\r\n\r\n[mcp_servers.other]\r\ncommand = "y" # [\r\n',
  'text = """\n[mcp_servers.freshlist]\ncommand = "no"\n"""\nlists = [\n[1],\n]\n\n\n',
  "big = 9223372036854775807\nday = 2026-01-01\n[[a]]\nb = '''\n\"'''\n# Last",
])('the TOML %j comes back to the byte', (given) => {
  expect(expectRoundTrip(TOML_FORMAT, 'codex', given).startsWith(given)).toBe(true);
});

test("an approval in the server's table outlives an install, and goes with the server", () => {
  const other = '\n# Theirs\n[projects."/a"]\ntrust_level = "trusted"\n';
  const installed = TOML_FORMAT.add('a = 1\n', undefined, entriesFor('codex')).text;
  const used = `${installed}${other}\n[mcp_servers."freshlist".tools.undo]\napproval_mode = "approve"\n`;
  const moved = TOML_FORMAT.add(used, undefined, entriesFor('codex', '/new')).text;
  expect(parse(moved).mcp_servers.freshlist).toMatchObject({
    args: ['/new/bin/freshlist', 'mcp', '--client', 'codex'],
    tools: { undo: { approval_mode: 'approve' } },
  });
  for (const text of [used, moved])
    expect(TOML_FORMAT.remove(text, undefined, {})).toBe(`a = 1\n${other}`);
});

test.each([
  ['key = "secret', /^they do not parse as TOML, at line 1$/],
  ['mcp_servers = { other = { command = "x" } }', /inline/],
])('the TOML %s is refused without being quoted', (text, message) => {
  expect(() => TOML_FORMAT.add(text, undefined, entriesFor('codex'))).toThrow(message);
});

test('on Windows the whole line is in the command, and a later install knows it', () => {
  const write = (state) => writeHookCommand(findClient('claude'), state, 'win32');
  const [plain, odd] = [write('C:\\Users\\me'), write("C:\\O'Neil $x")];
  expect(plain).toEqual({ command: 'C:/Users/me/bin/freshlist.cmd hook --client claude' });
  expect(odd).toEqual({
    command: expect.stringMatching(/^& 'C:\\O''Neil \$x.bin.freshlist\.cmd' hook --client claude;/),
    shell: 'powershell',
  });
  const runtime = { platform: 'win32', program: 'C:\\100%\\Code.exe' };
  const server = describeServer(findClient('claude'), 'C:\\state', runtime, []);
  expect([isOwnHook(plain), isOwnHook(odd), isOwnServer(server)]).toEqual([true, true, true]);
  expect(writeLauncher('C:\\state', runtime)).toContain('set "n=C:\\100%%\\Code.exe"');
});
