package syntax

import (
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markdown"
	"github.com/toolform/toolform/internal/syntax/modules"
	"github.com/toolform/toolform/internal/syntax/script"
	"github.com/toolform/toolform/internal/syntax/template"
)

// parseScript parses a file of code. A site's generator may render that as a template first: if it has
// front matter, lies among the includes, or can be parsed only so. What the template writes is then unknown.
func (d *Draft) parseScript() (*js.Program, error) {
	file := d.File
	start := markdown.FrontMatterEnd(file.Text)
	program, err := modules.Parse(file)
	isRendered := start > 0 || ascii.ContainsAnyOf("/"+file.Path, "/_includes/", "/partials/", "/_partials/")
	if !strings.EqualFold(path.Ext(file.Name), ".js") || err == nil && !isRendered {
		return program, err
	}
	holes := slices.DeleteFunc(slices.Collect(template.Pieces(file.Text)), func(hole source.Span) bool { return hole.Start < start })
	if len(holes) > 0 || start > 0 {
		if rendered, err := js.Parse(script.Source(file, source.Span{Start: start, End: len(file.Text)}, holes), js.Plain); err == nil {
			return rendered, nil
		}
	}
	return program, err
}
