package component_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/testkit/agreetest"
)

func form(content string) string {
	return `<form toolname="t" tooldescription="d">` + content + `</form>`
}

func vue(code, markup string) string {
	return `<script setup lang="ts">` + code + `</script><template>` + markup + `</template>`
}

func svelte(code, markup string) string { return `<script>` + code + `</script>` + markup }

func astro(code, markup string) string { return "---\n" + code + "\n---\n" + markup }

func unknownsOf(t *testing.T, page string, contents map[string]string) string {
	t.Helper()
	files := fstest.MapFS{}
	for name, content := range contents {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	compiled, err := compile.File(page, files[page].Data, compile.Options{FS: files, MayUseWrapper: true})
	if err != nil {
		t.Fatal(err)
	}
	return agreetest.Unknowns(compiled)
}

// Each page imports the component C. Most cases are of what must stay unknown.
func TestWhatAUseRenders(t *testing.T) {
	const unknown, name = "t?parameters:", `<input :name="n">`
	for _, c := range []struct{ syntax, code, content, component, want string }{
		{"vue", `const n = ref("a"); onMounted(() => { n.value = "b" })`, name, ``, unknown},
		{"vue", `const n = ref("a"); useSync(n)`, name, ``, unknown},
		{"vue", `const n = ref("a"); defineExpose({ n })`, name, ``, unknown},
		{"vue", `const n = ref("a")`, `<input ref="n" :name="n">`, ``, unknown},
		{"vue", `const m = ref("a"), n = computed(() => m.value)`, `<input v-model="m" :name="n">`, ``, unknown},
		{"vue", `const l = ref(["a"])`, `<input v-for="n in l" :name="n" @click="l.push('b')">`, ``, unknown},
		{"vue", `const l = ref(["a"]); const add = () => l.value.push("b")`, `<input v-for="n in l" :name="n">`, ``, unknown},
		{"vue", `const l = reactive([{ n: "a", on: false }])`, `<input v-for="i in l" v-model="i.on" :name="i.n" :required="l[0].on">`, ``, "t: a?required"},
		{"vue", `const f = reactive({ on: true })`, `<C :f="f" /><input v-if="f.on" name="a">`, vue(`defineProps(["f"])`, `<b @click="f.on = false" />`), "t: a?presence"},
		{"vue", ``, `<C :l="['a']" />`, vue(`const props = defineProps(["l"]); const add = () => props.l.push("b")`, `<input v-for="n in l" :name="n">`), unknown},
		{"vue", ``, `<C name="a" />`, vue(`import type { P } from "package"; defineProps<P>()`, `<input>`), unknown},
		{"vue", ``, `<C name="a" />`, vue(``, `<input><b />`), "t: "},
		{"vue", ``, `<C name="a" />`, vue(``, `<input v-if="on" type="url"><textarea v-else />`), "t: a?presence?type?description"},
		{"vue", ``, `<C name="a" :required="undefined" />`, vue(``, `<input name="b" required>`), "t: a"},
		{"vue", ``, `<C v-bind="other" />`, vue(`defineProps({ n: { default: "a" } })`, name), unknown},
		{"vue", ``, `<C />`, vue(`const n = inject("prefix", "a")`, name), unknown},
		{"vue", ``, `<C />`, vue(`const n = inject("fieldPrefix", "a")`, name), unknown},
		{"vue", `const l = ref(["a"])`, `<C :all="l" /><input v-for="n in l" :name="n">`, vue(`const p = defineProps(["all"])`, `<b @click="p.all.push('b')" />`), unknown},
		{"vue", `const l = ref([{ n: "a" }])`, `<C v-for="i in l" :one="i" /><input :name="l[0].n">`, vue(`defineProps(["one"])`, `<b @click="one.n = 'b'" />`), unknown},
		{"vue", `const l = ref(["a"])`, `<C :all="l" /><input v-for="n in l" :name="n">`, vue(`defineProps(["all"])`, `<b v-for="n in all" />`), "t: a"},
		{"vue", ``, `<C />`, `<script>export default { data: () => ({ n: "a" }), asyncData: load }</script><template>` + name + `</template>`, unknown},
		{"vue", `provide("prefix", "b")`, `<C />`, vue(`const n = inject("prefix", "a")`, name), "t: b"},
		{"vue", `if (on) provide("prefix", "b")`, `<C />`, vue(`const n = inject("prefix", "a")`, name), unknown},
		{"vue", ``, `<C><input v-if="on" name="a"></C>`, vue(``, `<slot><input name="b"></slot>`), "t: a?presence b?presence"},
		{"vue", ``, `<C><template #[any]><input name="a"></template></C>`, vue(``, `<slot />`), unknown},
		{"vue", ``, `<C><input name="a"></C>`, vue(`)`, `<b />`), "t?parameters: a?description"},
		{"vue", ``, `<C />`, `<script>export default { render: () => h("input") }</script>`, unknown},
		{"vue", ``, `<C />`, vue(``, `<input name="a" :type="shown ? 'text' : 'password'">`), "t: a"},
		{"vue", `const on = false`, `<input v-if="on" name="a"> <input v-else-if="other" name="b"> <input v-else name="c">`, ``, "t: b?presence c?presence"},
		{"vue", ``, `<input v-for="n in on ? ['a'] : ['b']" :name="n"><b v-for="n in 1e9" />`, ``, "t: a?presence b?presence"},
		{"vue", `const n = ref("a")`, `<input :name="n" v-outside="() => (n = 'b')">`, ``, unknown},
		{"vue", `const n = ref("a")`, `<Transition @leave="n = 'b'"><input :name="n"></Transition>`, ``, unknown},
		{"vue", ``, `<C />`, `<script>export default { data: () => ({ n: "a" }), created() { fill(this) } }</script><template>` + name + `</template>`, unknown},
		{"vue", `const make = () => { const key = Symbol(); return { set: (v) => provide(key, v), get: () => inject(key) } }
			const a = make(), b = make(); a.set("a"); b.set("b")`, `<C :get="a.get" />`, vue(`const n = defineProps(["get"]).get()`, name), "t: a"},

		{"svelte", `let n = $state("a")`, `<input name={n} {@attach () => { n = "b" }}>`, ``, unknown},
		{"svelte", `let n = $state("a"); $effect(() => { n = "b" })`, `<input name={n}>`, ``, unknown},
		{"svelte", `let n = "a"`, `<input name={n} on:click={() => (n = "b")}>`, ``, unknown},
		{"svelte", `let n = $state("a")`, `<C bind:n /><input name={n}>`, svelte(`let { n = $bindable() } = $props()`, `<b />`), unknown},
		{"svelte", `let l = $state(["a"])`, `<C {l} />{#each l as n}<input name={n}>{/each}`, svelte(`let { l } = $props()`, `<b onclick={() => l.push("b")} />`), unknown},
		{"svelte", `let l = $state(["a"])`, `<C {l} />{#each l as n}<input name={n}>{/each}`, svelte(`let { l } = $props()`, `{#each l as n}<b />{/each}`), "t: a"},
		{"svelte", `let l = $state(["a"])`, `<C {l} />{#each l as n}<input name={n}>{/each}`, svelte(`let { l: all = [] } = $props()`, `<b onclick={() => all.pop()} />`), unknown},
		{"svelte", `let l = $state(["a"]); setContext("all", { l })`, `{#each l as n}<input name={n}>{/each}`, ``, unknown},
		{"svelte", `let m = "a"; $: n = m + "b"`, `<input name={n}>`, ``, "t: ab"},
		{"svelte", `const v = "a"`, `{#await p then v}<input name={v}>{/await}`, ``, unknown},
		{"svelte", ``, `<C n="a" />`, svelte(`export let n; const set = () => { n = "b" }`, `<input name={n}>`), unknown},
		{"svelte", ``, `<C {...other} />`, svelte(`let { n = "a" } = $props()`, `<input name={n}>`), unknown},
		{"svelte", ``, `<C><input name="a"></C>`, svelte(`import Box from "package"; let p = $props()`, `<Box {...p} />`), "t?parameters: a?description"},
		{"svelte", ``, `{#snippet again()}{@render again()}{@render again()}{/snippet}{@render again()}`, ``, unknown},

		{"astro", `const l = await load()`, `<select name="a">{l.map((one) => <option>{one}</option>)}</select>`, ``, "t: a?choices"},
		{"astro", ``, `{list(() => <input name="a" />)}`, ``, "t: a?presence"},
		{"astro", ``, `<C {...Astro.props} />`, astro(`const { n = "a" } = Astro.props`, `<input name={n} />`), unknown},
		{"astro", ``, `<C><input slot={where} name="a" /></C>`, `<slot name="b" />`, unknown},
		{"astro", ``, `<C><input name="a" /></C>`, astro(`const html = await Astro.slots.render("default")`, `<Fragment set:html={html} />`), unknown},
		{"astro", ``, "<label>Your\n  town <C /></label>", `<input name="a" />`, "t: a?description"},
	} {
		page := map[string]func(code, markup string) string{"vue": vue, "svelte": svelte, "astro": astro}[c.syntax]
		content := page(`import C from "./C.`+c.syntax+`"; `+c.code, form(c.content))
		if got := unknownsOf(t, "a."+c.syntax, map[string]string{"a." + c.syntax: content, "C." + c.syntax: c.component}); got != c.want {
			t.Errorf("%s\n%s\n got %s\nwant %s", content, c.component, got, c.want)
		}
	}
}

func TestNuxtNamesComponentsByTheirFolders(t *testing.T) {
	files := map[string]string{
		"package.json": "{}", "nuxt.config.ts": "",
		"app/composables/useName.ts": `export const useName = () => "f"`,
		"app/pages/index.vue":        vue(`const n = useName()`, form(`<FormInput /><base-form-area /><LazyUiPick /><UiButton /><Plain /><input :name="n">`)),
	}
	for file, name := range map[string]string{"form/Input": "a", "base/form/FormArea": "b", "ui/pick/index": "c", "ui/UiButton": "d", "Plain.client": "e"} {
		files["app/components/"+file+".vue"] = vue(``, `<input name="`+name+`">`)
	}
	if got, want := unknownsOf(t, "app/pages/index.vue", files), "t: a b c d e f"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyAnAppThatHydratesKeepsAServersValue(t *testing.T) {
	for entry, want := range map[string]string{"createApp": "t: a", "createSSRApp": "t: a?constraints"} {
		files := map[string]string{
			"package.json": "{}", "index.html": "", "src/main.ts": entry + `(App).mount("#app")`,
			"src/a.vue": vue(``, form(`<input v-model="n" name="a" type="number">`)),
		}
		if got := unknownsOf(t, "src/a.vue", files); got != want {
			t.Errorf("%s: got %s, want %s", entry, got, want)
		}
	}
}

func TestAWrapperBehindABarrel(t *testing.T) {
	files := map[string]string{
		"ui/index.ts":  `export { default as Panel } from "./Panel.vue"`,
		"ui/Panel.vue": vue(`defineProps(["does"])`, `<form :toolname="does" tooldescription="d" />`),
		"a.vue":        vue(`import { Panel } from "./ui"`, `<Panel does="x" />`+form(``)),
	}
	if got, want := unknownsOf(t, "a.vue", files), "t: | x:"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTranslationsInMarkup(t *testing.T) {
	const messages = `{"form": {"town": "Town"}}`
	label := func(text string) string { return form(`<label>` + text + `<input name="a"></label>`) }
	for name, content := range map[string]string{
		"src/a.vue":    vue(`import { useI18n } from "vue-i18n"; const { t } = useI18n()`, label(`{{ t("form.town") }}`)),
		"src/b.vue":    `<script>export default {}</script><template>` + label(`{{ $t("form.town") }}`) + `</template>`,
		"src/c.svelte": svelte(`import { _ } from "svelte-i18n"`, label(`{$_("form.town")}`)),
	} {
		files := map[string]string{
			name: content, "src/locales/en.json": messages, "package.json": `{"dependencies": {"vue-i18n": "^11.0.0", "svelte-i18n": "^4.0.0"}}`,
		}
		if got := unknownsOf(t, name, files); got != "t: a" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAFormThatIsLeftOutIsStillListed(t *testing.T) {
	for name, content := range map[string]string{
		"a.vue":    vue(`const on = false`, `<div v-if="on">`+form(`<input name="a">`)+`</div>`),
		"a.svelte": `{#snippet unused()}` + form(`<input name="a">`) + `{/snippet}`,
		"a.astro":  `{false && ` + form(`<input name="a">`) + `}`,
	} {
		if got, want := unknownsOf(t, name, map[string]string{name: content}), "t?presence: a"; got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

// Each would take longer than any test may if it were followed to its end.
func TestWhatHasNoEndIsUnknown(t *testing.T) {
	const levels = 60
	for syntax, page := range map[string]func(code, markup string) string{"vue": vue, "svelte": svelte, "astro": astro} {
		for _, last := range []int{0, levels} {
			uses := func(next int) string { return fmt.Sprintf(`import C from "./%d.%s"`, next, syntax) }
			files := map[string]string{
				"inside." + syntax:  page(uses(0), form(`<C />`)),
				"outside." + syntax: page(uses(0), `<C toolname="t" tooldescription="d" />`),
			}
			for i := range levels {
				next := map[bool]int{true: last, false: i + 1}[i == levels-1]
				files[fmt.Sprintf("%d.%s", i, syntax)] = page(uses(next), `<C toolname="a"><C /></C><C toolname="b"><slot /><slot /></C>`)
			}
			for _, name := range []string{"inside." + syntax, "outside." + syntax} {
				if got := unknownsOf(t, name, files); !strings.Contains(got, "?parameters") {
					t.Errorf("%s: got %.200s", name, got)
				}
			}
		}
	}
}

// A file that is being typed may be broken anywhere.
func TestADamagedComponentIsNoCrash(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, app := range []string{"vue", "vue-clinic", "svelte", "svelte-shop", "astro"} {
		whole := filesOf(t, app+".txtar")
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(whole)), func(name string) bool { return !strings.HasPrefix(app, path.Ext(name)[1:]) })
		pages := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return !slices.Contains([]string{"views", "routes", "pages"}, path.Base(path.Dir(name)))
		})
		for range 30 {
			files, name := maps.Clone(whole), names[random.IntN(len(names))]
			data := files[name].Data
			at := random.IntN(len(data))
			files[name] = &fstest.MapFile{Data: slices.Concat(data[:at], data[min(at+1+random.IntN(12), len(data)):])}
			for _, page := range pages {
				_, _ = compile.File(page, files[page].Data, compile.Options{FS: files, MayUseWrapper: true}) // It may be refused.
			}
		}
	}
}
