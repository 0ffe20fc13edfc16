export * from "framer-motion";
