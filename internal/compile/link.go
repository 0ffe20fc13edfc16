package compile

// Link is embedded in the public Page. It keeps the compiled page for the linter, and shows callers nothing of it.
type Link struct{ page *Page }

func (l *Link) self() *Link { return l }

// linked is a value that embeds a [Link].
type linked interface{ self() *Link }

// Attach puts a compiled page behind a public one.
func Attach(public linked, page *Page) { public.self().page = page }

// Of returns the compiled page behind a public one.
func Of(public linked) *Page { return public.self().page }
