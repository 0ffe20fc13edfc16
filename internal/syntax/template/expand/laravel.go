package expand

import (
	"path"
	"regexp"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// This file reads what the views of a Laravel app take from its PHP: settings, classes of components, constants and enums.

// classOf returns the file of a component's class, or nil if it is anonymous.
func (e *expander) classOf(name string) *source.File {
	folders := strings.Split(name, "/")
	for i, folder := range folders {
		folders[i] = capitalize(camel(folder))
	}
	if e.root == "" {
		return nil
	}
	return e.project.File(path.Join(e.root, "app/View/Components", path.Join(folders...)+".php"))
}

var (
	viewOfClass      = pattern(`\bview\(\s*['"]([\w.-]+)['"]\s*(.)`)
	constructorStart = pattern(`function\s+__construct\s*\(`)
	parameterType    = pattern(`^[\w\\?| \t]*`)
	propertySet      = pattern(`\$this->(\w+)(?:\[[^\]]*\])*\s*[.?+]*=[^=>]`)
	configStart      = pattern(`(?m)^return\b`)
)

// construct returns the properties that a class's constructor makes of a component's data, and the attributes that it leaves.
func (e *expander) construct(class *source.File, data, bag value) (properties, rest value) {
	properties = value{kind: mapping}
	start := constructorStart().FindStringIndex(class.Text)
	if start == nil {
		return properties, known(bag, strings.Contains(class.Text, "extends Component"))
	}
	code := expr.NewParser(class, source.Span{Start: start[1], End: len(class.Text)}, expr.PHP)
	e.inCode(class, func() {
		for !code.AtEnd() && !code.Take(")") {
			modifiers := parameterType().FindString(code.Rest())
			if modifiers != "" {
				code.Take(modifiers)
			}
			name := strings.TrimPrefix(code.Word(), "$")
			given := data.get(name)
			if code.Take("=") {
				given = fetch(data, textOf(name), e.eval(code.Expression()))
			}
			if !code.Sees(")") {
				code.Expect(",")
			}
			if e.declare("$"+name, given); strings.HasPrefix(modifiers, "public") {
				properties = properties.with(name, given)
			}
			bag = bag.filter(func(key string) bool { return camel(key) != name })
		}
		rest = known(bag, !code.Failed)
		e.declare("$this", properties.asOpen())
		for code.Expect("{"); !code.AtEnd() && !code.Sees("}"); code.Expect(";") {
			if n := code.Statement(); n.Kind == expr.Assign {
				e.eval(n)
			} else {
				code.Fail()
			}
		}
		properties = known(e.lookUp("$this"), !code.Failed).asMapping()
	})
	// A method such as render may set one again.
	for _, found := range propertySet().FindAllStringSubmatch(code.Rest(), -1) {
		properties = properties.with(found[1], value{})
	}
	properties.isOpen = false
	return properties, rest
}

// inCode runs something in the frame of a file that is no template.
func (e *expander) inCode(file *source.File, run func()) {
	inner := e.frame
	inner.template, inner.scope, inner.id, inner.isOpen = &template{file: file}, e.newScope(nil, true), e.nextID(), true
	e.inFrame(inner, run)
}

// evalAt returns the value of the expression that starts at an offset in a file of code. self is PHP's $this.
func (e *expander) evalAt(file *source.File, offset int, self value) (v value) {
	n := source.Derive(e.project, file.Path+"\x00"+integerOf(offset).text, func() *expr.Node {
		code := expr.NewParser(file, source.Span{Start: offset, End: len(file.Text)}, e.language)
		if n := code.Expression(); !code.Failed && (code.AtLineEnd() || code.Sees(";", ",")) {
			return n
		}
		return nil
	})
	e.inCode(file, func() {
		e.declare("$this", self)
		v = e.eval(n)
	})
	return v
}

// config is Laravel's: a file in the folder "config", and keys within what it returns.
func config(e *expander, c call) value {
	keys := strings.Split(c.arg(0).text, ".")
	name := "config/" + keys[0] + ".php"
	start := configStart().FindStringIndex(e.text(name))
	if c.arg(0).kind != text || start == nil {
		return value{}
	}
	found, isRead := e.globals[name]
	if !isRead {
		e.globals[name] = value{} // A setting may refer to another.
		found = e.evalAt(e.project.File(path.Join(e.root, name)), start[1], value{})
		e.globals[name] = found
	}
	for _, key := range keys[1:] {
		found = e.member(found, textOf(key))
	}
	return found.or(value{})
}

// classFile returns the file of a model or an enum of the app's, or nil.
func (e *expander) classFile(class string) *source.File {
	if class == "self" || class == "static" {
		return e.template.file
	}
	for _, folder := range e.below(e.root, "app/Enums", "app/Models", "app") {
		if file := e.project.File(path.Join(folder, class+".php")); file != nil {
			return file
		}
	}
	return nil
}

var enumCase = pattern(`(?m)^\s*case\s+(\w+)\s*(=|;)`)

// classMember returns a constant such as Order::SIZES, a case of an enum, or with "cases" all of those.
func (e *expander) classMember(name string) value {
	class, member, _ := strings.Cut(name, "::")
	file := e.classFile(class)
	if file == nil || e.nested >= deepestUse {
		return value{}
	}
	e.nested++
	defer func() { e.nested-- }()
	if at := regexp.MustCompile(`\bconst\s+(?:\w+\s+)?` + regexp.QuoteMeta(member) + `\s*=`).FindStringIndex(file.Text); at != nil {
		return e.evalAt(file, at[1], value{})
	}
	var cases []value
	for _, at := range enumCase().FindAllStringSubmatchIndex(file.Text, -1) {
		one := e.enumCase(file, file.Text[at[2]:at[3]], at[1])
		if cases = append(cases, one); file.Text[at[2]:at[3]] == member {
			return one
		}
	}
	return known(listOf(cases...), member == "cases" && cases != nil)
}

// enumCase returns the case whose value is written at an offset. Its methods are known if they only return an expression.
func (e *expander) enumCase(file *source.File, name string, offset int) (self value) {
	self = objectOf(func(c call) (result value) {
		switch {
		case c.style != expr.Method && c.name == "name":
			return textOf(name)
		case c.style != expr.Method:
			return known(e.evalAt(file, offset, value{}), c.name == "value")
		}
		at := regexp.MustCompile(`function\s+` + regexp.QuoteMeta(c.name) + `\(\)[^{]*\{\s*return\b`).FindStringIndex(file.Text)
		if e.nested++; at != nil && e.nested < deepestUse {
			result = e.evalAt(file, at[1], self)
		}
		e.nested--
		return result
	})
	self.text = file.Path + "::" + name
	return self
}
