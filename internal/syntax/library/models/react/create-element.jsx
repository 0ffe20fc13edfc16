// React has no such module. This is what the evaluator takes a call of createElement for.
export default (Tag, props, ...children) =>
  children.length === 0 ? <Tag {...props} /> : <Tag {...props}>{children.length === 1 ? children[0] : children}</Tag>;
