package jsx_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/lint"
)

const imports = `import React, {useEffect, useId, useState} from "react"; import {Checkbox, Popover, Select, Slot} from "radix-ui";
	import {Controller, useForm} from "react-hook-form"; import clsx from "clsx"; import {cva} from "class-variance-authority";
	import emotion from "@emotion/styled"; import * as Icons from "lucide-react"; import {Field, Input} from "@headlessui/react";
`

const plans = `<Select.Content><Select.Item value="a"><Select.ItemText>A</Select.ItemText></Select.Item></Select.Content>`

// inForm returns a component that runs some statements and renders a tool form.
func inForm(statements, content string) string {
	return imports + `export function Page(props) { ` + statements + `; return ` + open + content + `<button /></form> }`
}

func TestWhatComponentsRender(t *testing.T) {
	for _, c := range []struct{ statements, content, want string }{
		{`const [plan] = useState("a")`, `<Select.Root name="p" value={plan}>` + plans + `</Select.Root>`, "t: p"},
		{`const [plan, set] = useState(); const load = () => set("a"); useEffect(() => { load() })`,
			`<Select.Root name="p" value={plan}>` + plans + `</Select.Root>`, "t: p?choices"},
		{`const form = useForm({defaultValues: {p: "a"}}); keep(form)`,
			`<Controller control={form.control} name="p" render={({field}) => <Select.Root {...field}>` + plans + `{field.value}</Select.Root>} />`, "t: p"},
		{`const {control, reset} = useForm({defaultValues: {}}); useEffect(() => reset(props.saved))`,
			`<Controller control={control} name="p" render={({field}) => <Select.Root {...field}>` + plans + `</Select.Root>} />`, "t: p?choices"},
		{``, `<Select.Root name="p"><Select.Content><Plans /></Select.Content></Select.Root>`, "t: p?choices"},
		{``, `<Popover.Root><Popover.Portal><input name="a" /></Popover.Portal></Popover.Root>`, "t:"},
		{``, `<Slot.Root name="a">{props.long ? <textarea /> : null}</Slot.Root>`, "t: a?presence"},
		{``, `<Input name="a" /><Group><Input name="b" /></Group>`, "t?parameters: a b?presence?description"},

		{`const [shown] = useState(false)`, `<input name="a" type={shown ? "text" : "password"} /><input name="b" type={shown ? "text" : "date"} />`,
			"t: a b?presence?type?description"},
		{`const [order] = useState({count: 1})`, `<input name="a" type="number" value={order.count} />{order.count}`, "t: a"},
		{`const In = (p) => <input name={p.name} onChange={() => p.onChange()} />`, `<In name="a" onChange={props.change} />`, "t: a"},
		{`const In = ({as, ...rest}) => React.createElement(as, rest)`, `<In as="input" name="a" />`, "t: a"},
		{`const Icon = (p) => <Icons.Mail {...p} />`, `<label><Icon /><input name="a" /></label><label><Icon {...props} /><input name="b" /></label>`,
			"t: a b?description"},
		{`const All = ({list}) => list.map((one) => one.list ? <All {...one} /> : <input {...one} />)`,
			`<All list={[{name: "a"}, {list: [{list: [{name: "b"}]}]}]} />`, "t: a b"},
		{``, `{[...Array(2)].map((_, i) => <input name={"a" + i} />)}{props.errors.a.map((one) => <li>{one}</li>)}`, "t: a0 a1"},
		{`const make = () => { const C = React.createContext(); return [C.Provider, () => React.useContext(C)] };
			const [A, useA] = make(), [B] = make(); const In = () => <input name={useA()} />`, `<A value="a"><B value="b"><In /></B></A>`, "t: a"},
		{`const In = (p) => { omit(p, "x"); return <input name={p.name} /> }`, `<In name="a" /><p>Order {props.order.id}</p>`, "t: a"},
		{``, `<input name={"ab"[0] + "7".padStart(2, "0") + (1.5).toFixed(2)} /><input name={(2.5).toFixed(0)} />`, "t?parameters: a071.50"},
		{`const Only = ({children}) => React.cloneElement(children, {}, <input name="b" />)`, `<Only><p><input name="a" /></p></Only>`, "t: b"},
	} {
		if got := agreetest.Unknowns(agreetest.Compile(t, "a.jsx", inForm(c.statements, c.content))); got != c.want {
			t.Errorf("%s\n%s\n got %s\nwant %s", c.statements, c.content, got, c.want)
		}
	}
}

func TestUnknownIDsOfTwoUsesDiffer(t *testing.T) {
	for _, ids := range []string{`const id = makeId()`, `const {id} = {id: useId(), ...more}`} {
		field := `const Label = (p) => <label {...p} />; const In = (p) => <input {...p} />;
			function Text({name}) { ` + ids + `; return <><Label htmlFor={id}>{name}</Label><In id={id} name={name} /></> }`
		for _, parameter := range agreetest.Compile(t, "a.jsx", inForm(field, `<Text name="a" /><Text name="b" />`)).Tools[0].Parameters {
			if parameter.Description != "" && parameter.Description != parameter.Name {
				t.Errorf("with %s, %s is described as %q", ids, parameter.Name, parameter.Description)
			}
		}
	}
}

func TestComponentAroundAFormKeepsItsOwnTool(t *testing.T) {
	code := `const Layout = ({children}) => <main><form toolname="own" tooldescription="d" />{children}</main>; x = <Layout>` + open + `</form></Layout>`
	if got := agreetest.Unknowns(agreetest.Compile(t, "a.jsx", code)); got != "own: | t:" {
		t.Errorf("got %s", got)
	}
}

func TestFindingsInComponents(t *testing.T) {
	const ui = `import clsx from "clsx";
		export const Card = ({children}) => <div>{children}</div>;
		export const Row = ({label, children}) => <p><label>{label}</label>{children}</p>;
		export const In = ({className, ...rest}) => <input className={clsx("box", {red: rest.bad}, className)} {...rest} />;
		export const Text = ({label, name}) => <label>{label}<input name={name} /></label>;
		export const Fields = ({list}) => list.map((one) => <input name={one.key} />);
		export const Tool = ({name, autoSubmit, children}) =>
			<form toolname={name} tooldescription="Delete the account." toolautosubmit={autoSubmit ? "" : undefined}>{children}<button /></form>;`
	const form = `<form toolname="search" tooldescription="Search the shop.">`
	in := func(content string) string { return form + content + `<button /></form>` }
	options := compile.Options{FS: fstest.MapFS{"ui.jsx": {Data: []byte(ui)}}, MayUseWrapper: true}
	linter, err := lint.New(lint.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for markup, want := range map[string]string{
		in(`<Row label="Genre"><In name="genre" /></Row><Row label="Year"><In name="year" /></Row>`):         `missing-param-description ui.jsx <label>`,
		in(`<Fields list={[{key: "genre"}]} />`):                                                             `missing-param-description a.jsx "genre"`,
		in(`<Text label="Genre" />`):                                                                         `unnamed-control a.jsx <Text label="Genre" />`,
		in(`<In type="text" />`):                                                                             `unnamed-control a.jsx <In type="text" />`,
		in(`<In name="url" className="sr-only" tabIndex={-1} bad={bad} />`):                                  `invisible-param a.jsx name="url"`,
		in("<In name=\"site\" className={`sr-only${more}`} tabIndex={-1} />"):                                `missing-param-description a.jsx name="site"`,
		in(`<Away><label>Fax <input name="fax" /></label></Away>`):                                           `invisible-param a.jsx name="fax"`,
		in(`<Checkbox.Root name="stock" toolparamdescription="In stock" />`):                                 `ignored-description a.jsx toolparamdescription="In stock"`,
		in(`<Checkbox.Root />`):                                                                              `unnamed-control a.jsx <Checkbox.Root />`,
		in(`<Checkbox.Root /><input type="checkbox" hidden name="stock" toolparamdescription="In stock" />`): ``,
		in(`<label><input type="checkbox" name="terms" checked={state.terms} /> I accept the terms</label>`): `prechecked-consent a.jsx true`,
		`<Tool name="delete_account" autoSubmit />`:                                                          `autosubmit-consequential a.jsx autoSubmit`,
		`<Styled toolname="search" tooldescription="Search the shop." />`:                                    `dropped-attribute a.jsx toolname="search"`,

		`<Card>{/* toolform-ignore missing-param-description: plain */}` + in(`<In name="genre" />`) + `</Card>`:      ``,
		`<>{/* toolform-ignore missing-param-description: plain */}<Card>` + in(`<In name="genre" />`) + `</Card></>`: ``,
	} {
		files := map[string]string{"ui.jsx": ui, "a.jsx": imports + `import {Card, Fields, In, Row, Text, Tool} from "./ui";
			const Styled = emotion.form(), Away = emotion.div({position: "absolute", left: -9999});
			export function Page() { const [state] = useState({terms: true}); return ` + markup + ` }`}
		page, err := compile.File("a.jsx", []byte(files["a.jsx"]), options)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, finding := range linter.Check(agreetest.Public(page)) {
			if finding.Severity > lint.Note {
				got = append(got, fmt.Sprint(finding.Rule, " ", finding.File, " ", files[finding.File][finding.Span.Start:finding.Span.End]))
			}
		}
		if strings.Join(got, "\n") != want {
			t.Errorf("%s\n got %s\nwant %s", markup, strings.Join(got, "\n"), want)
		}
	}
}

// A select renders its children twice, and Slot reads its child's props more than once.
func TestModelsThatExplodeAreUnknown(t *testing.T) {
	for _, tag := range []string{"Select.Root", "Slot.Root"} {
		content := strings.Repeat("<"+tag+">", 60) + `<input name="a" />` + strings.Repeat("</"+tag+">", 60)
		if page := agreetest.Compile(t, "a.jsx", inForm("", content)); len(page.Tools) != 1 {
			t.Errorf("got %d tools", len(page.Tools))
		}
	}
}

func TestAttributesFromAFunctionAreNoUnreadTool(t *testing.T) {
	code := `const tool = (name) => ({toolname: name, tooldescription: "d"}); x = <form {...tool("t")} />`
	if page := agreetest.Compile(t, "a.jsx", code); agreetest.Unknowns(page) != "t:" || len(page.Document.Unread) > 0 {
		t.Errorf("got %s, and %d unread", agreetest.Unknowns(page), len(page.Document.Unread))
	}
}
