package expand

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/source"
)

// followHugo renders a template of Hugo with a value as its dot.
func (e *expander) followHugo(file *source.File, dot value) value {
	return e.follow(callee{template: e.load(file), hasArguments: dot.kind != unknown, bind: func() { e.bindDot(dot) }})
}

func partial(e *expander, c call) value {
	name, isKnown := c.arg(0).string()
	if !isKnown {
		return value{}
	}
	name = strings.TrimPrefix(name, "partials/")
	file := e.find("partials/"+name, "_partials/"+name, "partials/"+name+".html", "_partials/"+name+".html")
	if inline := e.scope.holder("template partials/" + name); file == nil && inline != nil {
		return inline.variables["template partials/"+name].invoke(c.arg(1))
	}
	return e.followHugo(file, c.arg(1))
}

// cachedPartial is rendered once for each of its variants, so without any its arguments may be those of another use.
func cachedPartial(e *expander, c call) value {
	if len(c.args) == 2 {
		c.args = []value{c.args[0], {}}
	}
	return partial(e, c)
}

// namedTemplate is Go's {{ template "name" dot }}. The definition is in this file, or in the only one that has it.
func namedTemplate(e *expander, c call) value {
	name := "template " + c.arg(0).text
	if e.scope.holder(name) != nil {
		return e.lookUp(name).invoke(c.arg(1))
	}
	if e.project == nil || e.project.Search == nil || !e.form.mayBeTool() && c.arg(1).kind == unknown {
		return value{}
	}
	folder, word := cmp.Or(append(e.templates, e.above("templates", "views")...)...), "define "+strconv.Quote(c.arg(0).text)
	folder = cmp.Or(folder, path.Dir(e.page.Path))
	if files := source.Derive(e.project, folder+word, func() []string { return e.project.Search(folder, word) }); len(files) == 1 {
		return e.member(e.module(e.load(e.project.File(files[0])), nil, false), textOf(name)).invoke(c.arg(1))
	}
	return e.followHugo(e.find(c.arg(0).text), c.arg(1))
}

// shortcode has a name and a mapping of the arguments, by name or by position.
func shortcode(e *expander, c call) value {
	name, arguments := c.arg(0).text+".html", c.arg(1)
	dot := objectOf(func(member call) value {
		switch key, isKnown := member.arg(0).string(); {
		case member.name == "Get" && isKnown:
			return arguments.get(key).or(textOf(""))
		case member.name == "Params" && arguments.index("0") < 0:
			return arguments
		case member.name == "Inner" && c.hasBlock():
			return c.block.invoke()
		case member.name == "Inner":
			return textOf("")
		case member.name == "Site":
			return e.global("site")
		}
		return value{}
	})
	return e.followHugo(e.find("shortcodes/"+name, "_shortcodes/"+name), dot)
}

func (e *expander) hugoSite(c call) value {
	if c.name == "Data" {
		return e.dataIn(e.data)
	}
	at := func(names ...string) value {
		var found []value
		for _, name := range names {
			found = append(found, e.dataAt(path.Join(e.root, name)))
		}
		config := only(slices.DeleteFunc(found, func(v value) bool { return v.kind == object })).asMapping()
		config.foldsKeys = true
		return config
	}
	config := at("hugo", "config", "config/_default/hugo", "config/_default/config")
	// A language or an environment may have settings of its own.
	others := slices.Concat(config.get("languages").items, at("config/_default/languages").items)
	others = append(others, at("config/production/hugo", "config/production/config"))
	for i := range others {
		others[i].foldsKeys = true
	}
	switch c.name {
	case "Title":
		if !slices.ContainsFunc(others, func(other value) bool { return !other.get("title").isNil() }) {
			return config.get("title").or(value{})
		}
	case "Params":
		params := config.get("params").merge(at("config/_default/params"))
		// A theme or a module may have further ones.
		params.isOpen = params.isOpen || len(config.keys) == 0 || config.index("theme") >= 0 || config.index("module") >= 0 ||
			len(at("config/_default/module").keys) > 0
		params.foldsKeys = true
		for _, key := range at("config/production/params").keys {
			params = params.with(key.text, value{})
		}
		for _, other := range others {
			for _, key := range other.get("params").keys {
				params = params.with(key.text, value{})
			}
		}
		return params
	}
	return value{}
}
