import { createContext, useContext, useId } from "react";
import { atLeast } from "version:@headlessui/react";

const FieldId = createContext(undefined);
const Disabled = createContext(false);

// Children may be a function of the component's state.
function Element({ as: Tag, children, ...props }) {
  return <Tag {...props}>{typeof children === "function" ? children(unknown) : children}</Tag>;
}

const plain = (tag) => (props) => <Element as={tag} {...props} />;

function control(tag, defaults) {
  return ({ id = useContext(FieldId), disabled = useContext(Disabled), ...rest }) => (
    <Element as={tag} {...defaults} id={id} disabled={disabled} {...rest} />
  );
}

export function Field({ disabled = useContext(Disabled), ...rest }) {
  return <FieldId value={useId()}><Disabled value={disabled}><Element as="div" {...rest} /></Disabled></FieldId>;
}

export function Fieldset({ disabled = useContext(Disabled), ...rest }) {
  return <Disabled value={disabled}><Element as="fieldset" disabled={disabled} {...rest} /></Disabled>;
}

export const Label = ({ htmlFor = useContext(FieldId), passive, ...rest }) => <Element as="label" htmlFor={passive ? undefined : htmlFor} {...rest} />;
export const Description = plain("p");
export const Legend = plain("div");
export const Input = control("input");
export const Textarea = control("textarea");
export const Select = control("select");
export const Button = (props) => <Element as="button" type="button" {...props} />;
export const CloseButton = Button;

const Span = control("span");
const FieldButton = control("button", { type: "button" });

// In a Field the native controls come last, where no label reaches them.
function Mirrored({ children, name, disabled = useContext(Disabled), ...rest }) {
  const mirror = name != null && <><input type="hidden" /><input name={name} disabled={disabled} {...rest} /></>;
  return useContext(FieldId) === undefined ? <>{mirror}{children}</> : <>{children}{mirror}</>;
}

function toggle(title, Face) {
  const widget = { name: `Headless UI's ${title}`, howToDescribe: "take it out of its Field and put a <label> around it, or use a native checkbox" };
  return ({ name, value, checked, defaultChecked, form, ...rest }) => (
    <Mirrored type="checkbox" {...{ name, value: value || "on", form, widget }} defaultChecked={checked ?? defaultChecked} disabled={rest.disabled}>
      <Face widget={widget} {...rest} />
    </Mirrored>
  );
}

export const Checkbox = toggle("Checkbox", Span);
// Version 1 renders its hidden controls only at times.
const sinceTwo = (Component) => (props) => (atLeast(2) ? <Component {...props} /> : unknown);

export const Switch = sinceTwo(toggle("Switch", FieldButton));

const radioGroup = { name: "Headless UI's RadioGroup", howToDescribe: "use native radios, since it offers an agent only its current value" };

export const RadioGroup = sinceTwo(({ name, value, defaultValue, form, disabled, ...rest }) => {
  const first = initial(value ?? defaultValue);
  return (
    <Mirrored type="radio" {...{ name: typeof first === "object" && first ? unknown : name, form, disabled }} value={first || "on"} widget={radioGroup}>
      <Element as="div" widget={radioGroup} {...rest} />
    </Mirrored>
  );
});

export const Radio = Span;

// With a name these render hidden inputs, which give no parameter.
export const Listbox = ({ name, children, disabled = useContext(Disabled) }) => (
  <Disabled value={disabled}>
    {name != null && <input type="hidden" name={name} />}
    <Element as="div">{children}</Element>
  </Disabled>
);
export const Combobox = Listbox;
export const ListboxButton = FieldButton;
export const ComboboxButton = Button;
export const ComboboxInput = Input;
export const ListboxOptions = () => null;
export const ComboboxOptions = ListboxOptions;
