import { isZod, isZodShape, standardInput } from "toolform";
import { atLeast } from "version:usewebmcp";

export function useWebMCP({ name, description, inputSchema, outputSchema, annotations, execute, handler, enabled = true }) {
  if (enabled) {
    document.modelContext.registerTool(
      { name, description, inputSchema: normalize(inputSchema), outputSchema, annotations, execute() {} },
      { signal, isSupported: atLeast(5) || unknown, faults: atLeast(5) && faultsOf(inputSchema, execute, handler) },
    );
  }
}

export function normalize(schema) {
  if (schema === undefined) return { type: "object", properties: {} };
  if (isZod(schema)) return standardInput(schema);
  if (schema.type !== undefined) return schema;
  return Object.keys(schema).length === 0 ? { type: "object", properties: {} } : { type: "object", ...schema };
}

export const faultsOf = (schema, execute, handler) => [
  execute === undefined && handler !== undefined && {
    kind: "missing-execute",
    message: "this version of the hook calls execute and not handler, so every call fails",
    help: "rename handler to execute",
  },
  isZodShape(schema) && {
    kind: "invalid-schema",
    message: "this version of the hook doesn't convert a record of Zod schemas, so the tool has no parameters",
    help: "wrap it in z.object(), with Zod 4.2 or later",
  },
];
