import { clsx } from "clsx";

export const cx = clsx;

export const cva = (base, { variants = {}, defaultVariants = {} } = {}) => (props = {}) =>
  clsx(base, Object.keys(variants).map((name) => variants[name][props[name] ?? defaultVariants[name]]), props.class, props.className);
