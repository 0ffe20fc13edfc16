export function useWebMCP({ name, description, inputSchema, annotations, execute }) {
  document.modelContext.registerTool({ name, description, inputSchema, annotations, execute });
}
