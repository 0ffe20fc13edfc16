// The children are rendered twice: for the trigger, and for the options that the items give the native select.
import { Button, since, widgetOf } from "@radix-ui/react-primitive";
import { createContext, useContext } from "react";
import { atLeast } from "version:@radix-ui/react-select";

const State = createContext();
const ItemValue = createContext();
const widget = widgetOf("Select");

const Provider = ({ children, name, required, disabled, form, value, defaultValue }) => (
  <State value={{ attributes: { name, required, disabled, form }, value: value === undefined ? defaultValue : value, children }}>{children}</State>
);

function BubbleInput(props) {
  const { attributes, value, children, isListing } = useContext(State);
  // The empty option goes once the user has chosen.
  const first = initial(value);
  return !isListing && (
    <select {...attributes} {...props}>
      {(first === undefined || (first === "" && since(atLeast(2, 3), 5))) && <option value="" />}
      <model-options><State value={{ isListing: true }}>{children}</State></model-options>
    </select>
  );
}

export const Root = (props) => <Provider {...props}>{props.children}<BubbleInput widget={widget} /></Provider>;

export function Trigger(props) {
  const { attributes, isListing } = useContext(State);
  return !isListing && <Button widget={widget} disabled={attributes.disabled} {...props} />;
}

export const Content = ({ children }) => useContext(State).isListing && children;

// Versions differ in what they make of an item whose value is empty.
export const Item = ({ value, children }) => (isKnown(value) && value === "" ? unknown : <ItemValue value={value}>{children}</ItemValue>);
export const ItemText = ({ children }) => <option value={useContext(ItemValue)}>{children}</option>;

export {
  Root as Select, Trigger as SelectTrigger, Content as SelectContent, Item as SelectItem, ItemText as SelectItemText,
  Provider as unstable_Provider, BubbleInput as unstable_BubbleInput,
};
export {
  Children as Portal, Children as SelectPortal, Children as Viewport, Children as SelectViewport, Children as Group, Children as SelectGroup,
  Nothing as Value, Nothing as SelectValue, Nothing as Icon, Nothing as SelectIcon, Nothing as Label, Nothing as SelectLabel,
  Nothing as ItemIndicator, Nothing as SelectItemIndicator, Nothing as Separator, Nothing as SelectSeparator,
  Nothing as ScrollUpButton, Nothing as SelectScrollUpButton, Nothing as ScrollDownButton, Nothing as SelectScrollDownButton,
  Nothing as Arrow, Nothing as SelectArrow,
} from "@radix-ui/react-primitive";
