package library_test

import (
	"testing"

	"github.com/toolform/toolform/webmcp"
)

func TestTranslationsGiveTheTextOfTheDefaultLocale(t *testing.T) {
	const unknown = "?"
	form := func(description string) string { return `<form toolname="find" ` + description + `></form>` }
	react := func(head, expression string) string {
		return head + "\nexport default async function Page({ other }) { return " + form("tooldescription={"+expression+"}") + "; }"
	}
	vue := func(script, expression string) string {
		return "<script setup>" + script + "</script>\n<template>" + form(`:tooldescription="`+expression+`"`) + "</template>"
	}
	const (
		nextIntl = `import { useTranslations } from "next-intl"; const t = useTranslations("shop");`
		i18next  = `import { useTranslation } from "react-i18next";`
		intl     = `import { useIntl, defineMessages } from "react-intl"; const intl = useIntl();`
	)
	for _, test := range []struct{ file, code, want string }{
		{"a.jsx", react(nextIntl, `t("find")`), "Find a book."},
		{"a.jsx", react(nextIntl, `t("count", { n: 3 })`), "Find 3 books."},
		{"a.jsx", react(nextIntl, `t("count", { n: other })`), unknown},
		{"a.jsx", react(nextIntl, `t("plural", { n: 3 })`), unknown},
		{"a.jsx", react(nextIntl, `t("missing")`), unknown},
		{"a.jsx", react(nextIntl, `t(other)`), unknown},
		{"a.jsx", react(`import { getTranslations } from "next-intl/server";`, `(await getTranslations({ locale: other, namespace: "shop" }))("find")`), "Find a book."},
		{"a.jsx", react(`import { useTranslations } from "./mine"; const t = useTranslations("shop");`, `t("find")`), unknown},
		{"a.jsx", react(i18next+`const { t } = useTranslation();`, `t("shop.find")`), "Find a book."},
		{"a.jsx", react(i18next+`const [t] = useTranslation("cart");`, `t("empty")`), "Empty the cart."},
		{"a.jsx", react(i18next+`const { t } = useTranslation();`, `t("cart:empty")`), "Empty the cart."},
		{"a.jsx", react(i18next+`const { t } = useTranslation(undefined, { keyPrefix: "shop" });`, `t("find")`), "Find a book."},
		{"a.jsx", react(i18next+`const { t } = useTranslation();`, `t("missing", "Find {{ what }}.", { what: "it" })`), "Find it."},
		{"a.jsx", react(i18next+`const { t } = useTranslation();`, `t("shop.find", { count: 2 })`), unknown},
		{"a.jsx", react(`import i18n from "i18next";`, `i18n.t("shop.find")`), "Find a book."},
		{"a.jsx", react(intl, `intl.formatMessage({ id: "shop.find", defaultMessage: "Other" })`), "Find a book."},
		{"a.jsx", react(intl+`const all = defineMessages({ a: { defaultMessage: "Find it." } });`, `intl.formatMessage(all.a)`), "Find it."},
		{"a.jsx", react(`import { t } from "@lingui/core/macro";`, "t`Find it.`"), "Find it."},
		{"a.jsx", react(`import { t } from "@lingui/core/macro";`, "t`Find ${other}.`"), unknown},
		{"a.jsx", react(`import { __ } from "@wordpress/i18n";`, `__("Find it.", "shop")`), "Find it."},
		{"a.jsx", react(``, `gettext("Find it.")`), "Find it."},
		{"a.vue", vue(`import { useI18n } from "vue-i18n"; const { t } = useI18n();`, `t('shop.find')`), "Find a book."},
		{"a.vue", vue(`const { t } = useI18n();`, `t('shop.count', { n: 3 })`), "Find 3 books."},
		{"a.vue", vue(``, `$t('shop.find')`), "Find a book."},
		{"a.vue", vue(``, `$t('shop.find')`) + "\n<i18n>{}</i18n>", unknown},
		{"a.svelte", `<script>import { _ } from "svelte-i18n";</script>` + form(`tooldescription={$_("shop.find")}`), "Find a book."},
		{"a.svelte", `<script>import { _ } from "mine";</script>` + form(`tooldescription={$_("shop.find")}`), unknown},
	} {
		page := compileWith(t, test.file, map[string]string{
			test.file:              test.code,
			"locales/en.json":      `{"shop": {"find": "Find a book.", "count": "Find {n} books.", "plural": "{n, plural, other {#}}"}}`,
			"locales/fr.json":      `{"shop": {"find": "Trouver un livre."}}`,
			"locales/en/cart.json": `{"empty": "Empty the cart."}`,
		}, "@nuxtjs/i18n@10.0.0")
		got := unknown
		if page.Tools[0].Knows(webmcp.PartDescription) {
			got = page.Tools[0].Description
		}
		if got != test.want {
			t.Errorf("%s\ngot %q, want %q", test.code, got, test.want)
		}
	}
}
