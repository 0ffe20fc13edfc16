package compile

import (
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// Page is the tools of one file, tied to the elements that declare them.
type Page struct {
	// Tools are the tools that register, sorted by name as the browser lists them.
	Tools []*Tool
	// OmittedForms are the declarations that give no tool, in source order.
	OmittedForms []OmittedForm
	// Strays are the controls whose form attribute names no form.
	Strays []*dom.Node
	// Document is the parsed file.
	Document *dom.Document
}

// Result returns the page as plain values. Its tools are the page's own.
func (p *Page) Result() webmcp.Page {
	document := p.Document
	result := webmcp.Page{File: document.Name()}
	if document.Inferred {
		result.InferredSyntax = document.Syntax
	}
	for _, tool := range p.Tools {
		result.Tools = append(result.Tools, &tool.Tool)
	}
	for _, form := range p.OmittedForms {
		one := webmcp.Unregistered{Location: document.Locate(form.Node.Place()), Kind: webmcp.FormTool, Name: form.Name, Reason: form.Reason}
		if form.Tool != nil {
			one.Kind, one.InputSchema = form.Tool.Kind, form.Tool.InputSchema
		}
		result.Unregistered = append(result.Unregistered, one)
	}
	for _, unread := range document.Unread {
		result.Unread = append(result.Unread, document.Describe(unread))
	}
	return result
}

// Declares reports whether the page shows any tool, even one that doesn't register or can't be read.
func (p *Page) Declares() bool { return len(p.Tools)+len(p.OmittedForms)+len(p.Document.Unread) > 0 }

// OmittedForm is a form, or a script's call, that declares a tool and gives none.
type OmittedForm struct {
	Node *dom.Node
	// Name is the declared name, if any.
	Name string
	// Reason is the first thing that stops it.
	Reason webmcp.Reason
	// Tool is what it would register but for its name or description. It is
	// nil for a form that the browser never sees as one.
	Tool *Tool
	// Winner is the tool that has the name, for DuplicateName.
	Winner *Tool
	// Outer is the form that is still open, for NestedForm.
	Outer *dom.Node
}

// Tool is a tool with the elements, or the call, that it is made of.
type Tool struct {
	webmcp.Tool

	// Parameters are in the order of their first controls.
	Parameters []*Parameter
	// Omitted are the form's controls that give no parameter, in tree order.
	Omitted []Omission

	// Node is the form, or the call that registers the tool.
	Node *dom.Node
	// NameSpan, TitleSpan and DescriptionSpan are where these are declared, or else Node's span.
	NameSpan, TitleSpan, DescriptionSpan source.Span
	// Call is what a script passes to registerTool, or nil for a form.
	Call *dom.Registration
	// Controls are all that the form owns, in tree order.
	Controls []*Control

	document *dom.Document
	unknown  webmcp.Part
}

func newTool(kind webmcp.Kind, node *dom.Node, document *dom.Document) *Tool {
	return &Tool{Tool: webmcp.Tool{Kind: kind, Location: document.Locate(node.Place())}, Node: node, document: document}
}

// Parameter is one property of a tool's schema.
type Parameter struct {
	Name string
	// Schema is the property's schema, description included.
	Schema      schema.Object
	Required    bool
	Description string
	// Choices are the known options of a select, or the radios or checkboxes of a group.
	Choices []Choice
	// Nested are the properties within a script tool's parameter.
	Nested []schema.Property

	// Controls are the one control, or the group, behind a form's parameter.
	Controls []*Control
	// Span is the name attribute of the first control, or else its tag.
	Span source.Span
	// DescriptionSpan is the attribute or first label that gave the description.
	DescriptionSpan source.Span
	// Fieldset is the one that a group of two or more takes its description from, or nil.
	Fieldset *dom.Node

	unknown webmcp.Part
}

// Choice is one value that a parameter offers.
type Choice struct {
	Value, Title string
	// Node is the option, radio or checkbox.
	Node *dom.Node
}

// Control is an element that a form owns.
type Control struct {
	Node *dom.Node
	// Type is an input's type as the browser reads it, such as "text" for an
	// unknown one; or "select", "textarea", "button", "fieldset" or "output".
	// It is "" if it is computed.
	Type string
	// Key is the trimmed name, or "" if the name is absent or computed.
	Key string
	// Disabled is set by the attribute or by a disabled fieldset around the control.
	Disabled bool
	// Labels are the control's label elements, in tree order.
	Labels []*dom.Node
	// Parameter is the one that the control is part of, or nil.
	Parameter *Parameter
	// Rejected are the attributes whose values the browser can't use.
	Rejected []Rejection
	// Uncertain is set if rendering decides the control's name, its type, or
	// whether it is there and enabled.
	Uncertain bool

	opensSelect bool
}

// Rejection is an attribute that the browser ignores for its value.
type Rejection struct {
	// Attr is "pattern", "min", "max" or "step".
	Attr string
	// Why is a clause for people, such as "it is not a number".
	Why string
}

// IsField reports whether the control is of a type that a user fills in and
// that gives a parameter, unless its name or state prevents that.
func (c *Control) IsField() bool {
	switch c.Type {
	case "hidden", "file", "submit", "reset", "button", "image", "fieldset", "output":
		return false
	}
	return true
}

// IsCheckable reports whether the control is a radio or a checkbox.
func (c *Control) IsCheckable() bool { return c.Type == "radio" || c.Type == "checkbox" }

// LabelText returns the text of the control's labels as the browser joins it,
// or "" if any of it is computed.
func (c *Control) LabelText() string {
	text, _ := labelText(c)
	return text
}

// Omission is a control that its form owns and that gives no parameter.
type Omission struct {
	Control *Control
	Reason  webmcp.Reason
	// Sharing are all the controls with the same key, this one included, for
	// NameCollision and Unnamed.
	Sharing []*Control
}

// Link is embedded in the public Page. It keeps the compiled page for the linter, and shows callers nothing of it.
type Link struct{ page *Page }

func (l *Link) self() *Link { return l }

// linked is a value that embeds a [Link].
type linked interface{ self() *Link }

// Attach puts a compiled page behind a public one.
func Attach(public linked, page *Page) { public.self().page = page }

// Of returns the compiled page behind a public one.
func Of(public linked) *Page { return public.self().page }

// SiteLink is embedded in the linter's public Site. It gives the project two quicker ways in, and shows callers nothing of them.
type SiteLink[Site, Finding any] struct {
	check func(draft *OpenFile, consult bool) ([]Finding, error)
	judge func(*Page) Verdict[Site, Finding]
}

// Verdict is what the rules have made of a page. It adds that to a site of the same linter and returns
// the page's findings or, with consult, lets the site only compare with the page. It holds no tree.
type Verdict[Site, Finding any] func(site Site, consult bool) []Finding

// NewSiteLink returns a link to check and judge.
func NewSiteLink[S, F any](check func(*OpenFile, bool) ([]F, error), judge func(*Page) Verdict[S, F]) SiteLink[S, F] {
	return SiteLink[S, F]{check, judge}
}

func (l SiteLink[S, F]) siteLink() SiteLink[S, F] { return l }

// linkedSite is a value that embeds a [SiteLink].
type linkedSite[S, F any] interface{ siteLink() SiteLink[S, F] }

// CheckDraft has a site check a file that is open or, with consult, only compare with it.
func CheckDraft[S, F any](site linkedSite[S, F], draft *OpenFile, consult bool) ([]F, error) {
	return site.siteLink().check(draft, consult)
}

// Judge runs a site's rules on a page, and adds nothing to the site yet.
func Judge[S, F any](site linkedSite[S, F], page *Page) Verdict[S, F] {
	return site.siteLink().judge(page)
}
