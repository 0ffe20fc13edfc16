package lint

// reader is what a linter keeps for reading the meaning of tools.
type reader struct{}

func newReader(map[string][]string) (reader, error) { return reader{}, nil }

// readings holds the meaning of one page's tools, so that each is read once.
type readings struct{ reader reader }
