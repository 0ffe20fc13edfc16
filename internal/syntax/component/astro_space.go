package component

import (
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/library/installed"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// astroSpacing is Astro's compressHTML setting, or "" if that is unknown.
type astroSpacing string

const (
	jsxSpacing        astroSpacing = "jsx"
	compressedSpacing astroSpacing = "true"
	writtenSpacing    astroSpacing = "false"
)

var astroConfigs = []string{"astro.config.mjs", "astro.config.ts", "astro.config.js", "astro.config.mts", "astro.config.cjs"}

// astroSpacingOf returns the setting for a page: that in its config, or else the default of its version of Astro.
func astroSpacingOf(project *source.Project, page *source.File, syntax string) astroSpacing {
	if syntax != dom.Astro || project == nil {
		return ""
	}
	folder := project.Nearest(page.Path, astroConfigs...)
	for _, name := range astroConfigs {
		config := project.File(path.Join(folder, name))
		if config == nil || !strings.Contains(config.Text, "compressHTML") {
			continue
		}
		words := wordsOf(config.Text, source.Span{End: len(config.Text)})
		for i, word := range words {
			if word.Text != "compressHTML" {
				continue
			}
			setting := astroSpacing(strings.Trim(words.At(i+2), `"'`))
			isWhole := words.At(i+1) == ":" && (words.At(i+3) == "," || words.At(i+3) == "}")
			if isWhole && slices.Contains([]astroSpacing{jsxSpacing, compressedSpacing, writtenSpacing}, setting) {
				return setting
			}
			return ""
		}
	}
	versions := installed.Of(project, page.Path, "astro")
	isCompressed, _ := versions.AtLeast(installed.V(3, 0))
	switch isJSX, known := versions.AtLeast(installed.V(7, 0)); {
	case isJSX:
		return jsxSpacing
	case known && isCompressed:
		return compressedSpacing
	}
	return ""
}

// apply returns the text that some texts between comments give, and whether its white space is unknown.
func (s astroSpacing) apply(texts []string, before, after neighbour) (string, bool) {
	var joined strings.Builder
	for _, text := range texts {
		switch {
		case s == jsxSpacing:
			text = ascii.JoinLines(text)
		case s != compressedSpacing:
		case !isBlank(text):
			core := strings.Trim(text, ascii.Spaces)
			start, end, _ := strings.Cut(text, core)
			text = shortestSpace(start) + core + shortestSpace(end)
		case before == edge && after == edge && len(texts) == 1:
			text = ""
		default:
			text = " "
		}
		joined.WriteString(text)
	}
	return joined.String(), s == ""
}

// spaceChildren applies the rules that only a component's children have. White space alone goes after
// an expression, and before one that comes first. JSX's rule leaves other text as it is, in a custom element too.
func (r *reader) spaceChildren(parent *piece, spacing astroSpacing) (children []*piece) {
	isComponent := isComponentName(parent.Tag.Name)
	isExpression := func(i int) bool {
		return i >= 0 && i < len(parent.children) && (parent.children[i].Kind == markup.TextHole || parent.children[i].Kind == markup.OpenBlock)
	}
	for i, child := range parent.children {
		switch {
		case child.Kind != markup.Chars:
		case isBlank(r.File.Slice(child.Span)):
			if isComponent && (isExpression(i-1) || i == 0 && isExpression(1)) {
				continue
			}
		case spacing == jsxSpacing && (isComponent || strings.Contains(parent.Tag.Name, "-")):
			child.Kind, child.Text = markup.Literal, r.DecodeText(r.File.Slice(child.Span))
		}
		children = append(children, child)
	}
	return children
}

func shortestSpace(space string) string {
	switch {
	case strings.Contains(space, "\n"):
		return "\n"
	case space != "":
		return " "
	}
	return ""
}
