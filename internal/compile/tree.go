package compile

import (
	"cmp"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/memo"
)

// tree is the document or one shadow root. Ids, labels and form ownership stay within it.
type tree struct {
	forms        []*dom.Node
	foreignForms []*dom.Node
	shadowRoots  []*dom.Node
	templates    []*dom.Node
	strays       []*dom.Node

	// owned are each form's controls, in tree order.
	owned map[*dom.Node][]*dom.Node
	// labels are each labelable element's labels, in tree order.
	labels map[*dom.Node][]*dom.Node
	// firstChildren caches the first legend of each fieldset and the first element in each select.
	firstChildren memo.Map[*dom.Node, *dom.Node]
	// holes are the components and includes inside each form.
	holes map[*dom.Node][]*dom.Node
	// unplacedLabel is set if some label's control is decided at render time.
	unplacedLabel *dom.Unknown
	// unknownLabels are the controls that have a label in some renderings only, as when an earlier control is missing.
	unknownLabels map[*dom.Node]*dom.Unknown
	// hasLabelFor is set if some label names an id, which a computed id may turn out to be.
	hasLabelFor bool
	// unplacedControl is set if some control's form is decided at render time.
	unplacedControl *dom.Unknown
}

// idScope keeps apart the elements that share an id in the arms of a conditional.
type idScope struct {
	id     string
	branch *dom.Branch
}

// ids finds elements by id. A computed id matches the same expression elsewhere.
type ids struct {
	inBranch map[idScope]*dom.Node
	anywhere map[string]*dom.Node
	// later are the elements that repeat an id.
	later    map[string][]*dom.Node
	computed bool
}

func (x *ids) add(element *dom.Node) {
	attr := element.Attr("id")
	x.computed = x.computed || element.Spread != nil || element.HidesMarkup() || attr != nil && attr.Computed
	if attr == nil || attr.Value == "" {
		return
	}
	if x.anywhere[attr.Value] == nil {
		x.anywhere[attr.Value] = element
	} else {
		x.later[attr.Value] = append(x.later[attr.Value], element)
	}
	if scope := (idScope{attr.Value, element.Branch}); element.Branch != nil && x.inBranch[scope] == nil {
		x.inBranch[scope] = element
	}
}

// find returns the first element with the id. Unless that is always rendered with
// from, one in from's own branch is preferred: a page should have no id twice.
func (x *ids) find(id string, from *dom.Node) *dom.Node {
	if first := x.anywhere[id]; first == nil || first.Branch.Covers(from.Branch) {
		return first
	}
	for branch := from.Branch; branch != nil; branch = branch.Parent {
		if element := x.inBranch[idScope{id, branch}]; element != nil {
			return element
		}
	}
	return x.anywhere[id]
}

func indexTree(root *dom.Node) *tree {
	t := &tree{
		owned:  map[*dom.Node][]*dom.Node{},
		labels: map[*dom.Node][]*dom.Node{},
		holes:  map[*dom.Node][]*dom.Node{},

		unknownLabels: map[*dom.Node]*dom.Unknown{},
	}
	byID := ids{inBranch: map[idScope]*dom.Node{}, anywhere: map[string]*dom.Node{}, later: map[string][]*dom.Node{}}
	var controls, labels []*dom.Node
	root.Walk(func(n *dom.Node) bool {
		if n.Kind == dom.Text {
			return false
		}
		byID.add(n)
		if n.Shadow != nil {
			t.shadowRoots = append(t.shadowRoots, n.Shadow)
		}
		switch {
		case n.HidesMarkup():
			form := n.Closest("form")
			t.holes[form] = append(t.holes[form], n)
		case n.Content != nil:
			t.templates = append(t.templates, n.Content)
		case n.Kind == dom.Foreign && n.Name == "form":
			t.foreignForms = append(t.foreignForms, n)
		case n.Is("form"):
			t.forms = append(t.forms, n)
		case n.Is("label"):
			labels = append(labels, n)
		case n.IsListed():
			controls = append(controls, n)
		}
		return true
	})
	for _, control := range controls {
		t.assignOwner(control, &byID)
	}
	for _, label := range labels {
		t.assignLabel(label, &byID)
	}
	return t
}

func (t *tree) assignOwner(control *dom.Node, byID *ids) {
	owner := control.ParserForm
	if control.Attr("form") != nil {
		id, unknown := control.Value("form")
		if owner = byID.find(id, control); !owner.Is("form") {
			if unknown != nil {
				t.unplacedControl = cmp.Or(t.unplacedControl, unknown)
			} else if !byID.computed && (id != "" || control.ParserForm != nil || control.Closest("form") != nil) {
				t.strays = append(t.strays, control)
			}
			return
		}
	} else if owner == nil {
		owner = control.Closest("form")
	}
	if owner != nil {
		t.owned[owner] = append(t.owned[owner], control)
	}
}

func (t *tree) assignLabel(label *dom.Node, byID *ids) {
	var target *dom.Node
	id, unknown := label.Value("for")
	if label.Attr("for") != nil {
		target = byID.find(id, label)
		t.hasLabelFor = true
		if target != nil {
			t.markUnknownTargets(label, target, byID)
		}
	} else {
		target = t.firstLabelable(label)
	}
	if target != nil && isLabelable(target) {
		t.labels[target] = append(t.labels[target], label)
	} else if unknown != nil && !isGenerated(label.Attr("for")) {
		t.unplacedLabel = cmp.Or(t.unplacedLabel, unknown)
	}
}

// isGenerated reports whether an attribute, which may be nil, is certain to hold an id that a framework makes.
func isGenerated(attr *dom.Attr) bool { return attr != nil && attr.Generated && !attr.Optional }

// markUnknownTargets notes the elements that the label's "for" may or may not find.
func (t *tree) markUnknownTargets(label, target *dom.Node, byID *ids) {
	if why := cmp.Or(unknownIfOptional(label, "for"), unknownIfOptional(target, "id")); why != nil {
		t.unknownLabels[target] = why
	}
	if why := cmp.Or(unknownIfOptional(target, "id"), target.Branch.Beyond(label.Branch)); why != nil {
		id := target.Attr("id").Value
		for _, other := range byID.later[id] {
			t.unknownLabels[other] = why
		}
		delete(byID.later, id)
		if first := byID.anywhere[id]; first != target {
			t.unknownLabels[first] = why
		}
	}
}

// unknownIfOptional returns why an attribute that is written out may be absent, or nil.
func unknownIfOptional(element *dom.Node, name string) *dom.Unknown {
	if _, why := element.Has(name); !element.Attr(name).Computed {
		return why
	}
	return nil
}

// firstLabelable returns the control that a label without "for" belongs to. If
// that may be missing or hidden, the labels of those that would come next are unknown.
func (t *tree) firstLabelable(label *dom.Node) *dom.Node {
	var first *dom.Node
	var why *dom.Unknown
	settled := false
	label.Walk(func(below *dom.Node) bool {
		if settled || !isLabelable(below) {
			return !settled
		}
		if first = cmp.Or(first, below); why != nil {
			t.unknownLabels[below] = why
		}
		why = below.Branch.Beyond(label.Branch)
		if why == nil && below.Is("input") {
			_, why = below.Value("type")
		}
		settled = why == nil
		return false
	})
	return first
}

func isLabelable(n *dom.Node) bool {
	switch n.Name {
	case "input":
		return n.Kind == dom.Element && inputType(n) != "hidden"
	case "select", "textarea", "button", "output", "meter", "progress":
		return n.Kind == dom.Element
	}
	return false
}
