package report

import (
	"cmp"
	"html"
	"strconv"
	"strings"

	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

func (p htmlPage) entry(entry *Entry, id string) {
	p.put(`<article class="tool" id="%s" data-traits="%s"><div class="head"><h2><a href="#%s">%s</a></h2>`, id, strings.Join(traits(entry), " "), id, entry.Name)
	if entry.Variants > 1 {
		p.put(`<span class="tag">%s</span>`, entry.variantWords())
	}
	if !entry.Complete() {
		p.put(`<span class="tag unknown">partly unknown</span>`)
	}
	submitter := SubmitterOf(entry.Tool)
	p.put(`<span class="tag who %s">%s</span></div>`, submitter.class, submitter.label)
	if entry.Title != "" {
		p.put(`<p class="title" dir="auto">%s</p>`, schema.CollapseSpace(entry.Title))
	}
	p.put(`<p class="description" dir="auto">%s</p>`, cmp.Or(schema.CollapseSpace(entry.Description), "(no description)"))
	p.put(`<p class="where">%s</p>`, fewPlaces(entry.places(), placesInline, Place.fileAndLine))
	for _, clause := range declarations(entry.Tool) {
		p.put(`<p class="where">%s</p>`, clause)
	}
	p.parameters(entry.Tool)
	if len(entry.Findings) > 0 {
		p.put(`<h3>Findings</h3>`)
		p.findings(entry.Findings)
	}
	p.gaps(entry)
	p.pages(entry.places())

	raw := indented(p.printer, "", entry.InputSchema) + "\n"
	p.print(`<details class="raw"><summary>Schema that the agent gets</summary><pre tabindex="0">` + html.EscapeString(raw) + "</pre></details></article>\n")
}

func (p htmlPage) parameters(tool *webmcp.Tool) {
	rows := parameterRows(tool)
	if len(rows) == 0 {
		p.put(`<p class="none">It has %s.</p>`, noParameters(tool))
		return
	}
	p.put(`<table><thead><tr><th>Parameter</th><th>Description</th><th>Takes</th><th>Personal data</th></tr></thead><tbody>`)
	for _, row := range rows {
		p.put(`<tr><th scope="row"><code>%s</code>`, row.name())
		if need := row.need(); need != "optional" {
			p.put(`<small>%s</small>`, need)
		}
		p.put(`</th><td dir="auto">%s</td><td class="type">%s</td>`, row.description(), row.typeWords())
		if row.data == "" {
			p.put(`<td></td></tr>`)
		} else {
			p.put(`<td><span class="tag data">%s</span></td></tr>`, row.data)
		}
	}
	p.put(`</tbody></table>`)
}

// gaps lists what the agent doesn't get, and what the files don't tell.
func (p htmlPage) gaps(entry *Entry) {
	if len(entry.Omissions) > 0 {
		p.put(`<h3>Left out of the tool</h3><ul>`)
		for _, omission := range entry.Omissions {
			p.put(`<li><code>%s</code>: %s <span class="where">%s</span></li>`, cmp.Or(omission.Control.Key, "(no name)"), omission.Reason.Explain(), entry.whereIs(omission.Control))
		}
		p.put(`</ul>`)
	}
	if len(entry.Unknowns) > 0 {
		p.put(`<h3>Unknown until the page is rendered</h3><ul>`)
		for _, unknown := range entry.Unknowns {
			p.put(`<li>%s: %s <span class="where">%s</span></li>`, subjectOf(unknown), unknown.Reason, entry.lineOf(unknown.Location))
		}
		p.put(`</ul>`)
	}
}

// A tool's first places stand under its name; more are folded away, up to as many as a person might search.
const placesInline, placesListed = 3, 1000

func (p htmlPage) pages(places []Place) {
	if len(places) <= placesInline {
		return
	}
	p.put(`<details><summary>%s</summary><ul class="pages">`, Count(len(places), "place"))
	for _, place := range places[:min(len(places), placesListed)] {
		p.put(`<li>%s</li>`, place.fileAndLine())
	}
	if len(places) > placesListed {
		p.put(`<li>and %s more, which --format json lists</li>`, strconv.Itoa(len(places)-placesListed))
	}
	p.put(`</ul></details>`)
}
