// The build keeps the SDK in a file of its own, which only `freshlist mcp` loads.
export { McpServer } from '@modelcontextprotocol/server';
export { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
