export {
  Div as Root, Div as Accordion, Div as Item, Div as AccordionItem, Heading as Header, Heading as AccordionHeader,
  Button as Trigger, Button as AccordionTrigger, Content as Content, Content as AccordionContent,
} from "@radix-ui/react-primitive";
