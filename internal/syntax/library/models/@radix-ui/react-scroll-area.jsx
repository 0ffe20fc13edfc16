export {
  Div as Root, Div as ScrollArea, Div as Viewport, Div as ScrollAreaViewport,
  Nothing as Scrollbar, Nothing as ScrollAreaScrollbar, Nothing as Thumb, Nothing as ScrollAreaThumb,
  Nothing as Corner, Nothing as ScrollAreaCorner,
} from "@radix-ui/react-primitive";
