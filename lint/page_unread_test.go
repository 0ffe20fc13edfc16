package lint_test

import (
	"strings"
	"testing"
)

// unreadNames lints a file in which FORM stands for a tool's tag and TOOL for its object, and
// returns the tool of each finding of unread-tool, or "?" where it has none.
func unreadNames(t *testing.T, name, content string) string {
	t.Helper()
	content = strings.NewReplacer(
		"FORM", `<form toolname="find" tooldescription="Find seeds.">`, "~", "`",
		"TOOL", `{name: "find", description: "Find seeds.", inputSchema: {}, execute() {}}`,
	).Replace(content)
	var names []string
	for _, finding := range check(t, name, content) {
		switch {
		case finding.Rule == "unread-tool" && finding.Tool == "":
			names = append(names, "?")
		case finding.Rule == "unread-tool":
			names = append(names, finding.Tool)
		case finding.Rule == "unused-suppression":
			names = append(names, "unused")
		}
	}
	return strings.Join(names, " ")
}

func TestUnreadToolFires(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.js", `el.innerHTML = 'FORM' + rest`, "find"},
		{"a.ts", `class A { render() { return html~FORM${this.fields}</form>~ } }`, "find"},
		{"a.js", `const helpForm = ~<form class="${a}" toolname="${b}" tooldescription="d">~`, "?"},
		{"a.js", `s = "<form " + 'toolname="find" ' + 'tooldescription="d">'`, "find"},
		{"a.js", `s = "<form toolname=\"find\" tooldescription=\"d\">"`, "find"},
		{"a.js", `Vue.component("a", { template: ~FORM</form>~ })`, "find"},
		{"a.js", `React.createElement("form", { toolName: "find", toolDescription: "d" })`, "find"},
		{"a.js", `const n="find";(0,r.jsx)("form",{toolname:n,tooldescription:"d"})`, "find"},
		{"a.js", `f.setAttribute("toolname", name)`, "?"},
		{"a.js", `$("form").attr({ toolname: "find", tooldescription: "d" })`, "find"},
		{"a.ts", `export const attrs = { toolname: "find_seeds", tooldescription: "d" }`, "find_seeds"},
		{"a.jsx", `x = <WebMCPForm onSubmit={() => a > b} toolName="find" toolDescription="d" />`, "find"},
		{"a.jsx", `x = <Panel toolName={n} toolAutoSubmit />`, "?"},
		{"a.vue", `<template><UForm tool-name="find" tool-description="d" /></template>`, "find"},
		{"a.vue", `<script setup>const html = 'FORM'</script><template><p v-html="html" /></template>`, "find"},
		{"a.jsx", `import { WebMCPForm as Sheet } from "p"; x = <Sheet toolName="find" toolDescription="d" />`, "find"},
		{"a.j2", `{% set a %}toolname="find" tooldescription="d"{% endset %}<form {{ a|wrap }}></form>`, "find"},
		{"a.html", `<script type="text/babel">const A = () => FORM</form></script>`, "find"},
		{"a.html", `FORM</form><script>current().setAttribute("toolautosubmit", "")</script>`, "?"},
		{"a.js", `for (const [k, v] of Object.entries({toolname: "find", tooldescription: "d"})) f.setAttribute(k, v)`, "find"},
		{"a.js", `export const add = () => host.api.registerTool({name: "find", description: "d", execute() {}})`, "find"},
		{"a.svelte", `<Form toolName="find" toolDescription="d" />`, "find"},
		{"a.astro", "---\nconst markup = 'FORM'\n---\n<p set:html={markup} />", "find"},
		{"a.html", `<search-form toolname="find" tooldescription="d"></search-form>`, "find"},
		{"a.html", `<script type="text/x-template">FORM</form></script>`, "find"},
		{"a.html", `<p>Hi</p><script>root.innerHTML = 'FORM' + rest</script>`, "find"},
		{"a.html", `<script type="text/babel">document.modelContext.registerTool(TOOL)</script>`, "find"},
		{"a.php", `<?php $attrs = ['toolname' => 'find', 'tooldescription' => 'd']; echo open_form($attrs); ?>`, "find"},
		{"a.erb", `<%= element_tag :form, toolname: "find", tooldescription: "d" do %><% end %>`, "find"},
		{"a.mdx", "<form toolname=\"find\" tooldescription=\"d\">\n<input name=a>\n</form>", "find"},
		{"a.ts", `class A { @HostBinding("attr.toolname") name = "find" }`, "?"},
		{"a.tsx", `const boot = ~document.modelContext.registerTool(TOOL) ${a} ${b} (~; x = <script dangerouslySetInnerHTML={{ __html: boot }} />`, "find"},
		{"a.html", `<p x-init='document.modelContext.registerTool(TOOL)'></p>`, "find"},
		{"a.html", `<form th:attr="toolname='find',tooldescription=#{hint}"></form>`, "?"},
		{"a.rst", ".. raw:: html\n\n   FORM", "find"},
		{"a.coffee", "document.modelContext.registerTool\n  name: 'find'", "find"},
		{"a.dart", `@JS('document.modelContext.registerTool') external void add(JSAny tool);`, "?"},
		{"a.js", `export const install = () => host.api.registerTool(TOOL)`, "find"},
		{"a.js", `const api = document.modelContext, add = api?.registerTool.bind(api) ?? ignore; add(TOOL)`, "find"},
		{"a.cshtml", `@model A` + "\n" + `FORM</form>`, "find"},
		{"a.cshtml", `@Model.Name FORM</form>`, "find"},
		{"a.JSP", `<p class="a">Don't wait FORM</form>`, "find"},
		{"a.ftl", `Need help? FORM</form>`, "find"},
		{"a.pug", `form(toolname="find" tooldescription="d")`, "find"},
		{"a.haml", `%form{ toolname: "find", :tooldescription => "d" }`, "find"},
		{"a.py", "PAGE = \"\"\"\nFORM\n\"\"\"", "find"},
		{"a.go", `Form(g.Attr("toolname", "find"), g.Attr("tooldescription", "d"))`, "find"},
		{"a.rb", "html = <<-HTML\n<script>document.modelContext.registerTool(TOOL)</script>\nHTML", "find"},

		{"a.js", `import { all } from "./tools"; all.forEach((t) => document.modelContext.registerTool(t))`, "?"},
		{"a.js", `export const add = (modelContext, tool) => modelContext.registerTool(tool)`, "?"},
		{"a.js", `export const add = (p) => document.modelContext.registerTool({name: p.name, description: p.text, execute: p.run})`, "?"},
		{"a.js", `const { registerTool } = document.modelContext; registerTool(TOOL)`, "find"},
		{"a.js", `const mc = document.modelContext; all.forEach(mc.registerTool, mc)`, "?"},
		{"a.js", `navigator.modelContext.provideContext({ tools: pick([TOOL]) })`, "find"},
		{"a.js", `let all = []; all = pick([TOOL]); for (const t of all) document.modelContext.registerTool(t)`, "find"},
		{"a.ts", `import { useWebMCP } from "other-webmcp"; useWebMCP({ name: "find", description: "d", handler })`, "find"},
		{"a.ts", `import { useWebMCP } from "usewebmcp"; useWebMCP(tool)`, "?"},
		{"a.ts", `declareExperimentalWebMcpTool(TOOL)`, "find"},
	} {
		if got := unreadNames(t, c.name, c.content); got != c.want {
			t.Errorf("%s: %s\n got %q, want %q", c.name, c.content, got, c.want)
		}
	}
}

func TestUnreadToolIsQuiet(t *testing.T) {
	for _, c := range []struct{ name, content string }{
		{"a.js", `// FORM` + "\n" + `/* f.setAttribute("toolname", "a") */`},
		{"a.jsx", `x = <pre>{~FORM~}</pre>`},
		{"a.jsx", `x = <CodeBlock source={~FORM~} />`},
		{"a.jsx", `const markup = ~FORM~; x = <code>{markup}</code>`},
		{"a.js", `export const SAMPLE = ~FORM~`},
		{"a.js", `throw new Error('FORM is needed')`},
		{"a.js", `tip = 'Write FORM on your page'`},
		{"a.js", `post = { body: ~\~\~\~html` + "\nFORM\n" + `\~\~\~~ }`},
		{"a.js", `s = '<form toolname="..." tooldescription="...">'`},
		{"a.js", `document.querySelector('form[toolname="a"][tooldescription="b"]')`},
		{"a.js", `const ATTRS = ["toolname", "tooldescription", "toolautosubmit"]; form.getAttribute("toolname")`},
		{"a.js", `const { toolname: a, tooldescription: b } = form.attributes`},
		{"a.ts", `interface FormProps { toolname: string; tooldescription: string }`},
		{"a.jsx", `x = <form><ToolCall toolName={a} toolDescription={b} /></form>`},
		{"a.jsx", `function AskForm({ toolName }) { return <form>{toolName}</form> } x = <AskForm toolName="a" toolDescription="b" />`},
		{"a.go", `fail("a form with toolname=%q needs a tooldescription", name)`},
		{"a.py", `add(mcp, toolname="count_words", tooldescription="Count words")`},
		{"a.js", `rent({ toolName: "drill", toolDescription: "A cordless drill" })`},
		{"a.jsx", `const attrs = { toolname: "find", tooldescription: "Find seeds." }; x = <form {...attrs} />`},
		{"a.jsx", `const attrs = on ? { toolname: "find", tooldescription: "Find seeds." } : {}; x = <form {...attrs} />`},
		{"a.js", `event.toolName = name; form.getAttribute("tooldescription"); form.hasAttribute("toolautosubmit")`},
		{"a.test.js", `document.body.innerHTML = 'FORM'`},
		{"a.js", "// toolform-ignore unread-tool: checked in the browser\nel.innerHTML = 'FORM'"},
		{"a.js", "// toolform-ignore unread-tool: checked in the browser\ndocument.modelContext.registerTool(tool)"},
		{"a.jsx", "x = <p>{/* toolform-ignore unread-tool: checked */}<Form toolName=\"a\" toolDescription=\"b\" /></p>"},
		{"a.html", "<!-- toolform-ignore unread-tool: checked -->\n<script>el.innerHTML = 'FORM'</script>"},
		{"a.pug", "//- toolform-ignore unread-tool: checked\nform(toolname=\"a\" tooldescription=\"b\")"},
		{"a.html", `<pre>&lt;form toolname="a" tooldescription="b"&gt; document.modelContext.registerTool(TOOL)</pre><!-- FORM -->`},
		{"a.html", `FORM</form><script>self.__next_f.push([1, '<form toolname="other" tooldescription="d">'])</script>`},
		{"a.md", "Write ~FORM~ or:\n\n~~~html\nFORM\n~~~\n\n    FORM\n\n- a\n\n  > ~~~\n  > FORM\n  > ~~~"},
		{"a.mdx", "Write ~FORM~ or:\n\n<Tabs>\n    <Tab>\n        ~~~html\n        FORM\n\n        ~~~\n    </Tab>\n</Tabs>"},
		{"a.j2", `{# FORM #}`},
		{"a.php", "<?php // FORM\n/* FORM */ ?>"},
		{"a.go", "// FORM\npackage a"},
		{"a.py", "def f():\n    \"\"\"Renders\n    FORM\n    \"\"\""},
		{"a.cshtml", "@* \nFORM *@ <pre>\nFORM</pre>"},
		{"a.cshtml", `@{ var tip = "Write FORM on your page"; }`},
		{"a.ctp", `<?php warn('Write FORM on your page') ?>`},
		{"a.jsp", `<%-- Write FORM here --%><p>Write &lt;form toolname="a" tooldescription="b"&gt; there.</p>`},
		{"a.py", "tip = \"\"\"\nWrite FORM on your page\n\"\"\""},
		{"a.pug", "//\n  form(toolname=\"a\" tooldescription=\"b\")"},
		{"a.pug", "p\r//\r  form(toolname=\"a\" tooldescription=\"b\")"},
		{"a.pug", "//\r\n  p\r\n\r\n  form(toolname=\"a\" tooldescription=\"b\")"},
		{"a.rst", ".. code-block:: html\n\n   FORM"},
		{"a.py", "toolname = \"count_words\"\ntooldescription = \"Count words\""},
		{"a.java", `request.setAttribute("toolname", toolname);`},
		{"a.js", `forms.map((form) => ({ toolname: form.getAttribute("toolname"), tooldescription: form.getAttribute("tooldescription") }))`},
		{"a.js", `class McpHost { start() { this.registerTool(TOOL) } }`},
		{"a.swift", `@Environment(\.modelContext) var modelContext; server.registerTool(tool)`},

		{"a.ts", `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"; const s = new McpServer(); s.registerTool(name, config, run)`},
		{"a.ts", `// Like WebMCP's document.modelContext` + "\n" + `server.registerTool("find", { description: "d" }, run)`},
		{"a.js", `if (document.modelContext?.registerTool) document.modelContext.getTools()`},
		{"a.js", `navigator.modelContext.provideContext({ tools: [] })`},
		{"a.js", `document.modelContext = { provideContext({ tools }) { tools.forEach((t) => this.registerTool(t)) } }`},
		{"a.js", `import { initializeWebMCPPolyfill } from "@mcp-b/webmcp-polyfill"; initializeWebMCPPolyfill({ force: true })`},
		{"a.js", `const addWebMcpTool = (t) => document.modelContext.registerTool(t); addWebMcpTool(TOOL)`},
	} {
		if got := unreadNames(t, c.name, c.content); got != "" {
			t.Errorf("%s: %s\n got %q", c.name, c.content, got)
		}
	}
}

func TestSandboxedFrames(t *testing.T) {
	frame := func(attrs string) string {
		return `<iframe ` + attrs + ` srcdoc="<form toolname=a tooldescription=b></form>"></iframe>`
	}
	testRule(t, "tools-disabled", []ruleCase{
		{"allowed", frame(`sandbox="allow-scripts" allow="tools"`), nil},
		{"allowed as its src", frame(`sandbox="allow-scripts" allow="camera; tools 'src'"`), nil},
		{"of the page's origin", frame(`sandbox="allow-scripts allow-same-origin"`), nil},
		{"not allowed", frame(`sandbox="allow-scripts"`), anError},
		{"allowed only as the page", frame(`sandbox="allow-scripts" allow="tools 'self'"`), anError},
		{"without scripts", frame(`sandbox="allow-same-origin" allow="tools"`), anError},
	})
	testRule(t, "unread-tool", []ruleCase{{"a frame's own", frame(""), aNote}})
}
