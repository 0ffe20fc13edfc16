export {
  Children as Root, Children as Popover, Button as Trigger, Button as PopoverTrigger,
  Div as Anchor, Div as PopoverAnchor, Portal as Portal, Portal as PopoverPortal,
  Content as Content, Content as PopoverContent, Button as Close, Button as PopoverClose,
  Nothing as Arrow, Nothing as PopoverArrow,
} from "@radix-ui/react-primitive";
