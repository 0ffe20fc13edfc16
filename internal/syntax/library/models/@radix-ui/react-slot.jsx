import { cloneElement } from "react";

export const Slottable = ({ children }) => children;

const isSlottable = (child) => isKnown(child?.type === Slottable) && child?.type === Slottable;

// The child's props win, even those that are undefined.
function merge(props, child) {
  const className = [props.className, child.props.className].filter(Boolean).join(" ");
  return cloneElement(child, { ...props, ...child.props, ...(props.className !== undefined && { className }) });
}

export function Slot({ children, ...props }) {
  const all = isKnown(children) && Array.isArray(children) ? children : [children];
  const marked = all.find(isSlottable)?.props.children;
  if (marked === undefined) return choices(children).map((child) => child && merge(props, child));
  return cloneElement(merge(props, marked), {}, all.map((child) => (isSlottable(child) ? marked.props.children : child)));
}

export { Slot as Root };
