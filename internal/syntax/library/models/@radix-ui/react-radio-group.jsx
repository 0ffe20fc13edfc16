import { Button, Div, since } from "@radix-ui/react-primitive";
import { createContext, useContext } from "react";
import { atLeast } from "version:@radix-ui/react-radio-group";

const Group = createContext();
const State = createContext();
const widget = { name: "Radix's RadioGroup", howToDescribe: "put a <fieldset> with toolparamdescription around it" };

export const Root = ({ name, required, disabled, form, value, defaultValue, ...rest }) => (
  <Group value={{ name, required, disabled, form, chosen: value ?? defaultValue }}><Div widget={widget} {...rest} /></Group>
);

function Provider({ children, value, disabled, own }) {
  const { chosen, ...group } = useContext(Group);
  const state = { ...group, disabled: group.disabled || disabled, value, defaultChecked: chosen === value, ...own };
  return <State value={state}>{children}</State>;
}

const Trigger = (props) => <Button widget={widget} disabled={useContext(State).disabled} {...props} />;
const BubbleInput = (props) => <input type="radio" {...useContext(State)} {...props} />;

export const Item = ({ value, disabled, required, ...rest }) => (
  <Provider value={value} disabled={disabled} own={required !== undefined && !since(atLeast(1, 4), 5) && { required }}>
    <Trigger {...rest} />
    <BubbleInput widget={widget} />
  </Provider>
);

export {
  Root as RadioGroup, Item as RadioGroupItem,
  Provider as unstable_ItemProvider, Trigger as unstable_ItemTrigger, BubbleInput as unstable_ItemBubbleInput,
};
export { Nothing as Indicator, Nothing as RadioGroupIndicator } from "@radix-ui/react-primitive";
