// This file takes the place of the MCP library's shims for Node in the bundle. Those bring in Ajv, which
// the library uses only on the answers to forms. Freshlist sends no forms, and zod checks its tools' input.
export { default as process } from 'node:process';

export class DefaultJsonSchemaValidator {
  getValidator() {
    throw new Error('This build has no JSON Schema validator.');
  }
}
