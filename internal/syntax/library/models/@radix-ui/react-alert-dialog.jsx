export {
  Children as Root, Children as AlertDialog, Button as Trigger, Button as AlertDialogTrigger,
  Portal as Portal, Portal as AlertDialogPortal, Div as Overlay, Div as AlertDialogOverlay,
  Content as Content, Content as AlertDialogContent, Heading as Title, Heading as AlertDialogTitle,
  Div as Description, Div as AlertDialogDescription, Button as Action, Button as AlertDialogAction,
  Button as Cancel, Button as AlertDialogCancel,
} from "@radix-ui/react-primitive";
