// Of the result only the classes matter that it is sure to have, so it always ends in an unknown part.
function classesOf(part) {
  if (typeof part === "string") return part;
  if (Array.isArray(part)) return clsx(...part);
  return part && Object.keys(part).map((name) => part[name] && name).filter(Boolean).join(" ");
}

export const clsx = (...parts) => [...parts.map(classesOf), unknown].join(" ");
export default clsx;
