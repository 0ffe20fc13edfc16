export { clsx as default } from "clsx";
