package expand

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

func railsFunctions() map[string]function {
	helpers := table(map[string]function{
		"t, translate": translateRails, "render": render, "format, sprintf": format, "next": leave(continues), "Array": wrap,
		"local_assigns": func(e *expander, _ call) value { return e.lookUp(locals).asMapping() },
		"yield":         func(e *expander, c call) value { return e.lookUp(yielded).invoke(c.args...) },
		"block_given?":  func(e *expander, _ call) value { return e.lookUp(yielded).isAmong(object).value() },
		"safe_join":     joinItems,

		"form_with": formWith, "form_for": formFor, "form_tag": formTag, "content_tag": contentTag, "tag": tagBuilder,
		"link_to": linkTo, "field_set_tag": fieldSetTag, "label_tag": labelTag, "select_tag": selectTag,
		"text_area_tag, textarea_tag": textAreaTag, "check_box_tag, checkbox_tag, radio_button_tag": checkableTag,
		"submit_tag": submitTag, "button_tag": buttonTag, "options_for_select, grouped_options_for_select": optionsForSelect,
	})
	for name := range fieldTypes {
		helpers[name+"_tag"] = fieldTag
	}
	for _, name := range []string{"raw", "h", "capture", "return", "break"} {
		helpers[name] = functions[name]
	}
	return helpers
}

// locals and yielded name the variables that have a partial's arguments and its block.
const locals, yielded = "all locals", "the block"

// helper returns a function of Rails, or one that the application defines, or nil.
func (e *expander) helper(name string) function {
	if e.root != "" {
		for _, entry := range e.project.List(path.Join(e.root, "app/helpers")) {
			if file := e.project.File(path.Join(e.root, "app/helpers", entry.Name())); file != nil {
				if found := source.Derive(e.project, file.Path, func() map[string]*method { return methodsIn(file) })[name]; found != nil {
					return found.call
				}
			}
		}
	}
	return railsHelpers[name]
}

// method is one that an application's helper module defines. Its body is nil if that can't be parsed.
type method struct {
	file   *source.File
	params []*expr.Node
	body   *expr.Node
}

var methodStart = pattern(`(?m)^\s*def\s+(\w+[?!]?)`)

func methodsIn(file *source.File) map[string]*method {
	all := map[string]*method{}
	for _, at := range methodStart().FindAllStringSubmatchIndex(file.Text, -1) {
		code := expr.NewParser(file, source.Span{Start: at[1], End: len(file.Text)}, expr.Ruby)
		found := &method{file: file}
		if !code.AtLineEnd() {
			code.Expect("(")
			found.params = code.Items(")")
		}
		if body := code.Statements("end"); !code.Failed {
			found.body = body
		}
		all[file.Text[at[2]:at[3]]] = found
	}
	return all
}

func (m *method) call(e *expander, c call) (result value) {
	if e.nested++; e.nested < deepestUse && e.steps < followSteps {
		e.inCode(m.file, func() {
			e.bindParams(m.params, c)
			result = e.called(func() value { return e.eval(m.body) })
		})
	}
	e.nested--
	return result
}

// bindParams sets the parameters of a method, or the locals that a partial declares.
func (e *expander) bindParams(params []*expr.Node, c call) {
	rest := c.options()
	for i, param := range params {
		name := paramName(param)
		switch param.Kind {
		case expr.Pair:
			e.declare(name, fetch(rest, textOf(name), e.eval(param.Kids[1])))
			rest = rest.without(name)
		case expr.Spread:
			e.declare(name, known(rest, param.Text == "**"))
		case expr.Assign:
			given := c.arg(i)
			if given.kind == undefined || i == len(c.args) && params[len(params)-1].Kind != expr.Assign {
				given = e.eval(param.Kids[1])
			}
			e.declare(name, given)
		default:
			e.declare(name, c.arg(i))
		}
	}
	e.declare(yielded, c.block)
}

// strictLocals gives the locals that a partial declares their defaults.
func strictLocals(e *expander, n *expr.Node) value {
	if given := e.lookUp(locals); given.isCollection() {
		e.bindParams(n.Kids, call{named: given, block: e.lookUp(yielded)})
	}
	return value{}
}

func isDefined(e *expander, n *expr.Node) value {
	if len(n.Kids) != 1 || n.Kids[0].Kind != expr.Name {
		return value{}
	}
	name := n.Kids[0].Text
	isSet := e.scope.holder(name) != nil
	mayBeHelper := name[0] == '@' || isConstant(name) || strings.HasPrefix(name, "current_") || e.helper(name) != nil ||
		slices.Contains([]string{"label", "select", "notice", "alert", "params"}, name) ||
		strings.Contains(e.text("app/controllers/application_controller.rb"), "def "+name)
	return known(booleanOf(isSet), isSet || !e.isOpen && !mayBeHelper)
}

// render is that of a partial, alone or for each item of a collection.
func render(e *expander, c call) value {
	name, given := c.arg(0), c.arg(1)
	if name.kind == mapping {
		name, given = c.option("partial").or(c.option("layout")), c.option("locals")
	}
	if name.kind != text {
		return value{}
	}
	folder, base := path.Split(name.text)
	var file *source.File
	for _, extension := range []string{".html.erb", ".erb"} {
		// A bare name is looked for in the controller's folder, which is taken to be the page's.
		if file == nil && folder == "" {
			file = e.project.File(path.Join(path.Dir(e.page.Path), "_"+base+extension))
		}
		if file == nil {
			file = e.find(path.Join(folder, "_"+base+extension), path.Join("application", folder, "_"+base+extension))
		}
	}
	block := c.block.orElse(value{kind: null})
	once := func(given value) value {
		return e.follow(callee{template: e.load(file), hasArguments: len(given.keys) > 0, bind: func() {
			e.isOpen = given.isOpen
			e.declareAll(given.with(locals, given).with(yielded, block))
		}})
	}
	if given = given.asMapping(); c.arg(0).kind != mapping {
		return once(given)
	}
	as, collection := c.option("as").or(textOf(base)).text, c.option("collection")
	if object := c.option("object"); !object.isNil() {
		given = given.with(as, object)
	}
	if collection.kind == undefined {
		return once(given)
	}
	var all []value
	for i, item := range collection.items {
		all = append(all, once(given.with(as, item).with(as+"_counter", integerOf(i))))
	}
	return known(join(all...), collection.kind == list && c.option("spacer_template").isNil())
}

var constantName = pattern(`^[A-Z]\w*(::[A-Z]\w*)*$`)

func isConstant(name string) bool { return constantName().MatchString(name) }

// modelFile returns the file of a model such as "line_item", or nil.
func (e *expander) modelFile(model string) *source.File {
	for _, folder := range e.below(e.root, "app/models", "app/forms", "app/helpers") {
		if file := e.project.File(path.Join(folder, model+".rb")); file != nil {
			return file
		}
	}
	return nil
}

// rubyConstant returns a constant such as Booking::SIZES from its model's file, or a bare one from the file of code at hand.
func (e *expander) rubyConstant(name string) value {
	if !isConstant(name) {
		return value{}
	}
	file := e.template.file
	if i := strings.LastIndex(name, "::"); i >= 0 {
		file, name = e.modelFile(underscore(name[:i])), name[i+len("::"):]
	} else {
		defer delete(e.globals, name)
	}
	if file == nil || e.nested >= deepestUse {
		return value{}
	}
	found := regexp.MustCompile(`(?m)^\s*`+name+`\s*=`).FindAllStringIndex(file.Text, -1)
	if len(found) != 1 {
		return value{}
	}
	return e.evalAt(file, found[0][1], value{})
}

var enumStart = pattern(`(?m)^\s*enum[ (]\s*:?(\w+)[:,]`)

// enum returns the mapping that a model has for an enum, under the plural of its name.
func (e *expander) enum(class, plural string) value {
	file := e.modelFile(underscore(class))
	if file == nil {
		return value{}
	}
	for _, at := range enumStart().FindAllStringSubmatchIndex(file.Text, -1) {
		if name := file.Text[at[2]:at[3]]; !slices.Contains([]string{name + "s", name + "es", strings.TrimSuffix(name, "y") + "ies"}, plural) {
			continue
		}
		values := e.evalAt(file, at[1], value{})
		if values.kind == list {
			return value{kind: mapping, keys: values.items, items: values.asMapping().keys}
		}
		return values
	}
	return value{}
}

// record is what is known of the model that a form is for.
type record struct {
	// model is a name such as "line_item", or "".
	model string
	// isGuessed is set if only the name of a variable speaks for the model.
	isGuessed bool
	// isBlank is set if the record is certain to be new, with no attribute set.
	isBlank bool
}

var (
	recordOfClass = pattern(`^(?:\d+ )?([A-Z][\w:]*)\.(?:(new)|(?:new|find\w*!?|create!?)\((?:[^()]|\([^()]*\))*\))$`)
	lastName      = pattern(`(?:^|\.)@?(?:current_|build_)?([a-z_]+?)(?:s\.build|s\.new)?$`)
)

// recordOf tells a record's model by the code that gives it: that of the view, or else of the view's controller.
func (e *expander) recordOf(v value) record {
	if v.kind == list && len(v.items) > 0 {
		v = v.items[len(v.items)-1]
	}
	if found := recordOfClass().FindStringSubmatch(v.text); found != nil {
		model := underscore(found[1])
		return record{model: model, isBlank: found[2] != "", isGuessed: e.modelFile(model) != nil && !e.isPlainModel(model)}
	}
	found := lastName().FindStringSubmatch(v.text)
	if found == nil || v.kind != unknown {
		return record{}
	}
	_, view, _ := strings.Cut("/"+e.page.Path, "/views/")
	controller := e.text("app/controllers/" + path.Dir(view) + "_controller.rb")
	var models []string
	isBlank := v.text == "@"+found[1]
	for _, given := range regexp.MustCompile(`@`+found[1]+`\s*(?:\|\|)?=\s*(.*)`).FindAllStringSubmatch(controller, -1) {
		class := recordOfClass().FindStringSubmatch(strings.TrimSpace(given[1]))
		if isBlank = isBlank && class != nil && class[2] != ""; class != nil {
			models = append(models, underscore(class[1]))
		}
	}
	if models = slices.Compact(models); len(models) == 1 {
		return record{model: models[0], isBlank: isBlank, isGuessed: !e.isPlainModel(models[0])}
	}
	return record{model: found[1], isGuessed: len(models) > 1 || !e.isPlainModel(found[1])}
}

// isPlainModel reports whether the app has a model by a name, and that doesn't give itself another.
func (e *expander) isPlainModel(model string) bool {
	file := e.modelFile(model)
	return file != nil && !strings.Contains(file.Text, "self.model_name")
}

// hasNoValue says whether an attribute of a record is nil. The model, or the database, may give it a default.
func (e *expander) hasNoValue(of record, attribute string) verdict {
	file := e.modelFile(of.model)
	if !of.isBlank || file == nil || strings.Contains(file.Text, "initialize") {
		return maybe
	}
	for line := range strings.Lines(file.Text + e.text("db/schema.rb")) {
		if strings.Contains(line, attribute) && strings.Contains(line, "default") {
			return maybe
		}
	}
	return yes
}

// attributeName is a model's human_attribute_name.
func (e *expander) attributeName(model string, attribute value) value {
	name := attribute.text
	found := e.message("activerecord.attributes." + model + "." + name).or(e.message("activemodel.attributes." + model + "." + name))
	return known(found.or(e.message("attributes."+name)).or(textOf(humanize(name))).from(attribute), attribute.kind == text)
}
