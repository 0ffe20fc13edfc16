export {
  Span as Root, Span as VisuallyHidden,
} from "@radix-ui/react-primitive";
