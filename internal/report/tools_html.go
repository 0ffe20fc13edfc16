package report

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html"
	"strconv"
	"strings"

	"github.com/toolform/toolform/compiler"
)

var (
	//go:embed report.css
	reportStyle string
	//go:embed report.js
	reportScript string
)

// htmlPage writes markup in which everything but the format strings is text.
// html/template would do the same, at a cost to the start of every command.
type htmlPage struct{ *printer }

// put writes markup with each %s replaced by a text. Attributes must be quoted.
func (p htmlPage) put(markup string, texts ...string) {
	for _, text := range texts {
		before, after, _ := strings.Cut(markup, "%s")
		p.print(before + html.EscapeString(Printable(text)))
		markup = after
	}
	p.print(markup + "\n")
}

// inline returns the content of a style or script element, and the source that lets the page's policy allow it.
func inline(content string) (string, string) {
	// The browser hashes it after normalizing line ends, which a checkout may have changed.
	content = strings.ReplaceAll(content, "\r\n", "\n")
	sum := sha256.Sum256([]byte(content))
	return content, "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func writeToolsHTML(out *printer, result Tools) {
	style, styleSource := inline(reportStyle)
	script, scriptSource := inline(reportScript)
	p := htmlPage{out}
	p.put(`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src %s; script-src %s">
<title>What agents can do on this site</title>`, styleSource, scriptSource)
	p.print("<style>" + style + "</style></head><body>\n")
	p.put(`<header><p class="brand">WebMCP tools</p><h1>What agents can do on this site</h1>
<p>A tool is an action that a page offers to the browser’s AI agent. %s</p></header><main>`, result.coverage())
	p.failures(result.Failures)
	p.unseen(result)
	p.filters(result)
	for i, entry := range result.Entries {
		p.entry(entry, "tool-"+strconv.Itoa(i+1))
	}
	p.notTools(result.NotTools)
	if len(result.OtherFindings) > 0 {
		p.put(`<article data-traits="findings"><h2>Other findings</h2>`)
		p.findings(result.OtherFindings)
		p.put(`</article>`)
	}
	p.put(`<p id="nothing" hidden>Nothing matches the filter.</p></main>
<footer>Made by toolform %s, which models Chromium %s. Classes of personal data are judged from each field’s name, label and type, and may miss some.</footer>`,
		result.Version, strconv.Itoa(compiler.ChromiumVersion))
	p.print("<script>" + script + "</script></body></html>\n")
}

func (p htmlPage) failures(failures []Failure) {
	if len(failures) == 0 {
		return
	}
	p.put(`<section class="failures" role="alert"><h2>This report is incomplete</h2><p>%s could not be checked.</p><ul>`, Count(len(failures), "path"))
	for _, failure := range failures {
		p.put(`<li><code>%s</code>: %s</li>`, failure.File, failure.Message)
	}
	p.put(`</ul></section>`)
}

// unseen names the tools that the report doesn't show in full.
func (p htmlPage) unseen(result Tools) {
	if result.IsComplete() {
		return
	}
	p.put(`<section class="failures"><h2>Some tools weren’t seen in full</h2><p>They may ask for more, or do more, than this report shows.</p><ul>`)
	for i, entry := range result.Entries {
		if entry.PartlySeen() {
			p.put(`<li><a href="#tool-%s"><code>%s</code></a>: only partly seen</li>`, strconv.Itoa(i+1), entry.Name)
		}
	}
	for _, unread := range result.Unread {
		p.put(`<li><code>%s</code>: %s <span class="where">%s</span></li>`,
			cmp.Or(unread.Name, "(unknown name)"), unread.Reason, placeOf(unread.Location).fileAndLine())
	}
	p.put(`</ul></section>`)
}

// traits are the words by which the buttons filter.
func traits(entry *Entry) []string {
	var words []string
	if SubmitterOf(entry.Tool) != userSubmits {
		words = append(words, "unreviewed")
	}
	if len(entry.PersonalData) > 0 {
		words = append(words, "personal")
	}
	if len(entry.Findings) > 0 {
		words = append(words, "findings")
	}
	return words
}

func (p htmlPage) filters(result Tools) {
	counts := map[string]int{"": len(result.Entries)}
	for _, entry := range result.Entries {
		for _, trait := range traits(entry) {
			counts[trait]++
		}
	}
	p.put(`<div class="tiles" role="group" aria-label="Show only">`)
	for _, tile := range [][2]string{{"", "All tools"}, {"unreviewed", "Can act without review"}, {"personal", "Ask for personal data"}, {"findings", "Have findings"}} {
		p.put(`<button type="button" data-trait="%s" aria-pressed="%s"><b>%s</b> %s</button>`, tile[0], strconv.FormatBool(tile[0] == ""), strconv.Itoa(counts[tile[0]]), tile[1])
	}
	p.put(`</div><div class="search" hidden><input id="filter" type="search" aria-label="Filter" placeholder="Filter by name, data or page"><output id="shown"></output></div>`)
}

func (p htmlPage) notTools(forms []*NotTool) {
	if len(forms) == 0 {
		return
	}
	p.put(`<article data-traits=""><h2>Forms that give no tool</h2><ul>`)
	for _, form := range forms {
		p.put(`<li><code>%s</code>: %s <span class="where">%s</span></li>`,
			cmp.Or(form.Name, "(no name)"), form.Reason.Explain(), fewPlaces(form.places(), 5, Place.fileAndLine))
	}
	p.put(`</ul></article>`)
}

func (p htmlPage) findings(tallies []Tally) {
	p.put(`<ul class="findings">`)
	for _, tally := range tallies {
		p.put(`<li class="%s"><b>%s</b> <div><p>%s</p>`, tally.Severity.String(), tally.Severity.String(), tally.Message)
		for _, line := range tally.Notes {
			p.put(`<p class="help">%s</p>`, line)
		}
		if tally.Help != "" {
			p.put(`<p class="help"><strong>What to do:</strong> %s</p>`, tally.Help)
		}
		p.put(`<p class="where">%s · %s</p></div></li>`, tally.Rule, few([]Place{placeOf(tally.Location)}, 1, tally.Count, Place.fileAndLine))
	}
	p.put(`</ul>`)
}
