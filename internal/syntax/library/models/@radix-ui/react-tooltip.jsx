export {
  Children as Root, Children as Tooltip, Children as Provider, Children as TooltipProvider,
  PlainButton as Trigger, PlainButton as TooltipTrigger, Portal as Portal, Portal as TooltipPortal,
  Content as Content, Content as TooltipContent, Nothing as Arrow, Nothing as TooltipArrow,
} from "@radix-ui/react-primitive";
