package compile_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/internal/testkit/pagegen"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/schema"
)

var skimPages = flag.Int("skim-pages", 3000, "how many generated pages to skim")

// outcome is all that users can see of a page: tools, omissions, findings and their positions.
func outcome(t *testing.T, linter *lint.Linter, document *dom.Document) string {
	t.Helper()
	page, err := compile.Compile(document)
	if err != nil {
		return err.Error()
	}
	var out strings.Builder
	out.WriteString(schema.Format(listing(page)))
	for _, tool := range page.Tools {
		fmt.Fprintln(&out, tool.Node.Span, tool.Autosubmit, tool.Complete())
		for _, omission := range tool.Omitted {
			fmt.Fprintln(&out, omission.Control.Node.Span, omission.Reason)
		}
	}
	for _, form := range page.OmittedForms {
		fmt.Fprintln(&out, form.Node.Span, form.Reason)
	}
	for _, finding := range linter.Check(agreetest.Public(page)) {
		fmt.Fprintln(&out, finding.Rule, finding.Severity, finding.Span, finding.Message, finding.Notes, finding.Related)
	}
	return out.String()
}

// compareSkim fails if skimming text gives another outcome than parsing it, and reports whether it left anything out.
func compareSkim(t *testing.T, linter *lint.Linter, text string) bool {
	t.Helper()
	file := &source.File{Name: "page.html", Text: text}
	whole, err := html.Parse(file)
	if err != nil {
		return false
	}
	skimmed, err := html.Skim(file).Parse()
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	if got, want := outcome(t, linter, skimmed), outcome(t, linter, whole); got != want {
		t.Fatalf("page:\n%s\nskimmed:\n%s\nparsed:\n%s", text, got, want)
	}
	return len(slices.Collect(skimmed.Root.All())) < len(slices.Collect(whole.Root.All()))
}

var (
	surroundings = strings.Fields(`div div div section p p span a b ul li li dl dd h2 button table
		fieldset+disabled legend div+hidden div+id=a i+id=b label label+for=a template template+shadowrootmode=open
		object select option svg math title noscript textarea form pre ruby rt datalist x-y nobr`)
	crumbs = []string{
		"text", "text", " ", "a < b <", "&#32;", "<br>", "<hr>", "<img id=a>", "<input id=b>", "<!-- <form> -->", "</p>", "</span>", "<p>open",
		"<script>if (a<b) '</div><form>'</script>", "<style>p{}</style>", "<svg><title/><path/></svg>", "<svg><![CDATA[</svg>]]></svg>",
		"<!-- toolform-ignore missing-param-description: reviewed -->", "<meta name=x>", "<li>item", "<option>o",
	}
	upsets = []string{
		"</div>", "</b>", "<b>", "<td>", "</td>", "<tr>", "</tr>", "<table>", "</table>", "</form>", "<form>", "<frameset>", "</body>", "</h1>",
		"<input name=far form=f>", "<label for=a>far</label>", "<div>", "<a>", "</li>", "</select>", "<caption>", "<svg>", "</template>", "<head>", "</head>", "<body>", "<html>",
	}
	toolForms = []string{
		`<form id=f toolname=t tooldescription=d><label for=a>A</label><input id=a name=a><input id=b name=b><button>Go</button></form>`,
		`<form toolname=u tooldescription=d><label><input type=radio name=r> R</label><input type=radio name=r id=a></form>`,
		`<form toolname=t tooldescription=open><input name=c>`,
		`<form toolname=empty tooldescription=d></form>`,
	}
	openings = []string{
		"", "<!doctype html>", "<!doctype html><html><head><title>T</title><meta id=a></head><body>",
		"<!doctype html><html><head><link></head><body>", "<head><style></style>", "<title>T</title><body>", "<head>stray</head><body>",
	}
)

// writeSurroundings writes mostly tidy markup, with tool forms and a few faults scattered in it.
func writeSurroundings(out *strings.Builder, random *rand.Rand, depth int) {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for range random.IntN(4) + 3/(depth+1) {
		switch roll := random.IntN(100); {
		case roll < 2:
			out.WriteString(pick(upsets))
		case roll < 3 && depth < 2:
			out.WriteString(pagegen.Generate(random.Uint64(), pagegen.WellFormed).String())
		case roll < 14:
			out.WriteString(pick(toolForms))
		case roll < 55 || depth > 3:
			out.WriteString(pick(crumbs))
		default:
			name, attr, _ := strings.Cut(pick(surroundings), "+")
			fmt.Fprintf(out, "<%s %s>", name, attr)
			if name == "table" {
				out.WriteString(pick([]string{"<tr><td>", "<tbody><tr><th>x</th><td>", "<caption>", "<tr><td>x</tr><tr><td>"}))
			}
			writeSurroundings(out, random, depth+1)
			fmt.Fprintf(out, "</%s>", name)
		}
	}
}

func newLinter(t testing.TB) *lint.Linter {
	t.Helper()
	linter, err := lint.New(lint.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return linter
}

func TestSkimmingEqualsParsing(t *testing.T) {
	linter, shortened := newLinter(t), 0
	for seed := range uint64(*skimPages) {
		random := rand.New(rand.NewPCG(seed, 1))
		var page strings.Builder
		page.WriteString(openings[random.IntN(len(openings))])
		writeSurroundings(&page, random, 0)
		if seed%10 == 0 {
			page.WriteString(pagegen.Generate(seed, pagegen.Broken).String())
		}
		if compareSkim(t, linter, page.String()) {
			shortened++
		}
	}
	if shortened < *skimPages/3 {
		t.Errorf("only %d of %d pages were shortened, so the test proves little", shortened, *skimPages)
	}
}

func FuzzSkimmingEqualsParsing(f *testing.F) {
	for i, opening := range openings {
		f.Add(opening + "<div><p>" + crumbs[i] + "</p><ul><li>a<li>b</ul></div>" + toolForms[i%len(toolForms)] + "<table><tr><td>x</table>")
	}
	f.Add("0<form oolnAme >")
	linter := newLinter(f)
	f.Fuzz(func(t *testing.T, text string) {
		compareSkim(t, linter, strings.ToValidUTF8(text, ""))
	})
}

// Pages that share their forms and differ elsewhere are checked once, and the result is moved to each.
func TestRepeatedOutlinesEqualParsing(t *testing.T) {
	linter := newLinter(t)
	fillers := []string{
		"", "<p>é😀 text</p>", "<div>\n\n<a href=x>link</a></div>", "<p>\r\n</p>", "<i id=a></i>",
		`<script>document.forms[0].addEventListener("submit", event => event.preventDefault())</script>`,
	}
	forms := append(slices.Clone(toolForms),
		`<form toolname=find_it tooldescription="Find a page." toolautosubmit><label>Words <input name=q></label></form>`,
		`<form toolname=find_it tooldescription="Find a page."><label>Words <input name=words></label><button>Go</button></form>`,
		`<form toolname=join tooldescription="Join the club."><input type=hidden name=a><input type=checkbox name=a><button>Go</button></form>`)
	for seed := range uint64(*skimPages / 20) {
		random := rand.New(rand.NewPCG(seed, 2))
		pick := func(from []string) string { return from[random.IntN(len(from))] }
		shared := [...]string{pick(forms), pick(forms), pagegen.Generate(seed, pagegen.WellFormed).String()}
		quick, plain := linter.NewSite(), linter.NewSite()
		for i := range 20 {
			name := fmt.Sprintf("%d.html", i)
			content := []byte("<!doctype html><body>" + pick(fillers) + "<main>" + pick(fillers) + pick(shared[:]) + "</main>" + pick(fillers))
			got, tools, err := quick.CheckFile(name, content, compiler.Options{Syntax: "html"})
			page, wholeErr := compiler.Compile(name, content, compiler.Options{Syntax: "html", WholePage: true})
			if (err == nil) != (wholeErr == nil) {
				t.Fatal(err, wholeErr)
			} else if err != nil {
				continue
			}
			if want := plain.Check(page); tools != len(page.Tools) || len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
				t.Fatalf("%s\n got %+v\nwant %+v", content, got, want)
			}
		}
		if got, want := slices.Collect(quick.Compare), slices.Collect(plain.Compare); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d:\n got %+v\nwant %+v", seed, got, want)
		}
	}
}
