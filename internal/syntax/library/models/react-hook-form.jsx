// A form's control is the settings that useForm was given.
import { createContext, useContext, useState } from "react";

const Control = createContext();

const valueAt = (values, keys) => (keys.length === 0 ? values : valueAt(values?.[keys[0]], keys.slice(1)));

function stateOf(control, name, fallback) {
  const given = isKnown(name) ? valueAt(control.values ?? control.defaultValues, name.split(".")) : unknown;
  const [value] = useState(given === undefined ? fallback : given);
  return value;
}

const limit = (rule) => (typeof rule === "object" ? rule?.value : rule);

// Rules are checked by script, and are attributes only in a form that is progressive.
function attributesOf(control, rules) {
  const keys = ["required", "min", "max", "minLength", "maxLength", "pattern"];
  if (!isKnown(control.progressive)) {
    return Object.fromEntries(keys.filter((key) => !isKnown(rules[key]) || rules[key] != null).map((key) => [key, unknown]));
  }
  return control.progressive && { ...Object.fromEntries(keys.map((key) => [key, limit(rules[key])])), required: !!limit(rules.required) };
}

function disabling(control, disabled) {
  return disabled === undefined && control.disabled === undefined ? {} : { disabled: disabled || control.disabled };
}

function register(control, name, rules) {
  const value = stateOf(control, name);
  const isTicked = isKnown(initial(value)) && initial(value) === true;
  return {
    ...disabling(control, rules.disabled), ...attributesOf(control, rules), ...(isTicked && { defaultChecked: value }),
    name, onChange, onBlur, ref,
  };
}

const getFieldState = () => ({ invalid, isDirty, isTouched, isValidating, error });

// The reader of JSX knows handleSubmit by its name here.
const methodsOf = (control) => Object.freeze({
  control, register: (name, rules = {}) => register(control, name, rules),
  handleSubmit, formState, watch, subscribe, getValues, getFieldState, setValue, setValues, setError, clearErrors, setFocus,
  trigger, reset, resetField, resetDefaultValues, unregister, select,
});

export const useForm = (settings = {}) => methodsOf(settings.formControl ? unknown : Object.freeze({ ...settings }));
export const useFormContext = () => methodsOf(useContext(Control));
export const FormProvider = ({ control, children }) => <Control value={control}>{children}</Control>;

export function useController({ name, control = useContext(Control), disabled, defaultValue }) {
  const value = stateOf(control, name, defaultValue);
  const field = Object.freeze({ name, value, ...disabling(control, disabled), onChange, onBlur, ref });
  return { field, fieldState: getFieldState(), formState };
}

export const useFieldArray = () => ({ fields, append, prepend, insert, remove, swap, move, update, replace });

export const Controller = (props) => props.render(useController(props));

export function Form({ control, render, method = "post", onSubmit, ...rest }) {
  return render ? render({ submit }) : <form method={method} noValidate {...rest} />;
}
