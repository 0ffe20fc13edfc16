// Watches a tool's form during a call, and tells toolform of each stage.
// It runs in toolform's own script world, with the form as `this`.
function (reportName) {
  const form = this;
  // A control named "elements" or "getRootNode" hides the form's own member.
  const root = Node.prototype.getRootNode.call(form);
  const controls = selector => [...root.querySelectorAll(selector)].filter(control => control.form === form && !control.matches(':disabled'));

  const valuesOf = control => {
    if (control.localName === 'select') return [...control.selectedOptions].filter(option => !option.matches(':disabled')).map(option => option.value);
    if (control.type === 'checkbox' || control.type === 'radio') return control.checked ? [control.value] : [];
    return [control.value];
  };
  const report = stage => globalThis[reportName](JSON.stringify({
    stage,
    controls: controls('input, select, textarea').map(control => ({name: control.name, values: valuesOf(control)})),
  }));

  document.modelContext.addEventListener('toolactivated', () => report('filled'));
  const outermost = root === document ? window : root;
  outermost.addEventListener('submit', event => event.target === form && report('submitted'), true);
  outermost.addEventListener('invalid', event => event.target.form === form && report('filled'), true);

  // The browser has focused the button that the user would press, unless it is hidden.
  globalThis.confirmCall = () => {
    const buttons = controls('input, button').filter(control => control.type === 'submit' || control.type === 'image');
    (buttons.find(button => button === root.activeElement) ?? buttons[0])?.click();
  };
}
