package locale

import (
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/data"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// unreadable stands for a locale that a config names by an expression.
const unreadable = "?"

var (
	serverConfigs = []string{
		"config/application.rb", "config/initializers/locale.rb", "config/initializers/i18n.rb",
		"config/app.php", "config/packages/translation.yaml", "config/packages/framework.yaml",
	}
	// scriptConfigs are how the names of the scripts that set up translations start. So may any in a folder "i18n".
	scriptConfigs = []string{"i18n", "next-i18next.config.", "next.config.", "nuxt.config.", "middleware.", "routing.", "main."}
	scriptFolders = []string{".", "i18n", "src", "src/i18n", "src/lib", "src/lib/i18n", "src/plugins", "plugins", "lib", "app"}

	// settings name the locale that a site starts in, and fallbacks the one for when none is chosen.
	// They are in lower case and without underscores.
	settings  = []string{"defaultlocale", "defaultcontentlanguage", "initiallocale", "locale", "lng"}
	fallbacks = []string{"fallbacklocale", "fallbacklng"}
)

// defaultLocale returns the locale of the catalogues that count, or "".
func (s site) defaultLocale(all []catalogue) string {
	var locales []string
	for _, c := range all {
		if c.isDefault {
			return c.locale
		}
		if !slices.Contains(locales, c.locale) {
			locales = append(locales, c.locale)
		}
	}
	if len(locales) == 0 {
		return ""
	}
	named := s.configuredLocale()
	switch {
	case len(locales) == 1 && (named == "" || named == unreadable):
		return locales[0]
	case named == "":
		named = "en"
	}
	// "en" may be the name of en-US.json, and en-US falls back to en.json.
	named = canonical(named)
	for _, matches := range []func(string) bool{
		func(locale string) bool { return locale == named },
		func(locale string) bool {
			return strings.HasPrefix(locale, named+"-") || strings.HasPrefix(named, locale+"-")
		},
	} {
		matching := slices.DeleteFunc(slices.Clone(locales), func(locale string) bool { return !matches(canonical(locale)) })
		if len(matching) == 1 {
			return matching[0]
		}
	}
	return ""
}

func canonical(locale string) string { return strings.ReplaceAll(strings.ToLower(locale), "_", "-") }

// configuredLocale returns the locale that the site's config names, unreadable, or "".
func (s site) configuredLocale() string {
	var configs []map[string]string
	for _, name := range s.configs() {
		if file := s.project.File(name); file != nil {
			configs = append(configs, source.Derive(s.project, "locale:"+name, func() map[string]string { return settingsIn(file) }))
		}
	}
	result := ""
	for _, setting := range slices.Concat(settings, fallbacks) {
		for _, config := range configs {
			switch locale := config[setting]; {
			case isLocale(locale) && s.isOverridden(locale):
				return unreadable
			case isLocale(locale):
				return locale
			case locale == unreadable && strings.HasPrefix(setting, "default"):
				result = unreadable
			}
		}
		if result != "" {
			break
		}
	}
	return result
}

// isOverridden reports whether a Laravel app takes its locale from the environment, and its example of one has another.
func (s site) isOverridden(locale string) bool {
	config := s.project.File(path.Join(s.root, "config/app.php"))
	if config == nil || !strings.Contains(config.Text, "APP_LOCALE") {
		return false
	}
	example := s.project.File(path.Join(s.root, ".env.example"))
	if example == nil {
		return false
	}
	_, rest, isSet := strings.Cut("\n"+example.Text, "\nAPP_LOCALE=")
	return isSet && !strings.HasPrefix(strings.TrimLeft(rest, `"'`), locale)
}

// configs lists the files that may name the default locale.
func (s site) configs() []string {
	return source.Derive(s.project, "locale:"+s.root, func() []string {
		var names []string
		for _, name := range slices.Concat(serverConfigs, hugoConfigs) {
			if name = path.Join(s.root, name); s.project.Has(name) {
				names = append(names, name)
			}
		}
		for _, folder := range scriptFolders {
			for _, entry := range s.project.List(path.Join(s.root, folder)) {
				isScript := ascii.HasAnySuffix(entry.Name(), ".js", ".ts", ".mjs", ".mts", ".cjs")
				if isScript && (path.Base(folder) == "i18n" || ascii.HasAnyPrefix(entry.Name(), scriptConfigs...)) {
					names = append(names, path.Join(s.root, folder, entry.Name()))
				}
			}
		}
		return names
	})
}

// settingsIn returns the locale that a file gives each of the settings and fallbacks that it has.
func settingsIn(file *source.File) map[string]string {
	language := markup.JavaScript
	switch extension := path.Ext(file.Path); {
	case extension == ".php":
		language = markup.PHP
	case extension == ".rb", data.FormatOf(file.Path) != "":
		// YAML and TOML write comments and strings much as Ruby does.
		language = markup.Ruby
	}
	words := lex(file, language)
	found := map[string]string{}
	for i, word := range words {
		name := strings.Trim(word.Text[strings.LastIndexByte(word.Text, '.')+1:], `"'`)
		name = strings.ReplaceAll(strings.ToLower(name), "_", "")
		isSetting := slices.Contains(settings, name) || slices.Contains(fallbacks, name)
		if !isSetting || isLocale(found[name]) || !slices.Contains([]string{":", "=", "=>"}, words.At(i+1)) {
			continue
		}
		value := i + 2
		switch {
		case words.At(value) == "env" && words.At(value+3) == ",": // env('APP_LOCALE', 'en')
			value += 4
		case words.At(value+1) == "=": // defaultLocale: Locale = 'en'
			value += 2
		}
		written := words.At(value)
		if words.At(value+1) == "-" { // pt-BR, unquoted in YAML
			written += "-" + words.At(value+2)
		}
		found[name] = unreadable
		if locale := strings.Trim(written, "\"'`:"); isLocale(locale) && (locale != written || language == markup.Ruby) {
			found[name] = locale
		}
	}
	return found
}

func lex(file *source.File, language markup.Language) markup.Lexemes {
	reader := markup.Reader{File: file, Text: file.Text}
	words, _ := reader.LexSpan(source.Span{End: len(file.Text)}, language)
	return words
}
