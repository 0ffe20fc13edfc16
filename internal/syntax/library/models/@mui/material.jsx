import { cloneElement, createContext, useContext, useId } from "react";
import { factory, isHTML } from "styled-components";
import { atLeast } from "version:@mui/material";

const Control = createContext({});
const RadioName = createContext(undefined);

// Version 6 brought slotProps, and 9 took away the props that it replaces.
const slot = (props) => props && atLeast(6) && props;
const legacy = (props) => props && !atLeast(9) && props;

export const styled = factory(isHTML);

const widgetOf = (name, where) => ({ name: `MUI's ${name}`, howToDescribe: `put toolparamdescription in its ${where}` });
const slotOrInputProps = (name) => (isKnown(atLeast(6)) && !atLeast(6) ? "inputProps" : `slotProps.${name}`);

const plain = (tag) => ({ component: Tag = tag, ...rest }) => <Tag {...rest} />;
const Div = plain("div");
export const Box = ({ as, ...rest }) => <Div component={as} {...rest} />;
export const Typography = plain("p");
export const Link = plain("a");
export {
  Div as Alert, Div as AlertTitle, Div as Card, Div as CardActions, Div as CardContent, Div as Container, Div as DialogActions,
  Div as DialogContent, Div as DialogContentText, Div as DialogTitle, Div as Divider, Div as FormGroup, Div as FormHelperText,
  Div as Grid, Div as Grid2, Div as InputAdornment, Div as Paper, Div as Stack, Div as CircularProgress, Div as LinearProgress,
};

export function Button({ component, href, type = "button", loading, disabled, ...rest }) {
  const Tag = component ?? (href ? "a" : "button");
  return <Tag type={type} disabled={disabled || loading} {...rest} />;
}
export { Button as IconButton };

const Star = ({ required }) => required && "\u2009*";

export const FormControl = ({ required, disabled, ...rest }) => <Control value={{ required, disabled }}><Div {...rest} /></Control>;

export function FormLabel({ component: Tag = "label", required = useContext(Control).required, children, ...rest }) {
  return <Tag {...rest}>{children}<Star required={required} /></Tag>;
}
export { FormLabel as InputLabel };

export function InputBase({
  id, name, type = "text", readOnly, placeholder, autoComplete, value, defaultValue, multiline, inputComponent: Tag = multiline ? "textarea" : "input",
  required = useContext(Control).required, disabled = useContext(Control).disabled,
  inputProps, slotProps, startAdornment, endAdornment, outline, ...rest
}) {
  const attributes = { id, name, type: multiline ? undefined : type, readOnly, placeholder, autoComplete, value, defaultValue, required, disabled };
  return (
    <div widget={widgetOf("input", "inputProps")} {...rest}>
      {startAdornment}
      <Tag {...attributes} {...inputProps} {...slotProps?.input} />
      {multiline && <textarea readOnly />}
      {endAdornment}
      {outline}
    </div>
  );
}
export { InputBase as Input, InputBase as FilledInput };

export function OutlinedInput({ label, ...rest }) {
  const legend = label ? <>{label}<Star required={useContext(Control).required} /></> : "\u200b";
  return <InputBase outline={<fieldset><legend>{legend}</legend></fieldset>} {...rest} />;
}

const inputOf = (variant) => (variant === "outlined" ? OutlinedInput : InputBase);

const selectWidget = widgetOf("Select", "inputProps, or make it native, so that the agent gets its choices too");

// Unless it is native, it keeps its value in a text input, and its id goes to a div.
export function Select({ native, id, children, multiple, inputProps, input, variant = "outlined", ...rest }) {
  const Input = inputOf(variant);
  const own = native
    ? { id, inputComponent: "select", inputProps: { children, multiple, type: undefined, ...inputProps } }
    : { id: undefined, inputProps: { widget: selectWidget, type: undefined, ...inputProps } };
  return input ? cloneElement(input, { ...rest, ...own }) : <Input {...rest} {...own} />;
}

export const NativeSelect = (props) => <Select native variant="standard" {...props} />;

export function TextField({
  id = useId(), label, helperText, required, disabled, select, children, variant = "outlined",
  name, type, placeholder, autoComplete, value, defaultValue, multiline, slotProps, inputProps, InputProps, SelectProps, InputLabelProps, ...rest
}) {
  const Input = inputOf(variant);
  const shared = {
    id, name, type, placeholder, autoComplete, value, defaultValue, multiline, label,
    inputProps: { ...legacy(inputProps), ...slot(slotProps?.htmlInput) }, ...legacy(InputProps), ...slot(slotProps?.input),
  };
  return (
    <FormControl required={required} disabled={disabled} widget={widgetOf("TextField", slotOrInputProps("htmlInput"))} {...rest}>
      {label && <FormLabel htmlFor={id} {...legacy(InputLabelProps)} {...slot(slotProps?.inputLabel)}>{label}</FormLabel>}
      {select ? <Select {...shared} variant={variant} {...legacy(SelectProps)} {...slot(slotProps?.select)}>{children}</Select> : <Input {...shared} />}
    </FormControl>
  );
}

function Toggle({ type, id, name, value, checked, defaultChecked, required, disabled = useContext(Control).disabled, inputProps, slotProps, ...rest }) {
  return (
    <span widget={widgetOf(type, slotOrInputProps("input"))} {...rest}>
      <input {...{ type, id, name, value, checked, defaultChecked, required, disabled }} {...legacy(inputProps)} {...slot(slotProps?.input)} />
    </span>
  );
}

export const Checkbox = (props) => <Toggle {...props} type="checkbox" />;
export const Switch = Checkbox;
export const Radio = ({ name = useContext(RadioName), ...rest }) => <Toggle {...rest} name={name} type="radio" />;
export const RadioGroup = ({ name = useId(), ...rest }) => <RadioName value={name}><div {...rest} /></RadioName>;

export function FormControlLabel({ control, label, name, value, checked, required, disabled, ...rest }) {
  const own = control.props;
  const given = {
    name: own.name ?? name, value: own.value ?? value, checked: own.checked ?? checked,
    required: required ?? own.required, disabled: disabled ?? own.disabled,
  };
  return <label {...rest}>{cloneElement(control, given)}{label}<Star required={given.required} /></label>;
}

export function Slider({ name, min = 0, max = 100, step = 1, disabled, value, defaultValue, slotProps }) {
  const thumb = <input type="range" {...{ name, min, max, disabled }} step={step ?? "any"} {...slotProps?.input} />;
  const first = initial(value ?? defaultValue);
  return Array.isArray(first) ? first.map(() => thumb) : thumb;
}
