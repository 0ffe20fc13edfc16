export {
  Button as Root, Button as Toggle,
} from "@radix-ui/react-primitive";
