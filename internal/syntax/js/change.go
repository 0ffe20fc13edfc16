package js

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
)

// This file tells whether a program may change an array or an object after its literal.
// It follows every reference to the value, and takes whatever it can't follow for a change.

// reference is a way to reach a watched value from an expression.
type reference struct {
	value Value
	// path has the keys that lead from the expression down to the value, each ended by a NUL.
	// It is empty where the expression is the value itself, and otherwise the expression is a container.
	path string
	// isShallow is set if changes to the objects within the value don't count.
	isShallow bool
}

// anyKey stands for a key or an index that is computed.
const anyKey = ""

// in returns the reference from a container that holds the expression under key.
func (r reference) in(key string) reference {
	return reference{r.value, key + "\x00" + r.path, r.isShallow}
}

// at returns the references from a property of the expression.
func (r reference) at(key string) (found []reference) {
	if first, rest, isContainer := strings.Cut(r.path, "\x00"); isContainer {
		if key == anyKey || first == anyKey || first == key {
			return []reference{{r.value, rest, r.isShallow}}
		}
		return nil
	}
	if r.isShallow {
		return nil
	} else if r.value.isChoice() {
		return []reference{r} // It stands for its parts too.
	}
	add := func(part Value) {
		if part.isObject() || part.isChoice() {
			found = append(found, reference{value: part})
		}
	}
	if field := r.value.Field(key); field != nil {
		add(*cmp.Or(field.Optional, &field.Value))
		return found
	} else if key != anyKey && r.value.Open == nil {
		add(r.value.Get(key))
		return found
	}
	for _, item := range r.value.Items {
		add(item)
	}
	for _, field := range r.value.Fields {
		if key == anyKey {
			add(*cmp.Or(field.Optional, &field.Value))
		}
	}
	return found
}

func (v Value) isObject() bool { return v.Type == dom.ArrayType || v.Type == dom.ObjectType }

// isChoice reports whether v is unknown, and [Evaluator.Choices] may tell what it can be.
func (v Value) isChoice() bool {
	n := v.Node
	return v.Type == dom.UnknownType && n != nil && (n.Kind == Conditional || n.IsLogical() || n.Kind == Block || n.Kind == Member && len(n.Kids) > 1)
}

// mayBeObject reports whether v is an array or an object that is written out, or a choice of which one is.
func (e *Evaluator) mayBeObject(v Value) bool {
	if !v.isChoice() {
		return v.isObject()
	}
	// An arm may name the variable that holds the choice, as in var a = a || {}.
	return v.Env != nil && !v.Env.primitiveChoices.Get(v.Node, func() bool { return !slices.ContainsFunc(e.Choices(v), Value.isObject) })
}

// isChanged reports whether the program may change a value that it reaches through a variable.
func (e *Evaluator) isChanged(variable *Binding, r reference) bool {
	return (r.value.isObject() || r.value.isChoice()) && e.mayChange(variable, r) && e.mayBeObject(r.value)
}

// unchangedPart returns a value with each object in it unknown that the program may change through a variable.
func (e *Evaluator) unchangedPart(variable *Binding, r reference) Value {
	value := r.value
	switch {
	case !e.isChanged(variable, r):
		return value
	case value.isChoice(), !e.Spend(len(value.Items) + len(value.Fields)), e.mayChange(variable, reference{value, r.path, true}):
		return Value{}
	}
	prune := func(part Value, key string) Value {
		kept := e.unchangedPart(variable, reference{value: part, path: r.path + key + "\x00"})
		if kept.Node == nil {
			kept.Node = part.Node // Without its Env, nothing looks into it again.
		}
		kept.Optional, kept.stored = part.Optional, part.stored
		return kept
	}
	value = value.clone()
	for i, item := range value.Items {
		value.Items[i] = prune(item, anyKey)
	}
	for i, field := range value.Fields {
		if value.Fields[i].Value = prune(field.Value, field.Key); field.Optional != nil {
			value.Fields[i].Optional = new(prune(*field.Optional, field.Key))
		}
	}
	return value
}

// question is a reference that is followed from a variable's name, a function or a property's key.
type question struct {
	from, value *Node
	path        string
	isShallow   bool
}

// once remembers an answer. A question that leads back to itself adds nothing.
func (e *Evaluator) once(from *Node, r reference, answer func() bool) bool {
	// Only a loop wraps a value deeper than this.
	const longestPath = 256
	return e.changed.Get(question{from, r.value.Node, r.path, r.isShallow}, func() bool {
		e.depth++
		defer func() { e.depth-- }()
		return e.depth >= deepestValue || len(r.path) > longestPath || answer()
	})
}

// mayChange reports whether the program may change the value through a variable.
func (e *Evaluator) mayChange(variable *Binding, r reference) bool {
	isFrozenProps := r.isShallow && r.value.Type == dom.ObjectType && r.value.Node != nil && r.value.Node.Kind == Element
	return !isFrozenProps && !e.isPackagesOwn(r.value) && e.once(variable.Name, r, func() bool {
		alters := func(use *Node) bool { return e.alters(use, r) }
		return slices.ContainsFunc(variable.Uses, alters) || e.isAlteredElsewhere(variable, r)
	})
}

// isAlteredElsewhere is [Evaluator.mayChange] for the code that has the variable but isn't among its uses.
func (e *Evaluator) isAlteredElsewhere(variable *Binding, r reference) bool {
	return slices.ContainsFunc(e.importedUses(variable.Name), func(use *Node) bool { return e.alters(use, r) }) ||
		e.isChangedUnseen(variable.Name) || e.isEvaluatedIn(variable.scope)
}

// isEvaluatedIn reports whether a scope calls eval, whose code may change any variable that it sees.
func (e *Evaluator) isEvaluatedIn(scope *Node) bool {
	calls := e.MembersNamed(scope, "eval")
	return !e.Spend(len(calls)) || slices.ContainsFunc(calls, func(callee *Node) bool {
		return callee.Kind == Ident && callee.IsCallee() && callee.Within(scope)
	})
}

// eachAt reports whether test holds for one of the references from a property of the expression.
func (e *Evaluator) eachAt(r reference, key string, test func(reference) bool) bool {
	if key == anyKey && r.path == "" && !e.Spend(len(r.value.Items)+len(r.value.Fields)) {
		return true
	}
	return slices.ContainsFunc(r.at(key), func(part reference) bool { return test(part) && e.mayBeObject(part.value) })
}

// alters reports whether what is done with the expression n may change the value.
func (e *Evaluator) alters(n *Node, r reference) bool {
	if !e.Spend(1) {
		return true
	}
	switch user := n.Parent; user.Kind {
	case Member:
		return user.Kids[0] == n && e.altersMember(user, r)
	case Call, New:
		return user.Kids[0] != n && (!e.Spend(len(user.Kids)) || e.altersArgument(user, slices.Index(user.Kids, n)-1, r))
	case Spread:
		return e.altersCopy(user.Parent, r)
	case Declarator:
		return e.altersThrough(user.Kids[0], r)
	case Assign:
		return user.Kids[1] == n && (e.altersThrough(user.Kids[0], r) || e.alters(user, r))
	case Loop:
		return user.Text == "of" && e.eachAt(r, anyKey, func(item reference) bool { return e.altersThrough(user.Kids[0], item) }) ||
			strings.HasPrefix(e.program.File.Slice(user.Span), "with")
	case Jump:
		return true // Whatever catches it gets the value.
	case Property:
		return user.Kids[0] == n && e.altersProperty(user, r)
	case Array:
		return e.alters(user, r.in(anyKey))
	case Return, Function:
		return e.altersResult(n, r)
	case Binary:
		return user.IsLogical() && e.alters(user, r)
	case Conditional, Sequence:
		return user.Kids[0] != n && e.alters(user, r)
	case Unary:
		return strings.HasPrefix(user.Text, "yield") || user.Text == "await" && e.alters(user, r)
	case Template:
		return user.Parent.Kind == Opaque // Its tag gets the value as it is.
	default:
		// Tests, statements, text and JSX only read.
		return false
	}
}

func (e *Evaluator) altersMember(member *Node, r reference) bool {
	switch {
	case member.isTarget():
		return r.path == ""
	case member.IsCallee():
		return e.altersByMethod(member.Parent, r)
	}
	return e.eachAt(r, member.Text, func(part reference) bool { return e.alters(member, part) })
}

// isTarget reports whether n is assigned to, alone or as part of a pattern.
func (n *Node) isTarget() bool {
	for ; n.Parent != nil; n = n.Parent {
		if n.Parent.Assigned() == n {
			return true
		}
		if kind := n.Parent.Kind; kind != Array && kind != Object && kind != Property && kind != Spread {
			break
		}
	}
	return false
}

// altersCopy follows the parts of a value into what it is spread into. The copy is new, but they are shared.
func (e *Evaluator) altersCopy(into *Node, r reference) bool {
	switch {
	case into.Kind == List:
		return false // JSX's props.
	case into.Kind == Call, into.Kind == New:
		return e.eachAt(r, anyKey, func(item reference) bool { return e.altersArgument(into, anyPosition, item) })
	case into.Kind == Object && r.path != "":
		return e.alters(into, r)
	case into.Kind == Object && r.value.isChoice():
		return slices.ContainsFunc(e.Choices(r.value), func(choice Value) bool { return choice.isObject() && e.altersCopy(into, reference{value: choice}) })
	case into.Kind == Object && r.value.Type == dom.ObjectType:
		return !e.Spend(len(r.value.Fields)) || slices.ContainsFunc(r.value.Fields, func(field Field) bool {
			return e.eachAt(r, field.Key, func(part reference) bool { return e.alters(into, part.in(field.Key)) })
		})
	}
	return e.altersItemsIn(into, r)
}

// altersItemsIn follows the parts of a value into a new container that the expression n gives.
func (e *Evaluator) altersItemsIn(n *Node, r reference) bool {
	return e.eachAt(r, anyKey, func(item reference) bool { return e.alters(n, item.in(anyKey)) })
}

// altersProperty follows a value into an object literal or a class's field.
func (e *Evaluator) altersProperty(property *Node, r reference) bool {
	if property.Parent.Kind == Class {
		return e.altersByKey(property, property.Text, r, nil)
	}
	// The object's own methods reach it as well.
	onThis := func(member *Node) bool {
		return member.Kid(0).Is(Keyword, "this") && member.Within(property.Parent)
	}
	return e.alters(property.Parent, r.in(property.Text)) || property.Text != anyKey && e.altersByKey(property, property.Text, r, onThis)
}

// altersByKey follows a value that is stored in an object that we can't follow, such as "this" or the
// window, to each read of that key. filter, if not nil, narrows the reads.
func (e *Evaluator) altersByKey(at *Node, key string, r reference, filter func(member *Node) bool) bool {
	reads := e.MembersNamed(at, key)
	if key == anyKey || !e.Spend(len(reads)/8) {
		return true
	}
	return slices.ContainsFunc(reads, func(member *Node) bool {
		return (filter == nil || filter(member)) && !member.isTarget() && e.once(member, r, func() bool { return e.alters(member, r) })
	})
}

// MembersNamed returns the expressions that name a property or a global: in the program of a node, in those
// linked to it, and in the evaluator's own, which may have been handed any object of the project's.
func (e *Evaluator) MembersNamed(in *Node, key string) []*Node {
	module := e.ProgramOf(in)
	members := e.membersIn(module, key)
	if module.linked[0] != e.program.linked[0] && !module.File.IsModel {
		return append(slices.Clip(members), e.membersIn(e.program, key)...)
	}
	return members
}

func (e *Evaluator) membersIn(module *Program, key string) []*Node {
	linked := module.linked
	return e.members.Get(linked[0], func() map[string][]*Node {
		members := map[string][]*Node{}
		for _, program := range linked {
			program.Root.Walk(func(n *Node) bool {
				if n.Kind == Member || n.Kind == Ident && n.Binding == nil {
					members[n.Text] = append(members[n.Text], n)
				}
				return true
			})
		}
		return members
	})[key]
}

// altersThrough reports whether the value may be changed once it is given to a pattern, a variable or a property.
func (e *Evaluator) altersThrough(target *Node, r reference) bool {
	switch target.Kind {
	case Ident:
		return target.Binding == nil || e.mayChange(target.Binding, r)
	case Member:
		// The object may go by other names too, as a parameter does.
		holder := target.Kids[0]
		if holder.Kind != Member && holder.Binding == nil {
			return e.altersByKey(target, target.Text, r, nil)
		}
		return e.altersThrough(holder, r.in(target.Text)) || target.Text != anyKey && e.altersByKey(target, target.Text, r, nil)
	case Declaration, Declarator, Assign:
		return e.altersThrough(target.Kids[0], r)
	case Array, Object:
		return !e.Spend(len(target.Kids)) || slices.ContainsFunc(target.Kids, func(part *Node) bool { return e.altersPart(part, r) })
	default:
		return target.Kind != Empty
	}
}

// altersPart is altersThrough for one part of a pattern that takes the value apart.
func (e *Evaluator) altersPart(part *Node, r reference) bool {
	switch {
	case part.Kind == Property:
		return e.eachAt(r, part.Text, func(item reference) bool { return e.altersThrough(part.Kids[0], item) })
	case part.Kind != Spread:
		return e.eachAt(r, anyKey, func(item reference) bool { return e.altersThrough(part, item) })
	}
	return e.eachAt(r, anyKey, func(item reference) bool { return e.altersThrough(part.Kids[0], item.in(anyKey)) })
}

// altersResult reports whether a caller may change what a function returns as n.
func (e *Evaluator) altersResult(n *Node, r reference) bool {
	for function := range n.Ancestors() {
		if function.Kind != Function {
			continue
		}
		return e.once(function, r, func() bool {
			return slices.ContainsFunc(slices.Concat(function.References(), e.callers[function], e.importedUses(function)), func(use *Node) bool {
				switch user := use.Parent; {
				case use.IsCallee():
					return e.alters(user, r)
				case user.Kind == Call && user.CalleeName() == "map":
					return e.alters(user, r.in(anyKey))
				case user.Kind == Call:
					// A callback's result may be the call's own, as with useMemo, or one of its items.
					return e.alters(user, r) || e.alters(user, r.in(anyKey))
				case user.Kind == Opaque && user.Parent.Kind == Property:
					return e.altersByKey(user, user.Parent.Text, r, nil) // A getter.
				case user.Kind == Property:
					return slices.ContainsFunc(e.MembersNamed(user, user.Text), func(method *Node) bool {
						return method.IsCallee() && e.alters(method.Parent, r)
					})
				}
				return false
			})
		})
	}
	return false
}
