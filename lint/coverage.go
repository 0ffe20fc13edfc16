package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/webmcp"
)

// Coverage says how much of a site's tools was seen.
type Coverage struct {
	// Tools counts each tool of each page, and PartlySeen those of them for which [webmcp.Tool.PartlySeen] holds.
	Tools, PartlySeen int
	// Unread are the declarations beyond those, sorted by place. Copies of tools that were read are
	// left out, and so is what a comment suppresses unread-tool for.
	Unread []webmcp.Unread
}

// Complete reports whether every tool was seen, in all that matters most.
func (c Coverage) Complete() bool { return c.PartlySeen == 0 && len(c.Unread) == 0 }

// pageCoverage is what one page adds to a site's coverage.
type pageCoverage struct {
	tools, partlySeen int
	// sources are the declarations that a bundle or another string may be a copy of.
	sources []identity
	unread  []unreadDeclaration
}

// identity is what shows that two declarations are of one tool. A part that is unknown is "".
type identity struct {
	name string
	// description is only the start of one, which is all that a string's escapes let us compare.
	description string
	// wasRead is unset for a declaration that is itself unread.
	wasRead bool
}

func identify(name, description string, wasRead bool) identity {
	const enough = 24
	description = wording.Squeeze(description[:min(len(description), 4*enough)])
	return identity{strings.Clone(name), strings.Clone(description[:min(len(description), enough)]), wasRead}
}

func (i identity) matches(other identity) bool {
	return i.name == other.name && (strings.HasPrefix(i.description, other.description) || strings.HasPrefix(other.description, i.description))
}

// unreadDeclaration is an [webmcp.Unread] that may yet turn out to be a copy.
type unreadDeclaration struct {
	webmcp.Unread
	identity      identity
	listed, built bool
	// finding is nil unless unread-tool reports it.
	finding *Finding
	// index is its place in the page's Unread.
	index int
}

// isCopyOf reports whether the declaration is that of a tool which is accounted for at source.
// Output may repeat what is unread too. Without a name, nothing else can be taken for a copy.
func (u unreadDeclaration) isCopyOf(source identity) bool {
	return u.identity.matches(source) && (u.built || source.wasRead && u.Name != "")
}

// survey notes what was seen of the page. The suppressions must have been read.
func (p *pass) survey() {
	seen := &p.seen
	seen.tools = len(p.page.Tools)
	for _, tool := range p.page.Tools {
		if tool.PartlySeen() {
			seen.partlySeen++
		}
	}
	// The rest tells copies from originals, here or elsewhere in the site.
	if p.site == nil && len(p.page.Document.Unread) == 0 {
		return
	}
	hasComputedForm := false
	read := map[string][]identity{}
	for _, tool := range p.declaredTools() {
		source := identify(tool.Name, wording.IfKnown(tool, tool.Description, webmcp.PartDescription), true)
		// A name that is only set under a condition is still the form's one name.
		if name := tool.Node.Attr("toolname"); !tool.Knows(webmcp.PartName) && (name == nil || name.Computed) {
			if hasComputedForm = hasComputedForm || tool.Kind == webmcp.FormTool; tool.Kind != webmcp.FormTool && len(p.page.Document.Unread) > 0 {
				continue // Its unread declaration speaks for it.
			}
			source = identity{}
		}
		seen.sources, read[source.name] = append(seen.sources, source), append(read[source.name], source)
	}
	for i, unread := range p.page.Document.Unread {
		one := unreadDeclaration{
			Unread:   p.page.Document.Describe(unread),
			identity: identify(unread.Name, unread.Description, false), listed: unread.Listed, built: unread.Built, index: i,
		}
		if one.Name == "" {
			one.identity = identity{}
		}
		if !one.built {
			seen.sources = append(seen.sources, one.identity)
		}
		// A form of unknown name on this page is taken for the one that the page's own code sets up.
		isOwn := one.Name == "" && !one.listed && hasComputedForm || one.Name != "" && slices.ContainsFunc(read[one.Name], one.isCopyOf)
		if p.rule = unreadTool; !p.suppressed(unread.Node) && !isOwn {
			seen.unread = append(seen.unread, one)
		}
	}
}

// siteCoverage gathers that of a site's pages.
type siteCoverage struct {
	tools, partlySeen int
	sources           map[string][]identity
	unread            []unreadDeclaration
}

// add takes a page's coverage. Of a page that is only consulted, it takes just the sources.
func (c *siteCoverage) add(page pageCoverage, consulted bool) {
	// A name with more descriptions than this has one that holds each page's title.
	const mostDescriptions = 64
	for _, source := range page.sources {
		if known := c.sources[source.name]; len(known) == mostDescriptions {
			known[0] = identity{name: source.name, wasRead: source.wasRead || known[0].wasRead}
		} else if !slices.Contains(known, source) {
			c.sources[source.name] = append(known, source)
		}
	}
	if consulted {
		return
	}
	c.tools, c.partlySeen = c.tools+page.tools, c.partlySeen+page.partlySeen
	c.unread = append(c.unread, page.unread...)
}

// originals yields the unread declarations that are no copies.
func (c *siteCoverage) originals(yield func(unreadDeclaration) bool) {
	for _, one := range c.unread {
		if !slices.ContainsFunc(c.sources[one.Name], one.isCopyOf) && !yield(one) {
			return
		}
	}
}

// Survey notes a page for [Site.Coverage] without running the rules. [Site.Check] does so too.
func (s *Site) Survey(page *compiler.Page) {
	p := s.linter.newPass(compile.Of(page), s)
	if len(page.Unread) > 0 {
		p.readSuppressions()
	}
	p.survey()
	s.accept(p.pageResult, false)
}

// Coverage returns that of the pages checked so far. Call it when no Check is running.
func (s *Site) Coverage() Coverage {
	coverage := Coverage{Tools: s.coverage.tools, PartlySeen: s.coverage.partlySeen}
	for one := range s.coverage.originals {
		if !one.listed {
			coverage.Unread = append(coverage.Unread, one.Unread)
		}
	}
	slices.SortFunc(coverage.Unread, func(a, b webmcp.Unread) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return coverage
}
