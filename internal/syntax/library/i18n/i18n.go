// Package i18n evaluates the functions of translation libraries, to the text of a project's default locale.
// A message that isn't found, or that depends on what isn't known, is a string of unknown content.
package i18n

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/library/installed"
	"github.com/toolform/toolform/internal/syntax/locale"
)

// catalogues are those that one file sees.
type catalogues struct {
	project *source.Project
	from    string
}

// Package returns a translation library as the file at a path imports it, or nil.
func Package(project *source.Project, from, specifier string) js.Native {
	c := catalogues{project, from}
	switch specifier {
	case "next-intl", "next-intl/server", "use-intl":
		return js.NativeObject{"useTranslations": js.NativeFunc(c.nextIntl), "getTranslations": js.NativeFunc(c.nextIntl)}
	case "react-i18next", "next-i18next":
		return js.NativeObject{"useTranslation": js.NativeFunc(c.useTranslation)}
	case "i18next":
		return js.NativeObject{"t": c.i18next("", "")}
	case "vue-i18n", "#i18n":
		return js.NativeObject{"useI18n": js.NativeFunc(c.useI18n)}
	case "react-intl":
		intl := js.NativeObject{"formatMessage": js.NativeFunc(c.formatMessage)}
		return js.NativeObject{"useIntl": giving(intl), "defineMessage": js.NativeFunc(first), "defineMessages": js.NativeFunc(first)}
	case "@lingui/macro", "@lingui/core/macro", "@lingui/react/macro":
		t := js.NativeFunc(lingui)
		return js.NativeObject{"t": t, "useLingui": giving(js.NativeObject{"t": t})}
	case "@wordpress/i18n":
		return js.NativeObject{"__": js.NativeFunc(gettext), "_x": js.NativeFunc(gettext)}
	case "ttag":
		return js.NativeObject{"t": js.NativeFunc(gettext), "gettext": js.NativeFunc(gettext)}
	}
	return nil
}

// Call evaluates the functions that a framework supplies without an import. It gives the zero value for any other.
func Call(project *source.Project, e *js.Evaluator, call *js.Node, env *js.Env) js.Value {
	callee := call.Kids[0]
	if !callee.IsGlobal(callee.Text) && (callee.Kind != js.Member || !callee.Kids[0].Is(js.Keyword, "this")) {
		return js.Value{}
	}
	var function js.Native
	c := catalogues{project, e.FileOf(call).Path}
	declares := func(name string) bool { return installed.Declares(project, c.from, name) }
	switch name := callee.Text; {
	case name == "gettext" && callee.Kind == js.Ident, name == "$gettext":
		function = js.NativeFunc(gettext)
	case strings.HasPrefix(name, "$") && strings.HasSuffix(c.from, ".svelte"):
		if store := importedAs(e, call, name[1:]); store.Package == "svelte-i18n" && slices.Contains([]string{"_", "t", "format"}, store.Name) {
			function = js.NativeFunc(c.svelte)
		}
	case name == "$t" && (declares("vue-i18n") || declares("@nuxtjs/i18n")):
		function = js.NativeFunc(c.vue)
	case name == "useI18n" && declares("@nuxtjs/i18n"):
		function = js.NativeFunc(c.useI18n)
	}
	if function == nil {
		return js.Value{}
	}
	return function.Call(e, call, e.Arguments(call, env))
}

// importedAs returns the origin of what the code around a node imports under a name. Svelte's $name isn't tied to it.
func importedAs(e *js.Evaluator, at *js.Node, name string) js.Origin {
	for above := range at.Ancestors() {
		for _, statement := range above.Kids {
			for _, imported := range statement.Kids {
				if statement.Kind == js.Import && imported.Kid(0).Is(js.Ident, name) {
					return e.Origin(imported.Kids[0])
				}
			}
		}
		if !e.Spend(len(above.Kids)) {
			break
		}
	}
	return js.Origin{}
}

// giving returns a function that returns an object.
func giving(object js.Native) js.NativeFunc {
	return func(_ *js.Evaluator, call *js.Node, _ js.Value) js.Value { return js.NativeOf(call, object) }
}

func first(_ *js.Evaluator, _ *js.Node, arguments js.Value) js.Value { return arguments.Get("0") }

// lookUp returns the message of a key that has a prefix or, if there is none, the fallback.
func (c catalogues) lookUp(prefix string, key, fallback js.Value) js.Value {
	if key.Type != dom.StringType {
		return js.Value{}
	}
	if text, found := locale.Text(c.project, c.from, prefix+key.Text); found {
		return js.TextOf(key.Node, text)
	}
	return fallback
}

// prefixOf returns a namespace with its separator, or "" if none is given; and whether that is known.
func prefixOf(namespace js.Value, separator string) (string, bool) {
	if namespace.Type == dom.StringType && namespace.Text != "" {
		return namespace.Text + separator, true
	}
	return "", namespace.Known() && !namespace.Truthy()
}

func (c catalogues) nextIntl(_ *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
	namespace := arguments.Get("0")
	if namespace.Type == dom.ObjectType {
		namespace = namespace.Get("namespace")
	}
	prefix, isKnown := prefixOf(namespace, ".")
	return js.NativeOf(call, js.NativeFunc(func(_ *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
		if !isKnown {
			return someText(call)
		}
		return icu.fill(call, c.lookUp(prefix, arguments.Get("0"), js.Value{}), arguments.Get("1"))
	}))
}

// useTranslation gives a list whose first item is also its property t.
func (c catalogues) useTranslation(e *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
	namespace := arguments.Get("0")
	if namespace.Type == dom.ArrayType {
		namespace = namespace.Get("0")
	}
	space, knowsSpace := prefixOf(namespace, ":")
	prefix, knowsPrefix := prefixOf(e.Get(arguments.Get("1"), "keyPrefix"), ".")
	if !knowsSpace || !knowsPrefix {
		return js.Value{}
	}
	t := js.NativeOf(call, c.i18next(space, prefix))
	result := js.RecordOf(call, nil, []js.Field{{Key: "t", Value: t}})
	result.Type, result.Items = dom.ArrayType, []js.Value{t, {Node: call}, {Node: call}}
	return result
}

// i18next returns t(key, defaultValue, options), of whose last two either may be left out.
func (c catalogues) i18next(namespace, keyPrefix string) js.NativeFunc {
	return func(e *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
		key, fallback, options := arguments.Get("0"), arguments.Get("1"), arguments.Get("2")
		if fallback.Type != dom.StringType {
			options = fallback
			fallback = e.Get(options, "defaultValue")
		}
		has := func(option string) bool { return e.Get(options, option).Type != dom.UndefinedType }
		if has("returnObjects") || has("returnDetails") {
			return js.Value{}
		}
		space := namespace
		if own := e.Get(options, "ns"); own.Type == dom.StringType {
			space = own.Text + ":"
		} else if has("ns") {
			return someText(call)
		}
		if own, rest, found := strings.Cut(key.Text, ":"); found && !strings.Contains(key.Text, " ") {
			space, key.Text = own+":", rest
		}
		if slices.ContainsFunc([]string{"count", "context", "lng", "keyPrefix", "replace"}, has) {
			return someText(call)
		}
		return i18next.fill(call, c.lookUp(space+keyPrefix, key, fallback), options)
	}
}

func (c catalogues) useI18n(e *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
	if e.Get(arguments.Get("0"), "messages").Type != dom.UndefinedType {
		return js.Value{}
	}
	return js.NativeOf(call, js.NativeObject{"t": js.NativeFunc(c.vue)})
}

func (c catalogues) vue(e *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
	// A component's own messages come before the catalogue's, and options may name another locale.
	if strings.Contains(e.FileOf(call).Text, "\n<i18n") || strings.HasPrefix(e.FileOf(call).Text, "<i18n") || len(arguments.Items) > 2 {
		return someText(call)
	}
	return vue.fill(call, c.lookUp("", arguments.Get("0"), js.Value{}), arguments.Get("1"))
}

func (c catalogues) svelte(e *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
	key, options := arguments.Get("0"), arguments.Get("1")
	if key.Type == dom.ObjectType {
		key, options = key.Get("id"), key
	}
	if e.Get(options, "locale").Type != dom.UndefinedType {
		return someText(call)
	}
	return icu.fill(call, c.lookUp("", key, e.Get(options, "default")), e.Get(options, "values"))
}

func (c catalogues) formatMessage(_ *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
	id, message := arguments.Get("0").Get("id"), arguments.Get("0").Get("defaultMessage")
	// FormatJS's compiler plugins collapse white space.
	if message.Text != strings.Join(strings.Fields(message.Text), " ") {
		message = js.Value{}
	}
	if id.Type != dom.UndefinedType {
		message = c.lookUp("", id, message)
	}
	// With values for its tags, a message becomes elements.
	if strings.Contains(message.Text, "<") || message.Type != dom.StringType && len(arguments.Items) > 1 {
		return js.Value{}
	}
	return icu.fill(call, message, arguments.Get("1"))
}

// lingui is t`text` or t({ message }). The source's text is that of the default locale.
func lingui(_ *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
	switch message := arguments.Get("0"); {
	case message.Type == dom.ObjectType:
		return icu.fill(call, message.Get("message"), js.Value{})
	case call.Kind != js.Call:
		return icu.fill(call, message, js.Value{})
	}
	return js.Value{}
}

// gettext returns the text in the source, which is that of the default locale.
func gettext(_ *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
	if message := arguments.Get("0"); message.Type == dom.StringType && !strings.Contains(message.Text, "%{") {
		return js.TextOf(call, message.Text)
	}
	return someText(call)
}
