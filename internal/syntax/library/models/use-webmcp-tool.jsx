export function useWebMCP({ name, description, inputSchema, annotations, enabled = true }) {
  if (enabled) {
    document.modelContext.registerTool({ name, description, inputSchema, annotations, execute() {} }, { signal });
  }
}
