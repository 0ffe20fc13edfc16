import { primitive } from "@radix-ui/react-primitive";

export const Root = primitive("label");
export { Root as Label };
