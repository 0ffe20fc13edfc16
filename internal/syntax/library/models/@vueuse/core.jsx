import { toValue } from "toolform";

export function useWebMCP({ name, description, inputSchema, annotations, enabled = true }) {
  if (toValue(enabled)) {
    document.modelContext.registerTool(
      {
        name: toValue(name),
        description: toValue(description),
        inputSchema: toValue(inputSchema),
        annotations: toValue(annotations),
        execute() {},
      },
      { signal },
    );
  }
}
