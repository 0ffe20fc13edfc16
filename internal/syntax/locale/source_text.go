package locale

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// Stands reports whether a message that is its own key, as in gettext, is shown as it is written in the default locale.
// It isn't if a catalogue may have it, also one in a format that isn't read.
func Stands(project *source.Project, from, message string) bool {
	if project == nil {
		return true
	}
	s := siteOf(project, from)
	named := cmp.Or(s.configuredLocale(), "en")
	mayCount := func(locale string) bool { return named == unreadable || canonical(locale)[:2] == canonical(named)[:2] }
	for _, c := range s.catalogues(from) {
		if mayCount(c.locale) && s.lookUp(c, message).Type != dom.UndefinedType {
			return false
		}
	}
	// Symfony's XLIFF, as in messages.fr.xlf.
	for _, entry := range project.List(path.Join(s.root, "translations")) {
		if parts := strings.Split(entry.Name(), "."); len(parts) == 3 && isLocale(parts[1]) && mayCount(parts[1]) &&
			slices.Contains([]string{"xlf", "xliff", "po"}, parts[2]) {
			return false
		}
	}
	return !translatesByGettext(project, from)
}

var (
	otherLanguage = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[^#\n]*(?:LANGUAGE_CODE|BABEL_DEFAULT_LOCALE)['"\]]*\s*=\s*(?:[^'"\s]|['"](?:[^e]|e[^n]))`)
	})
	translation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^msgstr "[^"]`) })
)

// translatesByGettext reports whether a Python app has English translations, or starts in
// another language. Django has catalogues of its own for those.
func translatesByGettext(project *source.Project, from string) bool {
	matches := func(pattern *regexp.Regexp, name string) bool {
		file := project.File(name)
		return file != nil && source.Derive(project, "gettext:"+name, func() bool { return pattern.MatchString(file.Text) })
	}
	for folder := range source.Folders(from) {
		for _, catalogues := range []string{"locale", "locales", "translations"} {
			catalogues = path.Join(folder, catalogues, "en/LC_MESSAGES")
			if matches(translation(), path.Join(catalogues, "django.po")) || matches(translation(), path.Join(catalogues, "messages.po")) {
				return true
			}
		}
	}
	root := project.Nearest(from, "manage.py", "pyproject.toml", "requirements.txt")
	return root != "" && slices.ContainsFunc(
		source.Derive(project, "python:"+root, func() []string { return pythonSettings(project, root, 0) }),
		func(name string) bool { return matches(otherLanguage(), name) },
	)
}

// pythonSettings lists the files in which Django and Flask apps keep settings, as deep as in config/settings/base.py.
func pythonSettings(project *source.Project, folder string, depth int) (names []string) {
	for _, entry := range project.List(folder) {
		switch name := path.Join(folder, entry.Name()); {
		case entry.IsDir() && (depth == 0 || entry.Name() == "settings" && depth == 1):
			names = append(names, pythonSettings(project, name, depth+1)...)
		case path.Ext(name) == ".py" && (path.Base(folder) == "settings" || ascii.HasAnyPrefix(entry.Name(), "settings", "config", "app.", "__init__")):
			names = append(names, name)
		}
	}
	return names
}
