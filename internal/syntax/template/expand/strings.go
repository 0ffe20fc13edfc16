package expand

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markdown"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// pattern returns a regular expression that is compiled at its first use, so that no run starts slower for it.
func pattern(written string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(written) })
}

// onText returns the function that changes a string, and takes no other argument.
func onText(change func(string) string) function {
	return func(_ *expander, c call) value {
		subject := c.arg(0).or(textOf(""))
		written, isKnown := subject.string()
		if !isKnown || c.arg(1).kind != undefined {
			return unknownFrom(subject)
		}
		changed := textOf(change(written)).from(subject)
		changed.isSafe = subject.isSafe
		return changed
	}
}

// onPlainText is onText for ASCII letters, digits and some single marks. Engines differ in what they do with others.
func onPlainText(marks string, change func(string) string) function {
	return func(e *expander, c call) value {
		written, _ := c.arg(0).string()
		for i := range len(written) {
			isMark := strings.IndexByte(marks, written[i]) >= 0
			if !isMark && !ascii.IsLetter(written[i]) && !ascii.IsDigit(written[i]) || isMark && (i == 0 || written[i-1] == written[i]) {
				return value{}
			}
		}
		return onText(change)(e, c)
	}
}

func safe(_ *expander, c call) value {
	v := c.arg(0)
	if v.isSafe = true; v.kind == unknown && v.isMarkup == maybe {
		v.isMarkup = yes
	}
	return v
}

// escape returns text that prints as it is written. In an attribute of Blade's, it is escaped again when it is printed.
func escape(e *expander, c call) value {
	v := c.arg(0)
	switch {
	case len(c.args) > 1:
		return value{isMarkup: no}
	case v.kind == joined && c.name == "@escape":
		var parts []value
		for _, item := range v.items {
			parts = append(parts, escape(e, call{name: c.name, args: []value{item}}))
		}
		return join(parts...)
	case v.kind == text && (!v.isSafe || e.language == expr.Liquid):
		v = textOf(escaper.Replace(v.text)).from(v)
	case v.kind == unknown && v.isMarkup == maybe && c.name != "@escape":
		v.isMarkup = no
	case v.kind == rendered && e.language == expr.Liquid:
		return onText(escaper.Replace)(e, c)
	}
	v.isSafe = c.name != "@escape" && (v.kind == text || v.isSafe)
	return v
}

func toString(e *expander, c call) value {
	if v := c.arg(0); v.isScalar() {
		return textOf(e.stringify(v)).from(v)
	}
	return known(c.arg(0), c.arg(0).kind != list && c.arg(0).kind != mapping)
}

func toInteger(_ *expander, c call) value {
	n, isKnown := c.arg(0).integer()
	return known(integerOf(n), isKnown)
}

func integers(values []value) (all []int, areKnown bool) {
	for _, v := range values {
		n, isKnown := v.integer()
		if !isKnown {
			return nil, false
		}
		all = append(all, n)
	}
	return all, true
}

func trim(e *expander, c call) value {
	if len(c.args) == 1 {
		return c.arg(0).trimmed(true)
	}
	cut := c.arg(1)
	return known(onText(func(s string) string { return strings.Trim(s, cut.text) })(e, c.first()), cut.kind == text)
}

// replace takes one string to replace or, as PHP does, a list of them.
func replace(e *expander, c call) value {
	subject, news := c.arg(0), c.arg(2)
	for i, old := range c.arg(1).flat(list) {
		with := news
		if news.kind == list {
			with = e.member(news, integerOf(i)).or(textOf(""))
		}
		// JavaScript's method replaces only the first.
		isMethod := e.language == expr.Nunjucks && c.style == expr.Method
		if old.kind != text || old.text == "" || with.kind != text || len(c.args) != 3 || isMethod ||
			strings.Count(subject.text, old.text)*len(with.text) > longestText {
			return unknownFrom(subject)
		}
		subject = onText(func(s string) string { return strings.ReplaceAll(s, old.text, with.text) })(e, call{args: []value{subject}})
	}
	return subject
}

func split(e *expander, c call) value {
	written, isKnown := c.arg(0).or(textOf("")).string()
	separator := c.arg(1)
	if !isKnown || separator.kind != text || separator.text == "" || len(c.args) > 2 {
		return value{}
	}
	pieces := strings.Split(written, separator.text)
	if e.language == expr.Liquid || e.language == expr.Ruby {
		if separator.text == " " && !e.isJavaScript {
			pieces = strings.Fields(written)
		}
		for len(pieces) > 0 && pieces[len(pieces)-1] == "" {
			pieces = pieces[:len(pieces)-1]
		}
	}
	items := make([]value, len(pieces))
	for i, piece := range pieces {
		items[i] = textOf(piece).from(c.arg(0))
	}
	return listOf(items...)
}

func hasAffix(isPrefix bool) function {
	return func(_ *expander, c call) value {
		whole, affix := c.arg(0), c.arg(1)
		has := isPrefix && strings.HasPrefix(whole.text, affix.text) || !isPrefix && strings.HasSuffix(whole.text, affix.text)
		return known(booleanOf(has), whole.kind == text && affix.kind == text)
	}
}

// format is printf, for the verbs that print a value as it is.
func format(e *expander, c call) value {
	rest, isKnown := c.arg(0).string()
	var parts []value
	for next := 1; isKnown; {
		before, after, hasVerb := strings.Cut(rest, "%")
		if parts = append(parts, textOf(before)); !hasVerb {
			return known(e.concat(parts...), next == len(c.args))
		}
		given := c.arg(next)
		switch verb := numberVerb().FindString(after); {
		case verb != "" && given.kind == number:
			given, after = formatNumber("%"+verb, given), after[len(verb)-1:]
		case after == "":
			return value{}
		case after[0] == '%':
			given, next = textOf("%"), next-1
		case given.isNil(), e.language == expr.Go && after[0] == 's' && (given.kind == number || given.kind == boolean):
			return value{}
		case after[0] == 'q' && !ascii.ContainsAnyOf(given.text, `"`, `\`, "\n"):
			given = join(textOf(`"`), given, textOf(`"`))
		case strings.IndexByte("svd", after[0]) < 0:
			return value{}
		}
		parts, rest, next = append(parts, given), after[1:], next+1
	}
	return value{}
}

var numberVerb = pattern(`^(0\dd|\.\df)`)

// formatNumber pads a whole number, or adds zeros to a fraction. Engines round in different ways.
func formatNumber(verb string, v value) value {
	if n, isInteger := v.integer(); isInteger && strings.HasSuffix(verb, "d") {
		return textOf(fmt.Sprintf(verb, n))
	}
	parsed, _ := strconv.ParseFloat(v.text, 64)
	written := fmt.Sprintf(verb, parsed)
	return known(textOf(written), strings.HasSuffix(verb, "f") && strings.Contains(v.text, ".") && strings.HasPrefix(written, v.text))
}

// markdownify is Hugo's, for one line that its typographer and its other extensions leave alone.
func markdownify(e *expander, c call) value {
	if ascii.ContainsAnyOf(c.arg(0).text, "'", `"`, "--", "...", "<", ">", "~", "\n", "{", "[^") {
		return value{isMarkup: no}
	}
	return safe(e, call{args: []value{onText(markdown.Inline)(e, c)}})
}

func capitalize(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}

func capitalizeWords(s string) string {
	words := strings.Split(s, " ")
	for i, word := range words {
		words[i] = capitalize(word)
	}
	return strings.Join(words, " ")
}

func slug(s string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
}

// humanize is that of Rails, which makes "Author" of "author_id".
func humanize(s string) string {
	s = strings.TrimSuffix(strings.TrimLeft(s, "_"), "_id")
	return capitalize(strings.ToLower(strings.ReplaceAll(s, "_", " ")))
}

var wordStart = pattern(`([A-Z\d]+)([A-Z][a-z])|([a-z\d])([A-Z])`)

// underscore is that of Rails, which makes "admin/line_item" of "Admin::LineItem".
func underscore(s string) string {
	return strings.ToLower(strings.NewReplacer("::", "/", "-", "_").Replace(wordStart().ReplaceAllString(s, "${1}${3}_${2}${4}")))
}

// humanizeHugo leaves unknown what may be a number, which becomes an ordinal, or an acronym, which stays in capitals.
func humanizeHugo(e *expander, c call) value {
	words := ascii.NameParts(c.arg(0).text)
	mayBeSpecial := func(word string) bool {
		return ascii.IsDigit(word[0]) || len(word) > 1 && !strings.ContainsAny(word, "aeiouy") ||
			slices.Contains(strings.Fields("id url uri api ip ok json uuid utf8 post pop cat ram rom isp iso wifi"), word)
	}
	return known(onPlainText(" -_", func(string) string { return capitalize(strings.Join(words, " ")) })(e, c), !slices.ContainsFunc(words, mayBeSpecial))
}

// titleHugo leaves unknown a title with a short word after its first, which a style may keep in lower case.
func titleHugo(e *expander, c call) value {
	words := strings.Fields(c.arg(0).text)
	isShort := func(word string) bool { return len(word) <= len("the") }
	return known(onPlainText(" ", capitalizeWords)(e, c), len(words) == 0 || !slices.ContainsFunc(words[1:], isShort))
}
