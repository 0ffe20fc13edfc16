package locale_test

import (
	"testing"
	"testing/fstest"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/locale"
)

func TestText(t *testing.T) {
	type texts = map[string]string
	for name, test := range map[string]struct {
		from  string
		files texts
		// want has "" for a key that isn't found.
		want texts
	}{
		"Rails": {"app/views/a.html.erb", texts{
			"config/application.rb":        "# config.i18n.default_locale = :fr\nconfig.i18n.default_locale = :de",
			"config/locales/en.yml":        "en: {a: {b: English}}",
			"config/locales/de.yml":        "de: {a: {b: 'Hallo %{name}'}, twice: x}",
			"config/locales/devise.de.yml": "de: {c: Mehr, twice: y}",
		}, texts{"a.b": "Hallo %{name}", "c": "Mehr", "a": "", "twice": "", "none": ""}},
		"Laravel": {"resources/views/a.blade.php", texts{
			"config/app.php":    "<?php return ['locale' => env('APP_LOCALE', 'nl'), 'fallback_locale' => 'en'];",
			"lang/en.json":      `{"Name: first.": "English"}`,
			"lang/nl.json":      `{"Name: first.": "Naam"}`,
			"lang/nl/forms.php": `<?php return ['a' => array('b' => 'Zo\'n', 'c' => 'x' . $y), "d" => "D", ];`,
		}, texts{"Name: first.": "Naam", "forms.a.b": "Zo'n", "forms.a.c": "", "forms.d": "D", "d": ""}},
		"Hugo": {"site/themes/t/layouts/a.html", texts{
			"site/hugo.toml":             "defaultContentLanguage = 'fr'",
			"site/i18n/en.toml":          "a = 'English'",
			"site/i18n/fr.toml":          "[a]\nother = 'Site'",
			"site/themes/t/package.json": "{}",
			"site/themes/t/i18n/fr.yaml": "- {id: a, translation: Theme}\n- {id: b, translation: Bé}",
		}, texts{"a": "Site", "b": "Bé"}},
		"Shopify": {"sections/a.liquid", texts{
			"locales/en.json":                `{"a": "English"}`,
			"locales/fr.default.json":        `/* note */ {"a": "Oui"}`,
			"locales/fr.default.schema.json": `{"a": "Editor"}`,
		}, texts{"a": "Oui"}},
		"Symfony": {"templates/a.html.twig", texts{
			"config/packages/translation.yaml": "framework:\n  default_locale: pt_BR",
			"translations/messages.en.yaml":    "a.b: {c: English}",
			"translations/messages.pt_BR.yaml": "a.b: {c: Sim}",
			"translations/forms.pt_BR.yaml":    "d: Outro",
		}, texts{"a.b.c": "Sim", "d": "", "forms:d": "Outro"}},
		"next-intl in a workspace": {"apps/web/src/app/page.tsx", texts{
			"messages/en.json":             `{"other": "Another package's"}`,
			"apps/web/package.json":        "{}",
			"apps/web/src/i18n/routing.ts": "export const routing = defineRouting({defaultLocale: 'es'})",
			"apps/web/messages/en.json":    `{"a": "English"}`,
			"apps/web/messages/es.json":    `{"a": "Sí"}`,
		}, texts{"a": "Sí", "other": ""}},
		"i18next": {"src/A.jsx", texts{
			"public/locales/de/translation.json": `{"a": "Deutsch"}`,
			"public/locales/en/translation.json": `{"a": "A"}`,
			"public/locales/en/shop.json":        `{"a": "Shop"}`,
		}, texts{"a": "A", "shop:a": "Shop", "shop.a": "Shop", "other:a": ""}},
		"Nuxt": {"app/pages/a.vue", texts{
			"nuxt.config.ts":               "export default {i18n: {defaultLocale: DEFAULT_LOCALE}}",
			"i18n/locales.ts":              "export const DEFAULT_LOCALE: Locale = 'el'",
			"i18n/locales/en-US.json":      `{"a": "English"}`,
			"i18n/locales/auth/el-GR.json": `{"a": "Ναι"}`,
		}, texts{"a": "Ναι"}},
		"svelte-i18n": {"src/A.svelte", texts{
			"src/lib/i18n/index.js":        "init({fallbackLocale: 'de', initialLocale: getLocaleFromNavigator()})",
			"src/lib/i18n/locales/en.json": `{"a": "English"}`,
			"src/lib/i18n/locales/de.json": `{"a": "Ja"}`,
		}, texts{"a": "Ja"}},
		"the only locale": {"a.vue", texts{"src/locales/it.json": `{"a": "Sì"}`}, texts{"a": "Sì"}},
		"no default":      {"a.vue", texts{"locales/it.json": `{"a": "Sì"}`, "locales/de.json": `{"a": "Ja"}`}, texts{"a": ""}},
		"a computed default": {"a.vue", texts{
			"i18n.ts":         "export default {defaultLocale: process.env.LOCALE}",
			"locales/en.json": `{"a": "English"}`,
			"locales/de.json": `{"a": "Ja"}`,
		}, texts{"a": ""}},
	} {
		files := fstest.MapFS{}
		for path, text := range test.files {
			files[path] = &fstest.MapFile{Data: []byte(text)}
		}
		project := &source.Project{Tree: &source.Tree{FS: files}}
		for key, want := range test.want {
			if got, found := locale.Text(project, test.from, key); got != want || found != (want != "") {
				t.Errorf("%s: %s is %q, %t; want %q", name, key, got, found, want)
			}
		}
	}
	if _, found := locale.Text(nil, "", "a"); found {
		t.Error("a key is found without a project")
	}
}
