// Lists a frame's nodes in tree order, in toolform's own script world. The list
// is flat because DevTools refuses deep values. `toolForms` maps forms to the
// names of their tools, or to ''; through them closed shadow roots are found.
async function (limit) {
  const toolForms = globalThis.toolForms ?? new Map();
  // A form's controls hide its members: <input name="attributes">.
  const get = (type, name, node) => Reflect.get(type.prototype, name, node);
  const rootOf = node => Node.prototype.getRootNode.call(node);

  let off = '';
  if (!isSecureContext) off = 'it is not a secure context: serve it over HTTPS';
  else await document.modelContext?.getTools().catch(error => { off = error.message; });

  const shadows = new Map();
  for (const form of toolForms.keys()) {
    for (let root = rootOf(form); root instanceof ShadowRoot; root = rootOf(root.host)) shadows.set(root.host, root);
  }

  const nodes = [];
  const places = new Map();
  const owners = [];
  const todo = [[document, -1, 'document']];
  while (todo.length > 0) {
    const [node, parent, rootKind] = todo.pop();
    const entry = {parent, kind: rootKind};
    const place = nodes.length;
    const type = get(Node, 'nodeType', node);
    if (type === Node.ELEMENT_NODE) {
      entry.kind = node instanceof HTMLElement ? 'element' : 'foreign';
      entry.name = get(Element, 'localName', node);
      entry.attrs = [...get(Element, 'attributes', node)].map(({name, value}) => [name, value]);
      entry.tool = toolForms.get(node);
      if (entry.name === 'form') places.set(node, place);
      else if (/^(input|select|textarea|button|fieldset|output)$/.test(entry.name) && node.form) owners.push([entry, node.form]);
    } else if (node instanceof Text || node instanceof Comment) {
      entry.kind = node instanceof Text ? 'text' : 'comment';
      entry.text = node.data;
    } else if (!rootKind) {
      continue;
    }
    if (nodes.push(entry) > limit) throw new RangeError(`the page has more nodes than the limit of ${limit}`);

    for (let child = get(Node, 'lastChild', node); child; child = get(Node, 'previousSibling', child)) todo.push([child, place]);
    if (node instanceof HTMLTemplateElement) todo.push([node.content, place, 'content']);
    const shadow = type === Node.ELEMENT_NODE && (get(Element, 'shadowRoot', node) ?? shadows.get(node));
    if (shadow) todo.push([shadow, place, 'shadow']);
  }
  for (const [entry, form] of owners) entry.form = places.get(form);
  return JSON.stringify({off, hasAPI: 'modelContext' in document, nodes});
}
