import { atLeast } from "version:styled-components";

const toolAttributes = ["toolname", "tooldescription", "tooltitle", "toolautosubmit", "toolparamdescription"];

// Of the attributes that matter here, a filter that knows only HTML's drops those of WebMCP.
export const isHTML = (name) => !name.startsWith("tool");

// The declarations before any nested rule may hide a field.
const styleOf = (css) => (isKnown(css) ? (typeof css === "string" ? css.split("{")[0] : css) : undefined);

// factory returns a package's styled function. filter tells which props reach an element, unless an option does.
export function factory(filter) {
  function define(Target, options, layers) {
    const component = (css) => ({ as: Tag = Target, ...given }) => {
      const props = layers.reduce((sofar, layer) => ({ ...sofar, ...(typeof layer === "function" ? layer(sofar) : layer) }), given);
      const forwards = options.shouldForwardProp ?? (typeof Tag === "string" ? filter : () => true);
      const { toolname, tooldescription, tooltitle, toolautosubmit, toolparamdescription, ...rest } = props;
      const those = (areKept) => toolAttributes.reduce(
        (sofar, name) => ({ ...sofar, ...(name in props && !!forwards(name, Tag) === areKept && { [name]: props[name] }) }), {});
      const own = typeof Tag === "string" && { style: styleOf(css), dropped: those(false) };
      return <Tag {...own} {...rest} {...those(true)} />;
    };
    return Object.assign(component, {
      attrs: (layer) => define(Target, options, [...layers, layer]),
      withConfig: (config) => define(Target, config, layers),
    });
  }
  const tags = "a article aside button div fieldset footer form h1 h2 h3 h4 header hr img input label legend li main ol optgroup option p section select small span strong textarea ul";
  return Object.assign((Target, options = {}) => define(Target, options, []), Object.fromEntries(tags.split(" ").map((tag) => [tag, define(tag, {}, [])])));
}

export const styled = factory((name) => atLeast(6) || isHTML(name));
export default styled;
