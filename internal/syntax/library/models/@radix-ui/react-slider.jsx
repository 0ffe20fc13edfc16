import { Span, since } from "@radix-ui/react-primitive";
import { createContext, useContext } from "react";
import { atLeast } from "version:@radix-ui/react-slider";

const State = createContext();
const widget = { name: "Radix's Slider", howToDescribe: 'put a <label> around it, or use a native <input type="range">' };

export function Root({ name, disabled, form, value, defaultValue = [0], ...rest }) {
  const state = {
    name: name && name + (initial(value ?? defaultValue).length > 1 ? "[]" : ""), form,
    disabled: disabled && (since(atLeast(1, 7), 10) || (since(atLeast(1, 4), 5) && unknown)),
  };
  return <State value={state}><Span widget={widget} {...rest} /></State>;
}

function Provider({ name, children }) {
  const state = useContext(State);
  return <State value={{ ...state, name: name ?? state.name }}>{children}</State>;
}

const BubbleInput = (props) => <input {...useContext(State)} {...props} />;

export const Thumb = ({ name, ...rest }) => <Provider name={name}><Span widget={widget} {...rest} /><BubbleInput widget={widget} /></Provider>;

export { Root as Slider, Thumb as SliderThumb, Provider as unstable_ThumbProvider, BubbleInput as unstable_BubbleInput };
export {
  Span as Track, Span as SliderTrack, Span as Range, Span as SliderRange, Span as unstable_ThumbTrigger,
} from "@radix-ui/react-primitive";
