package compiler

// scriptTools returns the tools that the document's scripts register.
func scriptTools(*Document) []*Tool { return nil }

// scriptRefusal returns why registerTool would throw for a tool with a valid name, or "".
func scriptRefusal(*Tool) Reason { return "" }
