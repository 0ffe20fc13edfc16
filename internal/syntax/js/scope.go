package js

// Binding is a variable.
type Binding struct {
	// Name is the Ident that declares it.
	Name *Node
	// Uses are the Idents that read it, and Writes those that assign to it or declare it again.
	Uses, Writes []*Node

	scope   *Node
	shadows *Binding
}

// Init returns the expression that the variable is declared with and always holds, or nil.
func (b *Binding) Init() *Node {
	if b == nil || len(b.Writes) > 0 || b.Name.Parent.Kind != Declarator {
		return nil
	}
	return b.Name.Parent.Kid(1)
}

// Imported returns the module and the exported name that the variable was imported from, or "".
func (b *Binding) Imported() (module, name string) {
	if b == nil || b.Name.Parent.Kind != Property || b.Name.Parent.Parent.Kind != Import {
		return "", ""
	}
	return b.Name.Parent.Parent.Text, b.Name.Parent.Text
}

// Follow returns the expression that n stands for, through variables that never change.
func Follow(n *Node) *Node {
	for range maxHops {
		init := n.Binding.Init()
		if init == nil {
			break
		}
		n = init
	}
	return n
}

// References returns the expressions that stand for a function: the uses of its variable, or else itself.
func (n *Node) References() []*Node {
	if holder := n.Parent; holder.Kind == Declarator && holder.Kids[0].Binding.Init() == n {
		return holder.Kids[0].Binding.Uses
	}
	return []*Node{n}
}

// maxHops bounds a chain of variables, which may be a cycle.
const maxHops = 16

// Targets calls visit for each variable or member that a pattern assigns to.
func Targets(pattern *Node, visit func(*Node)) {
	switch pattern.Kind {
	case Ident, Member:
		visit(pattern)
	case Array, Object, List:
		for _, kid := range pattern.Kids {
			Targets(kid, visit)
		}
	case Property, Spread, Assign:
		Targets(pattern.Kids[0], visit)
	default:
	}
}

// Assigned returns the pattern that n assigns to, or nil.
func (n *Node) Assigned() *Node {
	switch {
	case n.Kind == Assign, n.Kind == Declarator, n.Kind == Loop && n.Text != "",
		n.Kind == Unary && (n.Text == "++" || n.Text == "--" || n.Text == "delete"):
		return n.Kids[0]
	}
	return nil
}

// binder ties each Ident to its variable.
type binder struct {
	declared map[*Node][]*Binding
	visible  map[string]*Binding
	written  map[*Node]bool
}

// bind ties the names in root to its variables, and returns those of its top level.
func bind(root *Node) []*Binding {
	b := binder{declared: map[*Node][]*Binding{}, visible: map[string]*Binding{}, written: map[*Node]bool{}}
	b.declare(root, root, root)
	b.resolve(root)
	return b.declared[root]
}

func (b *binder) declare(n, block, function *Node) {
	add := func(pattern, scope *Node) {
		Targets(pattern, func(name *Node) {
			if name.Kind == Ident {
				b.declared[scope] = append(b.declared[scope], &Binding{Name: name, scope: scope})
			}
		})
	}
	switch n.Kind {
	case Function:
		block, function = n, n
		add(n.Kids[1], n)
		add(n.Kids[0], n)
	case Class, Catch:
		add(n.Kids[0], n)
	case Block, Loop, Switch:
		block = n
	case Declarator:
		if n.Parent.Text == "var" {
			add(n.Kids[0], function)
		} else {
			add(n.Kids[0], block)
		}
	case Import:
		for _, name := range n.Kids {
			add(name, block)
		}
	default:
	}
	for _, kid := range n.Kids {
		// A reading that was given up may have taken the node as its own.
		kid.Parent = n
		b.declare(kid, block, function)
	}
}

func (b *binder) resolve(n *Node) {
	var own []*Binding
	if len(n.Kids) > 0 {
		own = b.declared[n]
	}
	for _, binding := range own {
		name := binding.Name.Text
		if binding.shadows = b.visible[name]; binding.shadows == nil || binding.shadows.scope != n {
			b.visible[name] = binding
		}
	}
	if pattern := n.Assigned(); pattern != nil {
		Targets(pattern, func(name *Node) { b.written[name] = true })
	}
	if n.Kind == Ident {
		b.use(n)
	}
	for _, kid := range n.Kids {
		b.resolve(kid)
	}
	for _, binding := range own {
		if name := binding.Name.Text; b.visible[name] == binding {
			b.visible[name] = binding.shadows
		}
	}
}

func (b *binder) use(name *Node) {
	binding := b.visible[name.Text]
	switch name.Binding = binding; {
	case binding == nil || binding.Name == name:
	case b.written[name]:
		binding.Writes = append(binding.Writes, name)
	default:
		binding.Uses = append(binding.Uses, name)
	}
	delete(b.written, name)
}
