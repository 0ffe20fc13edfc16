package locale

import (
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/data"
)

var (
	hugoConfigs = []string{
		"hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json", "config.toml", "config.yaml",
		"config/_default/hugo.toml", "config/_default/hugo.yaml",
		"config/_default/config.toml", "config/_default/config.yaml",
	}
	manifests = slices.Concat([]string{"package.json", "composer.json", "Gemfile", "layout/theme.liquid"}, hugoConfigs)

	// catalogueFolders are where frameworks and their guides keep catalogues, from a site's root or its src.
	catalogueFolders = []string{
		"config/locales", "lang", "resources/lang", "translations", "messages", "locales", "i18n",
		"public/locales", "lib/locales", "lib/i18n", "assets/i18n",
	}
)

// site is a package or a site, which has one set of translations.
type site struct {
	project *source.Project
	root    string
	isHugo  bool
	// theme is the folder of the Hugo theme that the using file is in, or "".
	theme string
}

func siteOf(project *source.Project, file string) site {
	s := site{project: project, root: path.Clean(project.Nearest(file, manifests...))}
	for folder := range source.Folders(file) {
		if themes := path.Dir(folder); path.Base(themes) == "themes" && s.hasHugoConfig(path.Dir(themes)) {
			s.root, s.theme = path.Dir(themes), folder
		}
	}
	s.isHugo = s.hasHugoConfig(s.root)
	return s
}

func (s site) hasHugoConfig(folder string) bool {
	return slices.ContainsFunc(hugoConfigs, func(name string) bool { return s.project.Has(path.Join(folder, name)) })
}

// catalogue is a file of translations.
type catalogue struct {
	path, locale string
	// namespace is the file's name, where a locale has several files.
	namespace string
	// isDefault is set for Shopify's en.default.json.
	isDefault bool
	// isRails is set where the keys are under the locale's name.
	isRails bool
	inTheme bool
}

// catalogues lists those of every locale.
func (s site) catalogues(from string) []catalogue {
	all := slices.Concat(s.cataloguesAt(s.root), s.cataloguesAt(path.Join(s.root, "src")))
	if s.theme != "" {
		for _, c := range s.cataloguesAt(s.theme) {
			c.inTheme = true
			all = append(all, c)
		}
	}
	// A site without a manifest may be in any folder of the project.
	for folder := range source.Folders(from) {
		if len(all) > 0 || folder == s.root {
			break
		}
		all = s.cataloguesAt(folder)
	}
	return all
}

// cataloguesAt lists the catalogues in the usual folders below one. Callers share the slice.
func (s site) cataloguesAt(base string) []catalogue {
	return source.Derive(s.project, base, func() []catalogue {
		var all []catalogue
		for _, folder := range catalogueFolders {
			for _, name := range s.filesIn(path.Join(base, folder), "") {
				if c := catalogueNamed(name, folder == "config/locales"); c.locale != "" {
					c.path = path.Join(base, folder, name)
					all = append(all, c)
				}
			}
		}
		return all
	})
}

// filesIn lists the files in a folder below root, as deep as in locales/en/common.json.
func (s site) filesIn(root, folder string) []string {
	var names []string
	for _, entry := range s.project.List(path.Join(root, folder)) {
		switch name := path.Join(folder, entry.Name()); {
		case !entry.IsDir():
			names = append(names, name)
		case strings.Count(name, "/") < 2 && name != "vendor":
			names = append(names, s.filesIn(root, name)...)
		}
	}
	return names
}

// catalogueNamed tells what a file holds from its path within a folder of catalogues. The locale is "" for any other.
func catalogueNamed(name string, isRails bool) catalogue {
	if data.FormatOf(name) == "" && path.Ext(name) != ".php" {
		return catalogue{}
	}
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	stem, isDefault := strings.CutSuffix(stem, ".default")
	c := catalogue{isDefault: isDefault, isRails: isRails}
	domain, last, _ := strings.Cut(stem, ".")
	switch folder := path.Base(path.Dir(name)); {
	case isLocale(stem):
		c.locale = stem
	case isLocale(last):
		c.locale, c.namespace = last, strings.TrimSuffix(domain, "+intl-icu")
	case isLocale(folder):
		c.locale, c.namespace = folder, stem
	}
	if isRails {
		c.namespace = ""
	}
	return c
}

// isLocale reports whether a name is like en, pt-BR or zh_Hans.
func isLocale(name string) bool {
	return len(name) >= 2 && ascii.IsLetter(name[0]) && ascii.IsLetter(name[1]) && !strings.Contains(name, ".") &&
		(len(name) == 2 || len(name) <= len("zh-Hans-CN") && (name[2] == '-' || name[2] == '_'))
}
