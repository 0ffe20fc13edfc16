// Notes the exposedTo and outputSchema of each tool that a script registers, which
// neither getTools() nor DevTools reports. It runs in the page's own script world,
// before the page's scripts, and answers toolform's world through events.
(() => {
  const api = globalThis.ModelContext?.prototype;
  if (!api?.registerTool) return;
  const {stringify} = JSON;
  const given = new Map();
  const describe = (tool, options) => stringify({
    exposedTo: [...options?.exposedTo ?? []].map(String),
    outputSchema: stringify(tool.outputSchema)?.startsWith('{') ? tool.outputSchema : undefined,
  });
  api.registerTool = new Proxy(api.registerTool, {
    apply(registerTool, context, values) {
      const result = Reflect.apply(registerTool, context, values);
      try {
        const name = String(values[0].name);
        const description = describe(...values);
        // A call that the browser refuses must not replace what an earlier one gave.
        return Promise.resolve(result).then(value => {
          given.set(name, description);
          return value;
        });
      } catch {
        return result;
      }
    },
  });
  addEventListener('toolform-ask', () => {
    const members = [...given].map(([name, description]) => `${stringify(name)}:${description}`);
    dispatchEvent(new CustomEvent('toolform-given', {detail: `{${members.join()}}`}));
  });
})();
