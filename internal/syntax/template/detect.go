package template

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/markdown"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// Detect returns the syntax of a page in which a tool's own source, or a comment
// to toolform, is written in a template language. For any other it returns "".
func Detect(file *source.File) string {
	text, mentions := file.Text, file.Mentions()
	certain := slices.ContainsFunc(mentions, func(at int) bool { return inTemplateComment(text, at) })
	possible, hasForm := false, false
	isHidden := sync.OnceValue(func() bool { return hidesMention(text, mentions) })
	for form := range markup.ElementsAround(text, mentions, "form", markup.StartsDeclaration) {
		possible, hasForm = possible || isHidden(), true
		if frameworkIn(form) == "" && Unrendered(form) == "" {
			continue
		}
		found := surveyMarkup(form)
		// Where a server's statements surround a framework's bindings, the server reads the file first.
		if syntax := frameworkIn(found.bindings.String()); syntax != "" && blockEngineIn(found.syntax(form)) == "" {
			return syntax
		}
		possible = possible || found.inMarkup
	}
	for script := range markup.ElementsAround(text, mentions, "script", markup.StartsAPI) {
		possible = possible || Unrendered(script) != "" || isHidden()
	}
	// A page without a tool form may have one made by what it includes.
	possible = possible || !hasForm &&
		(holdsTagAmong(text, "{%", "include", "render", "from", "import", "embed") || holdsTagAmong(text, "{{", "partial", "template") || namesLayout(text))
	if !certain && !possible {
		return ""
	}
	// What may be prose or a script's string counts only in a file that is a template beyond doubt.
	found := surveyMarkup(text)
	if !certain && !found.certain && markdown.FrontMatterEnd(text) == 0 {
		return ""
	}
	pieces := found.syntax(text)
	return cmp.Or(blockEngineIn(pieces), frameworkIn(found.bindings.String()), engineIn(pieces), dom.Jinja)
}

// hidesMention reports whether a template's syntax may make a sample or a comment of a tool.
func hidesMention(text string, mentions []int) bool {
	// What hides one opens before it, and most of a page comes after its tools.
	before := text[:mentions[len(mentions)-1]]
	if strings.Contains(before, "{%") && holdsTagAmong(text, "{%", "endcomment", "endhighlight") {
		return true
	}
	if !ascii.ContainsAnyOf(before, "{#", "{{", "%#") {
		return false
	}
	for piece := range Pieces(text) {
		if next, _ := slices.BinarySearch(mentions, piece.Start); next < len(mentions) && mentions[next] < piece.End {
			return true
		}
	}
	return false
}

// inTemplateComment reports whether the mention at at starts a template's comment to toolform.
func inTemplateComment(text string, at int) bool {
	before := strings.TrimRight(text[:at], ascii.Spaces+"-/*#!~")
	opener := text[len(before):at]
	return strings.HasPrefix(text[at:], html.Directive) && strings.ContainsAny(opener, "*#!") &&
		(strings.HasSuffix(before, "{") && opener[0] == '#' || ascii.ContainsAnyOf(before[max(len(before)-2, 0):], "{{", "{%", "<%"))
}

// frameworkIn tells Angular and Vue by their attributes and blocks.
func frameworkIn(text string) string {
	switch {
	case ascii.ContainsAnyOf(text, "*ngIf=", "*ngFor=", "[attr.", "[(ngModel)]=", "(ngSubmit)=", "[formGroup]=", "[formControl]=", "formControlName=",
		"[formField]=", `(submit)="`, `(click)="`, `[value]="`, `[disabled]="`, "@if (", "@for ("):
		return dom.Angular
	case ascii.ContainsAnyOf(text, "v-if=", "v-for=", "v-model=", "v-model.", "v-bind:", "v-bind=", " :toolname=", " :tooldescription="):
		return dom.Vue
	}
	return ""
}

// engineIn returns the server template language that text is most like, or "".
func engineIn(text string) string {
	switch syntax := blockEngineIn(text); {
	case syntax != "":
		return syntax
	case holdsTagAmong(text, "{{", "$"):
		return dom.Go
	case ascii.ContainsAnyOf(text, "{{!", "{{{"):
		return dom.Handlebars
	case ascii.ContainsAnyOf(text, "{{", "{#"):
		return dom.Jinja
	}
	return ""
}

// blockEngineIn tells the engines apart by their statements. A bare {{ name }} could be that of any.
func blockEngineIn(text string) string {
	switch {
	case ascii.ContainsAnyOf(text, "<?php", "<?="):
		return dom.PHP
	case strings.Contains(text, "{%") && strings.Contains(text, "%}") && !strings.Contains(text, "{{%"):
		if holdsTagAmong(text, "{%", "assign", "capture", "unless", "elsif", "case", "render", "echo", "liquid", "tablerow", "highlight", "#") ||
			markdown.FrontMatterEnd(text) > 0 && !holdsTagAmong(text, "{%", "set", "macro", "extends", "elif", "call") {
			return dom.Liquid
		}
		return dom.Jinja
	case strings.Contains(text, "<%") && strings.Contains(text, "%>"):
		if holdsTagAmong(text, "<%", "}") || ascii.ContainsAnyOf(text, "<%- include", "<%_") {
			return dom.EJS
		}
		return dom.ERB
	case holdsTagAmong(text, "{{", ".", "<", "%", "end", "range", "partial", "partialCached", "template", "define", "i18n", "T") || ascii.ContainsAnyOf(text, "{{/*", "{{- /*"):
		return dom.Go
	case holdsTagAmong(text, "{{", "#", ">") || strings.Contains(text, "{{!--"):
		return dom.Handlebars
	}
	return ""
}

// holdsTagAmong reports whether an opening mark is followed by one of a list of words or signs.
func holdsTagAmong(text, mark string, list ...string) bool {
	for at := ascii.Index(text, 0, mark); at >= 0; at = ascii.Index(text, at+1, mark) {
		start := ascii.Skip(text, at+len(mark), ascii.Spaces+"-~")
		first := ascii.WordAt(text, start)
		if first == "" && start < len(text) {
			first = text[start : start+1]
		}
		if slices.Contains(list, first) {
			return true
		}
	}
	return false
}
