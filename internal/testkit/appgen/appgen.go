// Package appgen writes a React app of a realistic size and shape, for benchmarks.
package appgen

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// The app has so many source files and tools.
const (
	Files = 5000
	Tools = 50
)

// These are some of the app's files.
const (
	// Input is the design system's text field, which every tool form uses.
	Input = "src/ui/Input.tsx"
	// Wrapper renders the form of most tools.
	Wrapper = "src/ui/ToolForm.tsx"
	// Page has a tool form.
	Page = "src/features/feature0/Tool0.tsx"
	// Plain has nothing to do with tools.
	Plain = "src/features/feature0/components/View0.tsx"
	// Legacy registers a tool with navigator.modelContext, so the app is searched for a polyfill.
	Legacy = "src/agent/legacy.ts"
)

// Write puts the app in a folder. With legacy, one of its tools is in [Legacy].
func Write(folder string, legacy bool) error {
	files := shared()
	for i := range Tools {
		if path := fmt.Sprintf("src/features/feature%d/Tool%d.tsx", 2*i, i); legacy && i == Tools-1 {
			files[Legacy] = legacyTool
		} else {
			files[path] = tool(i)
		}
	}
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // The app must be the same each time.
	for i := 0; len(files) < Files; i++ {
		kind := [...]string{"components", "views", "panels", "dialogs"}[i/100%4]
		// Most files are a few kilobytes, and some are far longer.
		sections := 1 + int(random.ExpFloat64()*4)
		files[fmt.Sprintf("src/features/feature%d/%s/View%d.tsx", i%100, kind, i)] = imports + component(fmt.Sprint("View", i), "", "", sections)
	}
	files["package.json"] = `{"name": "app", "dependencies": {"react": "^19.0.0"}}`
	files["tsconfig.json"] = `{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}`
	for path, content := range files {
		path = filepath.Join(folder, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			return err
		}
	}
	// The editor doesn't trust the time of a file that has only just been written.
	earlier := time.Now().Add(-time.Hour)
	return filepath.WalkDir(folder, func(path string, _ os.DirEntry, _ error) error { return os.Chtimes(path, earlier, earlier) })
}

const imports = `import { useCallback, useMemo, useState } from "react";
import { Button, Card1, Card2 } from "@/ui";
import { formatDate } from "@/lib/format";

`

func component(name, hooks, markup string, sections int) string {
	var state, body strings.Builder
	for i := range sections {
		fmt.Fprintf(&state, `  const [selected%[1]d, setSelected%[1]d] = useState<string | null>(null);
  const visible%[1]d = useMemo(() => items.filter((item) => item.status !== "archived" && item.rank > %[1]d), [items]);
  const handleSelect%[1]d = useCallback((id: string) => { setSelected%[1]d(id); onChange?.(id); }, [onChange]);
`, i)
		fmt.Fprintf(&body, `      <Card1 title="Recent activity" className="flex flex-col gap-4 rounded-lg border p-6">
        <ul className="divide-y text-sm text-muted-foreground">
          {visible%[1]d.map((item) => (
            <li key={item.id} className={item.id === selected%[1]d ? "font-semibold" : undefined}>
              <span>{item.title}</span> <time>{formatDate(item.updatedAt)}</time>
              <Button type="button" onClick={() => handleSelect%[1]d(item.id)}>Open the details</Button>
            </li>
          ))}
        </ul>
      </Card1>
`, i)
	}
	return fmt.Sprintf(`interface Props {
  items: Array<{ id: string; title: string; status: string; rank: number; updatedAt: Date }>;
  onChange?: (id: string) => void;
}

export function %s({ items, onChange }: Props) {
%s%s  return (
    <section className="mx-auto max-w-3xl">
%s%s    </section>
  );
}
`, name, hooks, &state, markup, &body)
}

// tool returns a page with a tool. Of five, three use the wrapper, one has its own form, and one calls the project's hook.
func tool(i int) string {
	const fields = `        <Field label="Keywords"><Input name="keywords" required maxLength={80} /></Field>
        <Field label="Earliest date"><Input name="from_date" type="date" /></Field>
        <Field label="Most results"><Input name="limit" type="number" min={1} max={50} /></Field>
        <Field label="Order of the results"><Select name="order" options={ORDERS} /></Field>
        <Button type="submit">Search</Button>
`
	name, description := fmt.Sprint("search_records_", i), fmt.Sprintf("Search the records of department %d by keyword and date.", i)
	head := imports + "import { Field, Input, Select } from \"@/ui\";\nimport { ORDERS } from \"@/lib/constants\";\n"
	var hooks, markup string
	switch i % 5 {
	case 3:
		markup = fmt.Sprintf("      <form toolname=%q tooldescription=%q toolautosubmit=\"\">\n%s      </form>\n", name, description, fields)
	case 4:
		head += "import { useAgentTool } from \"@/agent/useAgentTool\";\n"
		hooks = fmt.Sprintf(`  useAgentTool({
    name: %q,
    description: %q,
    inputSchema: { type: "object", properties: { keywords: { type: "string", description: "Words to look for" } } },
    annotations: { readOnlyHint: true },
    execute: async ({ keywords }) => items.filter((item) => item.title.includes(keywords)),
  });
`, name, description)
		markup = "      <form>\n" + fields + "      </form>\n"
	default:
		head += "import { ToolForm } from \"@/ui\";\n"
		markup = fmt.Sprintf("      <ToolForm name=%q description=%q>\n%s      </ToolForm>\n", name, description, fields)
	}
	return head + "\n" + component(fmt.Sprint("Tool", i), hooks, markup, 4)
}

const legacyTool = `navigator.modelContext.registerTool({
  name: "count_records",
  description: "Count the records of all departments.",
  annotations: { readOnlyHint: true },
  execute: async () => 42,
});
`

// shared returns the design system, its barrel, and the modules beside it.
func shared() map[string]string {
	files := map[string]string{
		Input: `import { forwardRef, type ComponentProps } from "react";
import { cn } from "@/lib/format";

export const Input = forwardRef<HTMLInputElement, ComponentProps<"input">>(({ className, type = "text", ...props }, ref) => (
  <input ref={ref} type={type} className={cn("h-9 w-full rounded-md border px-3", className)} {...props} />
));
`,
		Wrapper: `export function ToolForm({ name, description, children }) {
  return <form toolname={name} tooldescription={description} toolautosubmit="" className="grid gap-4">{children}</form>;
}
`,
		"src/ui/Field.tsx":  `export const Field = ({ label, children }) => <label className="grid gap-2">{label}{children}</label>;`,
		"src/ui/Button.tsx": `export const Button = (props) => <button className="rounded-md px-4 py-2" {...props} />;`,
		"src/ui/Select.tsx": `export const Select = ({ options, ...props }) => (
  <select {...props}>{options.map((option) => <option key={option.value} value={option.value}>{option.label}</option>)}</select>
);
`,
		"src/agent/useAgentTool.ts": `import { useEffect } from "react";

export function useAgentTool(tool) {
  useEffect(() => {
    const controller = new AbortController();
    document.modelContext?.registerTool(tool, { signal: controller.signal });
    return () => controller.abort();
  }, []);
}
`,
		"src/lib/constants.ts": `export const ORDERS = [{ value: "newest", label: "Newest first" }, { value: "oldest", label: "Oldest first" }];`,
		"src/lib/format.ts": `export const cn = (...names) => names.filter(Boolean).join(" ");
export const formatDate = (date: Date) => date.toLocaleDateString();
`,
	}
	var barrel strings.Builder
	for i := range 40 {
		name := fmt.Sprint("Card", i)
		files["src/ui/"+name+".tsx"] = fmt.Sprintf(`import { cn } from "@/lib/format";

export function %s({ title, className, children }) {
  return <div className={cn("rounded-lg border", className)}><h2>{title}</h2>{children}</div>;
}
`, name)
		fmt.Fprintf(&barrel, "export * from \"./%s\";\n", name)
	}
	for _, name := range []string{"Button", "Field", "Input", "Select", "ToolForm"} {
		fmt.Fprintf(&barrel, "export * from \"./%s\";\n", name)
	}
	files["src/ui/index.ts"] = barrel.String()
	return files
}
