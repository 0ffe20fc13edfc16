export {
  Div as Root, Div as Progress, Div as Indicator, Div as ProgressIndicator,
} from "@radix-ui/react-primitive";
