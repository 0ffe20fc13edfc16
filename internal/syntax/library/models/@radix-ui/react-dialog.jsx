export {
  Children as Root, Children as Dialog, Button as Trigger, Button as DialogTrigger,
  Portal as Portal, Portal as DialogPortal, Div as Overlay, Div as DialogOverlay,
  Content as Content, Content as DialogContent, Heading as Title, Heading as DialogTitle,
  Div as Description, Div as DialogDescription, Button as Close, Button as DialogClose,
} from "@radix-ui/react-primitive";
