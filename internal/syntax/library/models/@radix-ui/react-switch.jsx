import { toggle } from "@radix-ui/react-primitive";

export const { Root, Provider: unstable_Provider, Trigger: unstable_Trigger, BubbleInput: unstable_BubbleInput } = toggle("Switch");
export { Root as Switch };
export { Nothing as Thumb, Nothing as SwitchThumb } from "@radix-ui/react-primitive";
