package library_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/schema"
)

func registering(head, inputSchema string) map[string]string {
	return map[string]string{
		"a.ts": `import { z } from "zod"; import toJSON from "zod-to-json-schema"; ` + head + `
			document.modelContext.registerTool({ name: "find", description: "Find.", execute() {}, inputSchema: ` + inputSchema + ` });`,
		"shared.ts": `import * as z from "zod";
			export const SIZES = ["s", "m"] as const;
			export enum Genre { Crime = "crime" }
			const shape = { size: z.enum(SIZES), genre: z.nativeEnum(Genre).optional() };
			export const filter = z.object(shape);
			export const text = (description: string) => z.string().describe(description);
			export function toInput(schema) { const { $schema, ...rest } = z.toJSONSchema(schema, { io: "input" }); return rest; }`,
	}
}

func TestZodSchemasAreFollowedAcrossFiles(t *testing.T) {
	const want = `{"type":"object","properties":{"size":{"type":"string","enum":["s","m"]},"genre":{"type":"string","enum":["crime"]},` +
		`"q":{"type":"string","pattern":"^a","description":"Words"}},"required":["size","q"]}`
	const head = `import { filter, text, toInput } from "./shared"; const START = /^a/;`
	for _, code := range []string{
		`toInput(filter.extend({ q: text("Words").regex(START) }))`,
		`(() => {
			const json = filter.extend({ q: text("Words").regex(START) }).toJSONSchema();
			delete json.$schema;
			delete json.additionalProperties;
			return json;
		})()`,
		`toInput(z.object({ ...filter.shape, q: text("Words").regex(START) }))`,
	} {
		tool := compileWith(t, "a.ts", registering(head, code), "zod@^4.3.6").Tools[0]
		if got := schema.Format(tool.InputSchema); got != want || !tool.Complete() {
			t.Errorf("%s gave %s, with %v unknown", code, got, tool.Unknowns)
		}
	}
}

func TestWhatIsNotModelledOfZodLeavesTheRestKnown(t *testing.T) {
	for _, test := range []struct{ version, property, want string }{
		{"4.3.6", `other()`, "b?required?type?description"},
		{"4.3.6", `z.lazy(other).optional().describe("B")`, "b?type"},
		{"4.3.6", `z.string().cuid()`, "b?constraints"},
		{"4.3.6", `z.enum(other)`, "b?choices"},
		{"4.3.6", `z.string().describe(other)`, "b?description"},
		{"4.3.6", `z.email()`, "b"},
		{"^4.3.6", `z.email()`, "b?constraints"},
		{"3.23.8", `z.string().optional().refine(other)`, "b?required"},
		{"3.23.8", `z.string().min(1).default(other)`, "b?required?constraints"},
	} {
		convert := "z.toJSONSchema"
		if test.version[0] == '3' {
			convert = "toJSON"
		}
		code := convert + `(z.object({ a: z.string(), b: ` + test.property + `, c: z.string().optional() }))`
		if got, want := agreetest.Unknowns(compileWith(t, "a.ts", registering("", code), "zod@"+test.version)), "find: a "+test.want+" c"; got != want {
			t.Errorf("%s with %s: got %q, want %q", test.property, test.version, got, want)
		}
	}
}

func TestVastAndCircularZodSchemasEndAsUnknown(t *testing.T) {
	var doubling strings.Builder
	doubling.WriteString("const s0 = z.string();")
	for i := range 60 {
		fmt.Fprintf(&doubling, "const s%d = z.object({ a: s%d, b: s%[2]d }).default({});", i+1, i)
	}
	for _, test := range []struct{ head, code, version string }{
		{doubling.String(), `z.toJSONSchema(s60, { io: "input" })`, "^4.0.0"},
		{doubling.String(), `toJSON(s60, { $refStrategy: "none" })`, "3.25.0"},
		{`const a = z.object({ b }), b = z.object({ a });`, `z.toJSONSchema(a)`, "4.3.6"},
		{`const grow = (s) => grow(s.optional());`, `z.toJSONSchema(z.object({ a: grow(z.string()) }))`, "4.3.6"},
	} {
		page := compileWith(t, "a.ts", registering(test.head, test.code), "zod@"+test.version)
		if len(page.Tools) != 1 || page.Tools[0].Complete() {
			t.Errorf("%s: got %s", test.code, agreetest.Unknowns(page))
		}
	}
}
