// The reader of JSX knows motion.form and the like.
const Children = ({ children }) => children;

export { Children as AnimatePresence, Children as LayoutGroup, Children as LazyMotion, Children as MotionConfig };
