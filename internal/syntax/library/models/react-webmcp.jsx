const faults = [{
  kind: "removed-api",
  unlessPolyfilled: true,
  message: "react-webmcp registers with navigator.modelContext, which is undefined, so the browser gets none of its tools",
  help: "import a polyfill such as @mcp-b/global first, or use a hook that registers with document.modelContext",
}];

export function useWebMCPTool({ name, description, inputSchema, outputSchema, annotations }) {
  navigator.modelContext.registerTool({ name, description, inputSchema, outputSchema, annotations, execute() {} }, { signal, faults });
}

export function useWebMCPContext({ tools }) {
  for (const { name, description, inputSchema, outputSchema, annotations } of tools) {
    navigator.modelContext.registerTool({ name, description, inputSchema, outputSchema, annotations, execute() {} }, { signal, faults });
  }
}

// Its schema is gathered from its children while they render.
export function WebMCPTool({ name, description, annotations, children }) {
  navigator.modelContext.registerTool({ name, description, inputSchema: unknown, annotations, execute() {} }, { signal, faults });
  return children;
}

export const WebMCP = { Tool: WebMCPTool };

export const WebMCPProvider = ({ children }) => children;

export const WebMCPForm = ({ toolName, toolDescription, toolAutoSubmit, onSubmit, ...rest }) => (
  <form toolname={toolName} tooldescription={toolDescription} {...(toolAutoSubmit && { toolautosubmit: "" })} {...rest} />
);

const control = (Tag) => ({ toolParamTitle, toolParamDescription, ...rest }) => (
  <Tag toolparamtitle={toolParamTitle} toolparamdescription={toolParamDescription} {...rest} />
);

export const WebMCPInput = control("input");
export const WebMCPSelect = control("select");
export const WebMCPTextarea = control("textarea");
