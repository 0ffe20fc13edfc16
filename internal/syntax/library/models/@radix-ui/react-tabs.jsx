export {
  Div as Root, Div as Tabs, Div as List, Div as TabsList, Button as Trigger, Button as TabsTrigger,
  Content as Content, Content as TabsContent,
} from "@radix-ui/react-primitive";
