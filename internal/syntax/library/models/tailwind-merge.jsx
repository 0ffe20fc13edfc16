export { clsx as twMerge, clsx as twJoin } from "clsx";
