import { toggle } from "@radix-ui/react-primitive";

export const { Root, Provider: unstable_Provider, Trigger: unstable_Trigger, BubbleInput: unstable_BubbleInput } = toggle("Checkbox");
export { Root as Checkbox };
export { Nothing as Indicator, Nothing as CheckboxIndicator } from "@radix-ui/react-primitive";
