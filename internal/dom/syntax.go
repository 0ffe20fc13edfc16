package dom

// The syntaxes that a document can have, by the names that users know them by.
const (
	HTML       = "html"
	JSX        = "jsx"
	MDX        = "mdx"
	Vue        = "vue"
	Svelte     = "svelte"
	Astro      = "astro"
	Angular    = "angular"
	Go         = "go"
	Liquid     = "liquid"
	Jinja      = "jinja"
	Handlebars = "handlebars"
	ERB        = "erb"
	EJS        = "ejs"
	PHP        = "php"
	Blade      = "blade"
	Markdown   = "markdown"
	// NoReader is for a file in a language that no reader takes. It is only searched for tools.
	NoReader = "unknown"
)
