// What the models of Radix's packages share.
import { Slot } from "@radix-ui/react-slot";
import { createContext, useContext } from "react";
import { atLeast } from "version:radix-ui";

export const primitive = (Tag) => ({ asChild, ...props }) => (asChild ? <Slot {...props} /> : <Tag {...props} />);
export const Div = primitive("div");
export const Span = primitive("span");
export const Heading = primitive("h2");
export const PlainButton = primitive("button");
export const Button = (props) => <PlainButton type="button" {...props} />;
export const Children = ({ children }) => children;
export const Nothing = () => null;
export const Portal = ({ children }) => createPortal(children);

// Content that is rendered only while it is open or selected.
export const Content = ({ forceMount, ...props }) => (forceMount || isOpen) && <Div {...props} />;

// A project has either a part's own package or the one of all parts, which brought the same change in 1.minor.
export const since = (own, minor) => (isKnown(own) ? own : atLeast(1, minor));

export const widgetOf = (name) => ({
  name: `Radix's ${name}`,
  howToDescribe: "use a native control, or compose Radix's from its unstable_ parts and give unstable_BubbleInput toolparamdescription",
});

const State = createContext();

// The parts of a checkbox or a switch.
export function toggle(name) {
  const widget = widgetOf(name);
  const Provider = ({ children, name, checked, defaultChecked, required, disabled, value = "on", form }) => (
    <State value={{ name, defaultChecked: checked ?? defaultChecked, required, disabled, value, form }}>{children}</State>
  );
  const Trigger = (props) => <Button widget={widget} disabled={useContext(State).disabled} {...props} />;
  const BubbleInput = (props) => <input type="checkbox" {...useContext(State)} {...props} />;
  const Root = ({ name, checked, defaultChecked, required, disabled, value, form, ...rest }) => (
    <Provider {...{ name, checked, defaultChecked, required, disabled, value, form }}>
      <Trigger {...rest} />
      <BubbleInput widget={widget} />
    </Provider>
  );
  return { Root, Provider, Trigger, BubbleInput };
}
