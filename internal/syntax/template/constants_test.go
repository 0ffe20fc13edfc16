package template_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/testkit/agreetest"
)

func TestConstantsOfAComponent(t *testing.T) {
	vue := func(code, markup string) string {
		return `<script setup lang="ts">` + code + `</script>` + sfc(markup)
	}
	svelte := func(code, markup string) string { return `<script>` + code + `</script>` + markup }
	astro := func(code, markup string) string { return "---\n" + code + "\n---\n" + markup }
	const tool = `const tool = { toolname: "t", tooldescription: "d" }`
	for _, c := range []struct{ file, content, want string }{
		{"a.vue", vue(`const N: string = "t"`, `<form :toolname="N" :tooldescription="N + '!'"><input :name="N.toUpperCase()"></form>`), "t: T"},
		{"a.vue", vue(tool, `<form v-bind="tool"><label>{{ tool.toolname }}<input name=a></label></form>`), "t: a"},
		{"a.vue", sfc(`<form v-bind="{ toolname: 't', tooldescription: text }"></form>`), "t?description:"},
		{"a.vue", vue(`const off = false, none = null`, form(`<input name=a :disabled="off" :pattern="none">`)), "t: a"},
		{"a.vue", vue(`const n = ref("a")`, form(`<input :name="n">`)), "t: a"},
		{"a.vue", vue(`const n = ref("a")`, form(`<input :name="n" @click="n = 'b'">`)), "t?parameters:"},
		{"a.vue", vue(`const n = "a"`, form(`<input v-for="n in names" :name="n">`)), "t?parameters:"},
		{"a.vue", vue(`const n = "a"`, `<List v-slot="{ n }">`+form(`<input :name="n">`)+`</List>`), "t?parameters:"},
		{"a.vue", vue(`const f = { n: "a" }`, form(`<input :name="f.n" @click="f.n = 'b'">`)), "t?parameters:"},
		{"a.vue", `<script>const n = "a"; export default { props: ["n"] }</script>` + sfc(form(`<input :name="n">`)), "t?parameters:"},
		{"a.vue", vue(`const n = "a"; )`, form(`<input :name="n">`)), "t?parameters:"},

		{"a.svelte", svelte(`const toolname = "t", n = 2`, `<form {toolname} tooldescription="Up to {n}"><input name="a{n}" type="number" max={n}></form>`), "t: a2"},
		{"a.svelte", svelte(tool, `<form {...tool} />`), "t:"},
		{"a.svelte", svelte(tool, `<form toolname="u" {...tool} />`), "t:"},
		{"a.svelte", svelte(`export let n = "a"; const get = () => n`, form(`<input name={n}><input name={get()}>`)), "t?parameters:"},
		{"a.svelte", svelte(`const n = "a"`, form(`{#if x}{@const n = x.n}<input name={n}>{/if}`)), "t?parameters:"},
		{"a.svelte", svelte(`const n = "a"`, form(`{#each xs as [n]}<input name={n}>{/each}`)), "t?parameters:"},
		{"a.svelte", svelte(`const f = { n: "a" }`, form(`<input name={f.n} bind:value={f.n}>`)), "t?parameters:"},

		{"a.component.html", form(`<input [attr.name]="'a' + 'b'">`), "t: ab"},
		{"a.component.html", form(`<input [attr.name]="'a' + name">`), "t?parameters:"},
		{"a.vue", sfc(form(`<input :name="'a' + 'b'">`)), "t: ab"},
		{"a.svelte", form(`<input name={'a' + 'b'}>`), "t: ab"},
		{"a.astro", form(`<input name={'a' + 'b'}>`), "t: ab"},

		{"a.astro", astro(`import X from "./X.astro"; `+tool, `<form {...tool}>{x && <input name={tool.toolname}>}</form>`), "t: t?presence"},
		{"a.astro", astro(`const { n = "a" } = Astro.props`, form(`<input name={n}>`)), "t?parameters:"},
		{"a.astro", astro(`const n = "a"`, form(`{x ? <hr> : xs.map((n) => <input name={n}>)}`)), "t?parameters:"},
	} {
		if got := agreetest.Unknowns(agreetest.Compile(t, c.file, c.content)); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.content, got, c.want)
		}
	}
}

func TestASpreadThatExplodesIsUnknown(t *testing.T) {
	var properties strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&properties, "a%d: 1,", i)
	}
	page := agreetest.Compile(t, "a.svelte", "<script>const o = {"+properties.String()+"}</script>"+form(`<input name=a {...o}>`))
	if len(page.Tools) != 1 || page.Tools[0].Complete() {
		t.Errorf("got %s", agreetest.Unknowns(page))
	}
}
