package lsp

import (
	"context"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// codeActions returns the fixes of the findings in a range. versioned says
// that the editor can refuse an edit made for an older text.
func (a *analysis) codeActions(params codeActionParams, versioned bool) []codeAction {
	actions := []codeAction{}
	if only := params.Context.Only; len(only) == 0 || asksFor(only, kindQuickFix) {
		actions = a.quickFixes(params, versioned)
	}
	// Editors ask for this kind by name, on save or by a command.
	if asksFor(params.Context.Only, kindFixAll) {
		if edits := a.safeEdits(); len(edits) > 0 {
			actions = append(actions, codeAction{Title: "Apply toolform's safe fixes", Kind: kindFixAll, Edit: a.workspaceEdit(edits, versioned)})
		}
	}
	return actions
}

// asksFor reports whether kinds name kind or a group that holds it.
func asksFor(kinds []string, kind string) bool {
	return slices.ContainsFunc(kinds, func(group string) bool { return strings.HasPrefix(kind+".", group+".") })
}

func (a *analysis) quickFixes(params codeActionParams, versioned bool) []codeAction {
	start, end := a.locator.offset(params.Range.Start), a.locator.offset(params.Range.End)
	// Some editors send only the cursor, with the diagnostics of its line.
	named := map[position]bool{}
	for _, shown := range params.Context.Diagnostics {
		if shown.Source == serverName {
			named[shown.Range.Start] = true
		}
	}
	actions := []codeAction{}
	for _, finding := range a.findings {
		if finding.Fix == nil {
			continue
		}
		mended := a.group.diagnostic(finding)
		if (finding.Span.End < start || end < finding.Span.Start) && !named[mended.Range.Start] {
			continue
		}
		action := codeAction{
			Title: finding.Fix.Title, Kind: kindQuickFix, Diagnostics: []diagnostic{mended},
			IsPreferred: finding.Fix.Safety == lint.SafeFix, Edit: a.workspaceEdit(finding.Fix.Edits, versioned),
		}
		if finding.Fix.Safety == lint.UnsafeFix {
			action.Title += " (changes behaviour or wording)"
		}
		actions = append(actions, action)
	}
	return actions
}

func (a *analysis) workspaceEdit(edits []lint.Edit, versioned bool) workspaceEdit {
	textEdits := make([]textEdit, len(edits))
	for i, edit := range edits {
		textEdits[i] = textEdit{a.locator.textRange(edit.Span), edit.Text}
	}
	if versioned {
		return workspaceEdit{DocumentChanges: []textDocumentEdit{{textDocument{URI: a.URI, Version: a.Version}, textEdits}}}
	}
	return workspaceEdit{Changes: map[string][]textEdit{a.URI: textEdits}}
}

// safeEdits returns the lines that "lint --fix" would change. If it would fail, there are none.
func (a *analysis) safeEdits() []lint.Edit {
	if !a.isLinted {
		return nil
	}
	result := a.group.workspace.Fix(context.Background(), a.file())
	if result.Fixed == 0 {
		return nil
	}
	var edits []lint.Edit
	for _, line := range udiff.Lines(a.Text, string(result.After.Content)) {
		span := source.Span{Start: line.Start - a.locator.skipped, End: line.End - a.locator.skipped}
		edits = append(edits, lint.Edit{Range: webmcp.Range{Span: span}, Text: line.New})
	}
	return edits
}
