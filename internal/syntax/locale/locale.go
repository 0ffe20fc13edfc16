// Package locale finds the text that a translation key has in a project's default locale.
package locale

import (
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/data"
)

// Text returns what a key stands for in the default locale of the package or site that holds the file at from.
// The key is dotted, and may start with a namespace as in "shop:cart.title". Placeholders are left as written.
// Nothing is found if the default locale can't be told, or if two catalogues disagree.
func Text(project *source.Project, from, key string) (text string, found bool) {
	if project == nil {
		return "", false
	}
	site := siteOf(project, from)
	all := site.catalogues(from)
	locale := site.defaultLocale(all)
	// A Hugo site overrides its theme.
	for _, inTheme := range []bool{false, true} {
		var texts []string
		for _, c := range all {
			if c.inTheme != inTheme || c.locale != locale || locale == "" {
				continue
			}
			switch value := site.lookUp(c, key); value.Type {
			case dom.StringType:
				texts = append(texts, value.Text)
			case dom.UndefinedType:
			default:
				return "", false
			}
		}
		if texts = slices.Compact(texts); len(texts) == 1 {
			return texts[0], true
		} else if len(texts) > 1 {
			break
		}
	}
	return "", false
}

// Group returns the list or the mapping of texts that a key stands for, if one catalogue of the default locale has it.
// Otherwise it returns the zero Value.
func Group(project *source.Project, from, key string) (group dom.Value) {
	if project == nil {
		return group
	}
	site := siteOf(project, from)
	all := site.catalogues(from)
	locale := site.defaultLocale(all)
	var found []dom.Value
	for _, c := range all {
		if c.locale == locale && locale != "" {
			found = append(found, site.lookUp(c, key))
		}
	}
	found = slices.DeleteFunc(found, func(value dom.Value) bool { return value.Type == dom.UndefinedType })
	if len(found) == 1 && (found[0].Type == dom.ArrayType || found[0].Type == dom.ObjectType) {
		group = found[0]
	}
	return group
}

// missing is the value of a key that a catalogue lacks.
func missing() dom.Value { return dom.Value{Type: dom.UndefinedType} }

func (s site) lookUp(c catalogue, key string) dom.Value {
	key, mayHave := c.keyWithin(key)
	if !mayHave {
		return missing()
	}
	messages := data.Read(s.project, c.path)
	if path.Ext(c.path) == ".php" {
		messages = readPHP(s.project, c.path)
	}
	if c.isRails {
		messages = messages.Get(c.locale)
	}
	value := at(messages, key)
	if !s.isHugo {
		return value
	}
	for _, entry := range messages.Items {
		if entry.Get("id").Text == key {
			value = entry.Get("translation")
		}
	}
	if value.Type == dom.ObjectType {
		return value.Get("other")
	}
	return value
}

// keyWithin returns a key without the catalogue's namespace, and whether it may be one of the catalogue's.
func (c catalogue) keyWithin(key string) (string, bool) {
	if c.namespace == "" {
		return key, true
	}
	for _, separator := range []string{":", "."} {
		if rest, found := strings.CutPrefix(key, c.namespace+separator); found {
			return rest, true
		}
	}
	// The default namespaces of i18next, next-i18next and Symfony. Laravel has none.
	isDefault := slices.Contains([]string{"translation", "common", "messages"}, c.namespace)
	return key, isDefault && path.Ext(c.path) != ".php"
}

// at returns the value at a dotted key, any part of which may be written flat.
func at(messages dom.Value, key string) dom.Value {
	if field := messages.Field(key); field != nil {
		return field.Value
	}
	for i := range len(key) {
		if key[i] != '.' {
			continue
		}
		if field := messages.Field(key[:i]); field != nil {
			if value := at(field.Value, key[i+1:]); value.Type != dom.UndefinedType {
				return value
			}
		}
	}
	return missing()
}
