import { fromZodShape, isZod, isZod3, isZodShape } from "toolform";
import { faultsOf, normalize } from "usewebmcp";
import { atLeast } from "version:@mcp-b/react-webmcp";

// Version 3 wasn't recorded.
const isSupported = atLeast(4) || (atLeast(3) && unknown);

const removedAPI = {
  kind: "removed-api",
  message: "@mcp-b/react-webmcp before version 3 registers with navigator.modelContext, so the browser gets none of its tools",
  help: "upgrade it to version 5, and rename handler to execute",
};

export function useWebMCP({ name, description, inputSchema, outputSchema, annotations, execute, handler, enabled = true }) {
  // Version 5 renamed handler to execute, and added enabled.
  const isCurrent = isKnown(atLeast(5)) ? atLeast(5) : handler === undefined;
  if (enabled || !isCurrent) {
    document.modelContext.registerTool(
      { name, description, inputSchema: isCurrent ? normalize(inputSchema) : olderSchema(inputSchema), outputSchema, annotations, execute() {} },
      {
        signal,
        isSupported: isCurrent || isSupported,
        faults: isCurrent ? faultsOf(inputSchema, execute, handler) : olderFaults(inputSchema),
      },
    );
  }
}

function olderSchema(schema) {
  if (isZodShape(schema)) return fromZodShape(schema);
  if (isZod(schema) && !atLeast(3)) return fromZodShape(schema.shape);
  return normalize(isZod3(schema) ? undefined : schema);
}

const olderFaults = (schema) => [
  !isSupported && removedAPI,
  isZod3(schema) && {
    kind: "invalid-schema",
    message: "the hook drops an object schema of Zod 3, so the tool has no parameters",
    help: "pass its shape, as in inputSchema: schema.shape",
  },
];

export function useWebMCPContext(name, description, getValue, { enabled = true } = {}) {
  if (enabled || !atLeast(5)) {
    document.modelContext.registerTool(
      { name, description, inputSchema: normalize(), annotations: { readOnlyHint: true }, execute() {} },
      { signal, isSupported, faults: [!isSupported && removedAPI] },
    );
  }
}
