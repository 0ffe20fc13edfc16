package page

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// lookUp is an expression that finds an element. The zero value is for any other.
type lookUp struct {
	// within is the expression for the element to search in, or nil for the document.
	within *js.Node
	css    string
	// index says which of the matches is meant.
	index int
}

func lookUpOf(evaluator *js.Evaluator, n *js.Node, env *js.Env) lookUp {
	n = js.Follow(n)
	if receiver, method := n.Method(); receiver != nil && len(n.Kids) == 2 {
		switch argument := evaluator.Eval(n.Kids[1], env); {
		case argument.Type != dom.StringType:
		case method == "getElementById" && receiver.IsGlobal("document"):
			return lookUp{css: `[id="` + argument.Text + `"]`}
		case method == "querySelector" && receiver.IsGlobal("document"):
			return lookUp{css: argument.Text}
		case method == "querySelector":
			return lookUp{within: receiver, css: argument.Text}
		}
	}
	if n.Kind != js.Member || n.Kids[0].Kind != js.Member {
		return lookUp{}
	}
	key, collection := n.Text, n.Kids[0]
	if computed := n.Kid(1); computed != nil {
		key = evaluator.Eval(computed, env).Text
	}
	named := `[id="` + key + `"],[name="` + key + `"]`
	switch index, err := strconv.Atoi(key); {
	case key == "":
	case collection.Text == "forms" && collection.Kids[0].IsGlobal("document") && err == nil && index >= 0:
		return lookUp{css: "form", index: index}
	case collection.Text == "forms" && collection.Kids[0].IsGlobal("document"):
		return lookUp{css: "form" + strings.Replace(named, ",", ",form", 1)}
	case collection.Text == "elements" && err != nil:
		return lookUp{within: collection.Kids[0], css: named}
	}
	return lookUp{}
}

// finder finds the elements that the expressions of a script stand for.
type finder struct {
	*reader
	*pageScript
	// mount is set where the element is known, and what stands for it is sought. There is no reader then.
	*mount
	// mustBeSure is set where a wrong element would give a wrong schema.
	mustBeSure bool
}

// find returns the element that an expression stands for, or nil.
func (f finder) find(n *js.Node, env *js.Env) *dom.Node {
	// A helper may be given the element.
	if value := f.Eval(n, env); value.Type == dom.UnknownType && value.Env != nil {
		n, env = value.Node, value.Env
	}
	// An element is looked for in the document, or in one that is.
	wanted := lookUpOf(f.Evaluator, n, env)
	if wanted.within == nil {
		return f.match(wanted, nil)
	}
	if outer := lookUpOf(f.Evaluator, wanted.within, env); outer.within == nil {
		if scope := f.match(outer, nil); scope != nil {
			return f.match(wanted, scope)
		}
	}
	return nil
}

func (f finder) match(wanted lookUp, scope *dom.Node) *dom.Node {
	// Other selectors may match markup that was left out of the tree, or that a template adds.
	isTrusted := f.isWhole || scope.Is("form") || ascii.HasAnyPrefix(wanted.css, "#", "[id=") ||
		!f.mustBeSure && scope == nil && wanted.index == 0 && ascii.HasAnyPrefix(wanted.css, "form", "[toolname")
	if wanted.css == "" || !isTrusted {
		return nil
	}
	for _, match := range f.matches(wanted.css) {
		if scope == nil || match != scope && match.Within(scope) {
			if wanted.index--; wanted.index < 0 {
				return match
			}
		}
	}
	return nil
}

// matches returns the elements that a selector finds in the document, in tree order.
func (r *reader) matches(css string) []*dom.Node {
	const mostSelectors = 64 // Each costs a pass over the tree.
	if _, seen := r.selected[css]; !seen && len(r.selected) < mostSelectors {
		r.selected[css] = nil
		if selector, err := dom.ParseSelector(css); err == nil {
			all := slices.DeleteFunc(slices.Collect(maps.Keys(r.document.Select(selector))), isOutOfReach)
			slices.SortFunc(all, r.compare)
			r.selected[css] = all
		}
	}
	return r.selected[css]
}

// compare orders elements as the tree does.
func (r *reader) compare(a, b *dom.Node) int {
	if r.order == nil {
		r.order = map[*dom.Node]int{}
		for n := range r.document.Root.All() {
			r.order[n] = len(r.order)
		}
	}
	return cmp.Compare(r.order[a], r.order[b])
}

// isOutOfReach reports whether an element is in a template's content or a shadow root, where the document finds nothing.
func isOutOfReach(n *dom.Node) bool {
	for ; n.Parent != nil; n = n.Parent {
		if n.Kind == dom.Root && n.Parent.Kind != dom.Script {
			return true
		}
	}
	return false
}
