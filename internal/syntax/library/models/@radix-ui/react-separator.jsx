export {
  Div as Root, Div as Separator,
} from "@radix-ui/react-primitive";
