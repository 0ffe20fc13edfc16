export function declareExperimentalWebMcpTool(tool) {
  document.modelContext.registerTool({ ...tool, execute() {} }, { signal });
}

export function provideExperimentalWebMcpTools(tools) {
  for (const tool of tools) {
    document.modelContext.registerTool({ ...tool, execute() {} }, { signal });
  }
}
