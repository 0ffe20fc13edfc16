package dom

// Scripts is what a page's scripts are seen to do with WebMCP.
type Scripts struct{}
