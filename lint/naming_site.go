package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/lint/internal/lexicon"
	"github.com/toolform/toolform/webmcp"
)

var conflictingTool = &Rule{
	Name: "conflicting-tool", Category: Naming, Severity: Warning,
	Summary: "One name means different tools on different pages",
	Fires: "Pages declare one name with other parameter names, types or autosubmit. An agent that has learned the tool on one page " +
		"calls it wrongly on the next. The commonest form of the tool is taken as right. All paths of one run count as one site, " +
		"but a package's sources aren't compared with what lies outside that package.",
	Quiet: "Other descriptions, choices and bounds; translations, even of the parameters' names if the pages' `lang` differs; " +
		"tools that aren't known in full.",
	Elsewhere: `<form toolname="search_help" tooldescription="Find articles in the help centre.">` + searchForm,
	Faulty: `<form toolname="search_help" tooldescription="Find articles in the help centre.">
  <label>Keywords <input name="query"></label>
  <button>Search</button>
</form>`,
	mend: []string{`"query"`, `"q"`},
	check: func(p *pass) {
		if p.site == nil {
			return // A page alone has no use for signatures.
		}
		for _, tool := range p.page.Tools {
			if seen, known := signatureOf(tool); known {
				if document := p.page.Document; !p.isHTML() || tool.Call != nil {
					file := document.File
					seen.app = cmp.Or(document.Project.Nearest(file.Path, "package.json"), ".")
					if above, isBelow := strings.CutSuffix(file.Name, strings.TrimPrefix(file.Path, seen.app+"/")); isBelow && seen.app != "." {
						seen.appPrefix = above
					}
				}
				p.noteForSite(tool, seen)
			}
		}
	},
	compare: func(variants []*variant) []verdict {
		var verdicts []verdict
		for len(variants) > 0 {
			end := 1
			for end < len(variants) && variants[end].name == variants[0].name {
				end++
			}
			verdicts, variants = append(verdicts, conflictsByApp(variants[:end])...), variants[end:]
		}
		return verdicts
	},
}

func signatureOf(tool *compile.Tool) (signature, bool) {
	if !tool.Knows(webmcp.PartName | webmcp.PartAutosubmit | webmcp.PartParameters) {
		return signature{}, false
	}
	var typed, types []string
	for _, parameter := range tool.Parameters {
		if !parameter.Knows(webmcp.PartPresence | webmcp.PartType) {
			return signature{}, false
		}
		if kind := typeName(parameter.Schema); parameter.Name != "" {
			typed, types = append(typed, strings.TrimSpace(strconv.Quote(parameter.Name)+" "+kind)), append(types, kind)
		}
	}
	slices.Sort(typed)
	slices.Sort(types)
	seen := signature{parameters: strings.Join(typed, "\n"), types: strings.Join(types, " "), autosubmit: tool.Autosubmit}
	for above := tool.Node; above != nil && seen.language == ""; above = above.Parent {
		seen.language, _, _ = strings.Cut(dom.Lower(above.Literal("lang")), "-")
	}
	return seen, true
}

// conflictsByApp judges the variants of one name within each app. A plain page is of each package that it lies in,
// and the pages that are left over make one more app.
func conflictsByApp(variants []*variant) (verdicts []verdict) {
	isJudged := map[*variant]bool{}
	judge := func(belongs func(*variant) bool) {
		group := slices.DeleteFunc(slices.Clone(variants), func(one *variant) bool { return !belongs(one) })
		if len(group) < 2 {
			return
		}
		for _, found := range conflicts(group) {
			if !isJudged[found.about] {
				isJudged[found.about], verdicts = true, append(verdicts, found)
			}
		}
	}
	inApp := map[*variant]bool{}
	isDone := map[string]bool{"": true}
	for _, source := range variants {
		if isDone[source.app] {
			continue
		}
		isDone[source.app] = true
		judge(func(one *variant) bool {
			belongs := one.app == source.app || one.app == "" && strings.HasPrefix(one.first.File, source.appPrefix)
			inApp[one] = inApp[one] || belongs
			return belongs
		})
	}
	judge(func(one *variant) bool { return !inApp[one] })
	return verdicts
}

// conflicts judges the variants of one name, of which the commonest is first.
func conflicts(variants []*variant) []verdict {
	var verdicts []verdict
	commonest := variants[0]
	translations := map[string]*variant{commonest.language: commonest}
	for _, other := range variants[1:] {
		model := translations[other.language]
		if model == nil {
			model = commonest
			if other.language != "" && model.language != "" && other.types == model.types && other.autosubmit == model.autosubmit {
				translations[other.language] = other
				continue
			}
		}
		notes := signatureChanges(model.signature, other.signature)
		// Variants within one file are the arms of a conditional.
		if len(notes) == 0 || other.first.Page == model.first.Page {
			continue
		}
		where := fmt.Sprintf("it is compared with %s:%d", model.first.File, model.first.Line)
		if more := model.count() - 1; more > 0 {
			where += fmt.Sprintf(" and %d more like it", more)
		}
		verdicts = append(verdicts, verdict{
			about: other, notes: append(notes, where), related: []Related{{model.first.Location, "the tool that it is compared with"}},
			message: fmt.Sprintf("tool %s differs from the tool of that name in %s", quote(other.name), model.first.File),
			help:    "make the two the same, or give each a name of its own",
		})
	}
	return verdicts
}

func signatureChanges(model, other signature) []string {
	var notes []string
	only := func(where, these, those string) {
		known := strings.Split(those, "\n")
		extra := slices.DeleteFunc(strings.Split(these, "\n"), func(typed string) bool {
			_, found := slices.BinarySearch(known, typed)
			return found || typed == ""
		})
		for i, typed := range extra {
			if end := strings.LastIndexByte(typed, '"') + 1; end < len(typed) {
				extra[i] = typed[:end] + " (" + typed[end+1:] + ")"
			}
		}
		if len(extra) > 0 {
			notes = append(notes, "only "+where+": "+listed(extra))
		}
	}
	only("here", other.parameters, model.parameters)
	only("there", model.parameters, other.parameters)
	if other.autosubmit && !model.autosubmit {
		notes = append(notes, "here the agent submits the form, and there the user does")
	} else if model.autosubmit && !other.autosubmit {
		notes = append(notes, "here the user submits the form, and there the agent does")
	}
	return notes
}

var inconsistentNaming = &Rule{
	Name: "inconsistent-naming", Category: Naming, Severity: Note,
	Summary: "A name departs from the site's own style",
	Fires:   "More than half of the site's tool names share a style, such as `snake_case`, `camelCase` or `kebab-case`, and this one doesn't.",
	Quiet:   "Names of one word; sites with no majority. A prefix before a dot, as in `cart.add_item`, doesn't count.",
	Elsewhere: `<form toolname="search_products" tooldescription="Find products in the shop.">` + searchForm + `
<form toolname="search_stores" tooldescription="Find one of our stores by town.">` + searchForm,
	Faulty: `<form toolname="searchHelp" tooldescription="Find articles in the help centre.">` + searchForm,
	mend:   []string{"searchHelp", "search_help"},
	check: func(p *pass) {
		for _, tool := range p.page.Tools {
			if tool.Knows(webmcp.PartName) && styleOf(tool.Name) != "" {
				p.noteForSite(tool, signature{})
			}
		}
	},
	compare: func(names []*variant) []verdict {
		counts, majority := map[nameStyle]int{}, nameStyle("")
		for _, seen := range names {
			style := styleOf(seen.name)
			if counts[style]++; counts[style]*2 > len(names) {
				majority = style
			}
		}
		var verdicts []verdict
		for _, seen := range names {
			if style := styleOf(seen.name); style != majority && majority != "" && majority != mixedStyle {
				verdicts = append(verdicts, verdict{
					about:   seen,
					message: fmt.Sprintf("tool %s is named in %s, and most of the site's tools in %s", quote(seen.name), style, majority),
					notes:   []string{fmt.Sprintf("%d of the %d names with several words are in %s", counts[majority], len(names), majority)},
					help:    "write " + quote(majority.apply(seen.name)),
				})
			}
		}
		return verdicts
	},
}

// nameStyle is how a name joins its words, or "" for a name of one word.
type nameStyle string

const (
	snakeCase  nameStyle = "snake_case"
	kebabCase  nameStyle = "kebab-case"
	camelCase  nameStyle = "camelCase"
	pascalCase nameStyle = "PascalCase"
	mixedStyle nameStyle = "a mixed style"
)

func styleOf(name string) nameStyle {
	name = strings.Trim(name[strings.LastIndexByte(name, '.')+1:], "_-")
	snake, kebab, lower := strings.Contains(name, "_"), strings.Contains(name, "-"), strings.ToLower(name)
	switch {
	case snake && kebab, (snake || kebab) && name != lower:
		return mixedStyle
	case snake:
		return snakeCase
	case kebab:
		return kebabCase
	case name == "" || name[1:] == lower[1:] || name == strings.ToUpper(name):
		return ""
	case name[0] == lower[0]:
		return camelCase
	}
	return pascalCase
}

func (s nameStyle) apply(name string) string {
	prefix := name[:strings.LastIndexByte(name, '.')+1]
	words := lexicon.Words(name[len(prefix):])
	switch s {
	case snakeCase:
		return prefix + strings.Join(words, "_")
	case kebabCase:
		return prefix + strings.Join(words, "-")
	default:
		for i, word := range words {
			if i > 0 || s == pascalCase {
				words[i] = strings.ToUpper(word[:1]) + word[1:]
			}
		}
		return prefix + strings.Join(words, "")
	}
}
