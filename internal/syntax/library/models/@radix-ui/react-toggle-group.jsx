export {
  Div as Root, Div as ToggleGroup, Button as Item, Button as ToggleGroupItem,
} from "@radix-ui/react-primitive";
