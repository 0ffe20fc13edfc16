export {
  Div as Root, Div as Collapsible, Button as Trigger, Button as CollapsibleTrigger,
  Content as Content, Content as CollapsibleContent,
} from "@radix-ui/react-primitive";
