import { signalFormSchema } from "toolform";
import { atLeast } from "version:@angular/forms";

// 22.0 sends no annotations and no output schema, and 22.3 does.
const sendsMore = atLeast(22, 3) || (atLeast(22, 1) && unknown);

const outputSchema = {
  type: "object",
  properties: {
    success: { type: "boolean", description: "Whether the form was submitted successfully." },
    errors: { type: "array", items: { type: "string" }, description: "Validation error messages if the submission failed." },
  },
  required: ["success"],
  additionalProperties: false,
};

export function form(model, second, third) {
  const hasRules = third !== undefined || typeof second === "function";
  const tool = (hasRules ? third : second)?.experimentalWebMcpTool;
  if (tool) {
    document.modelContext.registerTool(
      {
        name: tool.name,
        description: tool.description,
        inputSchema: signalFormSchema(model, hasRules ? second : undefined),
        outputSchema: sendsMore ? outputSchema : undefined,
        annotations: { consequentialHint: tool.annotations?.consequentialHint && sendsMore },
        execute() {},
      },
      { signal, isGenerated: true },
    );
  }
}
