package jsx

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// isTransparent reports whether an element renders its children and nothing else.
func isTransparent(n *js.Node) bool {
	switch strings.TrimPrefix(n.Text, "React.") {
	case "", "Fragment", "StrictMode", "Suspense":
		return true
	}
	return false
}

// htmlName returns the element that n renders, in lower case, or "" for a component that we don't know by its name alone.
// tag is n's own or the expression that it stands for, and comes from an export of a package.
func (b *builder) htmlName(n, tag *js.Node, module, name string) string {
	if project := b.document.Project; project != nil && project.Elements[n.Text] != "" && !b.FileOf(n).IsModel {
		return project.Elements[n.Text]
	}
	if n.Kids[0].Kind == js.Empty {
		return strings.Clone(dom.Lower(n.Text))
	}
	if isIconSet(module) && !strings.Contains(name, "Context") && len(n.Kids) == 2 {
		return "svg"
	}
	switch module {
	case "next/form":
		return "form"
	case "next/link":
		return "a"
	case "next/image":
		return "img"
	case "react-router", "react-router-dom", "@remix-run/react":
		return map[string]string{"Form": "form", "Link": "a", "NavLink": "a"}[name]
	case "framer-motion", "motion/react":
		if tag.Kind == js.Member && tag.Text == dom.Lower(tag.Text) {
			return strings.Clone(tag.Text)
		}
	}
	return ""
}

// isIconSet reports whether a module's components each render one drawing.
func isIconSet(module string) bool {
	return ascii.HasAnyPrefix(module,
		"lucide-react", "@heroicons/react", "react-icons/", "@phosphor-icons/react", "@tabler/icons-react", "@radix-ui/react-icons", "@mui/icons-material")
}

// mayHaveTitle reports whether an icon may be given text, which would be part of a label around it.
func mayHaveTitle(icon props) bool {
	return icon.spread != nil || icon.gives("alt") || icon.gives("title") || icon.gives("titleAccess")
}

// variableOf returns the name that a tag such as motion.div starts with.
func variableOf(tag *js.Node) *js.Node {
	if tag.Kind == js.Member {
		return tag.Kids[0]
	}
	return tag
}
