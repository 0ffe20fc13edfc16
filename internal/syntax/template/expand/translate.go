package expand

import (
	"path"
	"regexp"
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/locale"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// The ways in which catalogues write a placeholder. The first group that matches is its name.
var (
	laravelPlaceholder = pattern(`:([a-zA-Z]\w*)`)
	symfonyPlaceholder = pattern(`(%\w+%|\{\w+\}|@\w+)`)
	gettextPlaceholder = pattern(`%\((\w+)\)[sd]`)
	railsPlaceholder   = pattern(`%\{(\w+)\}`)
	bracesPlaceholder  = pattern(`\{\{-?\s*\.?(\w+)\s*-?\}\}|\{\{.*?\}\}`)

	defaultDomain  = pattern(`trans_default_domain\s+['"]?([\w.-]+)`)
	translationKey = pattern(`^[\w:/-]+(\.[\w-]+)+$|^[a-z]+(_[a-z]+)+$`)
)

// message returns the text, or the group of texts, of a key in the default locale. It is undefined if no catalogue may have one.
func (e *expander) message(key string) value {
	if found, isFound := locale.Text(e.project, e.page.Path, key); isFound {
		return textOf(found)
	}
	if locale.Stands(e.project, e.page.Path, key) {
		return value{kind: undefined}
	}
	return valueOf(locale.Group(e.project, e.page.Path, key))
}

// fillIn returns a message with the values of its placeholders. One without a value is left as it is written.
func (e *expander) fillIn(message value, placeholder *regexp.Regexp, values value) value {
	if message.kind != text {
		return value{}
	}
	var parts []value
	done := 0
	for _, at := range placeholder.FindAllStringSubmatchIndex(message.text, -1) {
		given := value{}
		if at[2] >= 0 {
			name := message.text[at[2]:at[3]]
			if given = values.get(name).or(values.get(strings.Trim(name, "{}"))); values.index(strings.ToLower(name)) >= 0 && given.isNil() {
				given = value{} // Laravel changes the value's case to match.
			}
		}
		if given.kind == undefined && placeholder != bracesPlaceholder() {
			continue
		}
		before := textOf(message.text[done:at[0]])
		before.isSafe = message.isSafe
		parts, done = append(parts, before, given), at[1]
	}
	message.text = message.text[done:]
	return e.concat(append(parts, message)...)
}

// translateText is for the functions whose argument is the text itself, unless it looks like a key.
func translateText(e *expander, c call) value {
	key := c.arg(0)
	if key.kind != text {
		return value{}
	}
	// Laravel's third argument is a locale. Symfony's is a domain, and its fourth a locale.
	domain, language := value{kind: undefined}, c.arg(2)
	if e.language == expr.Twig {
		domain, language = c.option("domain").or(c.arg(2)), c.option("locale").or(c.arg(3))
		if found := defaultDomain().FindStringSubmatch(e.template.file.Text); found != nil {
			domain = domain.or(textOf(found[1]))
		}
	}
	var message value
	switch {
	case !language.isNil():
	case domain.kind == text && domain.text != "messages":
		message = e.message(domain.text + ":" + key.text).or(value{}).from(key) // A package may have the domain.
	case domain.kind == text, domain.isNil():
		message = e.message(key.text).from(key).or(known(key, !translationKey().MatchString(key.text)))
	}
	switch {
	case message.isCollection() && e.isBlade:
		return message
	case e.language == expr.Twig && ascii.ContainsAnyOf(message.text, "|", ", plural", ", select"):
		return value{}
	}
	placeholder, values := gettextPlaceholder(), c.arg(1)
	switch e.language {
	case expr.PHP:
		placeholder = laravelPlaceholder()
	case expr.Twig:
		placeholder = symfonyPlaceholder()
	default:
	}
	if values.isScalar() {
		values = value{kind: mapping} // It is WordPress's domain.
	}
	return e.fillIn(message, placeholder, values)
}

func translateHugo(e *expander, c call) value {
	// A number, or a count among the values, picks a plural form.
	isPlural := c.arg(1).kind == number || c.arg(1).index("Count") >= 0
	return known(e.fillIn(e.message(c.arg(0).text).from(c.arg(0)), bracesPlaceholder(), c.arg(1)), c.arg(0).kind == text && !isPlural)
}

func translateShopify(e *expander, c call) value {
	message := e.fillIn(e.message(c.arg(0).text).from(c.arg(0)), bracesPlaceholder(), c.options())
	if !strings.HasSuffix(c.arg(0).text, "_html") {
		message = escape(e, call{args: []value{message}})
	}
	return known(message, c.arg(0).kind == text)
}

func translateRails(e *expander, c call) value {
	key := c.arg(0).text
	if strings.HasPrefix(key, ".") {
		_, view, _ := strings.Cut("/"+e.template.file.Path, "/views/")
		stem, _, _ := strings.Cut(path.Base(view), ".")
		key = strings.ReplaceAll(path.Join(path.Dir(view), strings.TrimPrefix(stem, "_")), "/", ".") + key
	}
	if scope := c.option("scope"); !scope.isNil() {
		prefix := joinItems(e, call{args: []value{wrap(e, call{args: []value{scope}}), textOf(".")}})
		if key = prefix.text + "." + key; prefix.kind != text {
			return value{}
		}
	}
	message := e.message(key).from(c.arg(0))
	if message.isCollection() {
		return known(message, c.arg(0).kind == text && c.named.kind != mapping)
	}
	// A default may also be a symbol, which is another key.
	if fallback := c.option("default"); message.kind == undefined && e.project != nil && !translationKey().MatchString(fallback.text) {
		message = fallback
	}
	message.isSafe = strings.HasSuffix(key, "_html") || strings.HasSuffix(key, ".html")
	return known(e.fillIn(message, railsPlaceholder(), c.options()), c.arg(0).kind == text && c.option("locale").isNil())
}
