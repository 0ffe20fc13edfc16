package expand

import (
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/data"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// provided are the variables that engines, frameworks and Shopify give to every template.
var provided = strings.Fields("page content collections eleventy pkg pagination site layout app request user csrf_token " +
	"$app $loop $component $this $slot $attributes " +
	"all_products article articles blog blogs block canonical_url cart collection current_page current_tags customer form handle " +
	"images linklists localization metaobjects page_description page_title pages product routes search section settings shop template theme")

// global returns the value of a variable that no template has set.
func (e *expander) global(name string) value {
	switch {
	case e.language == expr.Liquid && name == "blank":
		return textOf(blankWord)
	case e.language == expr.Liquid && name == "empty":
		return textOf(emptyWord)
	case e.language == expr.Go && name == "slice":
		return listOf()
	case e.language == expr.Go && name == "dict":
		return value{kind: mapping}
	case e.isBlade && strings.Contains(name, "::"):
		return e.classMember(name)
	}
	found, isKnown := e.globals[name]
	if !isKnown {
		e.globals[name] = value{} // A constant may refer to itself.
		found = e.readGlobal(name)
		e.globals[name] = found
	}
	switch {
	case e.isEleventy && !e.hasGlobals && found.kind != undefined:
		return value{}
	case e.isAlone && (e.isJekyll && name == "page" || e.isEleventy && e.matter().index(name) >= 0):
		return value{}
	case found.kind != undefined:
		return found
	case name == "$errors":
		return value{isMarkup: no}
	case e.isOpen, slices.Contains(provided, name):
		return value{}
	case e.absent.Get(unpassed{name, e.isIsolated}, func() bool { return e.isAbsent(name) }):
		return value{kind: undefined, isAssumed: true}
	}
	return value{}
}

// readGlobal returns a value of the site's, or undefined if the site has none by this name.
func (e *expander) readGlobal(name string) value {
	switch {
	case e.language == expr.Ruby:
		return e.rubyConstant(name)
	case e.language == expr.Go && name != "site" && name != "hugo":
		return value{}
	case e.root == "":
	case e.language == expr.Go:
		return objectOf(e.hugoSite)
	case e.isJekyll && name == "site":
		return objectOf(func(c call) value {
			if c.name == "data" {
				return e.dataIn(e.data)
			}
			return e.jekyllSetting(c.name)
		})
	case e.isJekyll && name == "page" && !e.isShared():
		return e.matter().asOpen()
	case e.isEleventy:
		return e.eleventyData(name)
	}
	return value{kind: undefined}
}

// jekyllSetting returns a value of _config.yml, unless a config for another environment has one too.
func (s *site) jekyllSetting(name string) value {
	for _, entry := range s.project.List(s.root) {
		if file := entry.Name(); file != "_config.yml" && strings.HasPrefix(file, "_config") && s.readData(path.Join(s.root, file)).index(name) >= 0 {
			return value{}
		}
	}
	return s.readData(path.Join(s.root, "_config.yml")).asOpen().get(name)
}

// isShared reports whether the page is a layout or an include, whose data is that of the pages that use it.
func (s *site) isShared() bool {
	return len(s.above("_layouts", "_includes", "layouts")) > 0 || len(s.templates) > 1 && strings.HasPrefix(s.page.Path, s.templates[0]+"/")
}

// asOpen returns a mapping to which others may add.
func (v value) asOpen() value {
	v = v.asMapping()
	v.isOpen = true
	return v
}

var dataExtensions = []string{".json", ".yaml", ".yml", ".toml", ".js", ".cjs", ".mjs", ".csv"}

// readData returns the value in a data file.
func (s *site) readData(name string) value {
	file := s.project.File(name)
	if file == nil {
		return value{kind: undefined}
	}
	if data.FormatOf(name) == "" {
		return valueOf(s.exported(file))
	}
	return source.Derive(s.project, name, func() value { return valueOfData(data.Read(s.project, name), path.Ext(name) == ".json") })
}

// exported returns what a data file in JavaScript exports or, if that is a function, returns.
func (s *site) exported(file *source.File) dom.Value {
	program := modules.Program(s.project, file.Path)
	if program == nil {
		return dom.Value{}
	}
	evaluator := modules.Evaluator(s.project, program)
	result := evaluator.ExportOf(file, "default", program.Root)
	if result.Type == dom.FunctionType {
		result = evaluator.Apply(result, js.ListOf(program.Root, js.Value{Node: program.Root}))
	}
	if !evaluator.Spend(result.Size()) {
		return dom.Value{}
	}
	return result.Fact()
}

// dataAt returns the value of the data file or folder with a name that has no extension, or undefined if there is none.
func (s *site) dataAt(stem string) value {
	var found []value
	for _, extension := range dataExtensions {
		if v := s.readData(stem + extension); v.kind != undefined {
			found = append(found, v)
		}
	}
	if len(s.project.List(stem)) > 0 {
		found = append(found, s.dataIn(stem))
	}
	return only(found)
}

// only returns the one value among those that would be merged. If there is none, it is undefined.
func only(found []value) value {
	found = slices.DeleteFunc(found, func(v value) bool { return v.kind == undefined })
	switch {
	case len(found) == 0:
		return value{kind: undefined}
	case len(found) == 1, found[0].isScalar():
		return found[0]
	}
	return value{}
}

// dataIn returns a folder of data files. A theme or a plugin may add to it.
func (s *site) dataIn(folder string) value {
	return objectOf(func(c call) value { return s.dataAt(path.Join(folder, c.name)).or(value{}) })
}

var addedGlobal = pattern(`add\w*Global(?:Data)?\(\s*\W(\w+)`)

// eleventyData looks a name up in Eleventy's cascade of data.
func (e *expander) eleventyData(name string) value {
	for _, added := range source.Derive(e.project, "globals:"+e.root, func() [][]string { return addedGlobal().FindAllStringSubmatch(e.config, -1) }) {
		if added[1] == name {
			return value{}
		}
	}
	var layers []value
	if !e.isShared() {
		stem := strings.TrimSuffix(e.page.Path, path.Ext(e.page.Path))
		layers = append(layers, e.matter(), e.dataAt(stem+".11tydata"), e.readData(stem+".json"))
		for folder := range source.Folders(e.page.Path) {
			stem = path.Join(folder, path.Base(folder))
			layers = append(layers, e.dataAt(stem+".11tydata"), e.readData(stem+".json"))
		}
	} else if e.matter().index(name) >= 0 {
		return value{}
	}
	var found []value
	for _, layer := range layers {
		if layer.get("eleventyComputed").get(name).kind != undefined || layer.get("pagination").get("alias").text == name {
			return value{}
		}
		found = append(found, layer.get(name))
	}
	if e.dataAt(path.Join(e.data, "eleventyComputed")).get(name).kind != undefined {
		return value{}
	}
	if own := only(slices.Clone(found)); own.isScalar() && own.kind != undefined {
		return own
	}
	merged := only(append(found, e.dataAt(path.Join(e.data, name))))
	return known(merged, merged.kind == undefined || !e.isSetByOtherPage(name))
}
