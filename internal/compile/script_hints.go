package compile

import (
	"net/url"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// readAnnotations takes each hint as the browser does: false if it is absent, and otherwise by its truth.
func (c scriptCompiler) readAnnotations(tool dom.Value) {
	c.Annotations = schema.Object{}
	written := tool.Get("annotations")
	for _, key := range webmcp.Hints() {
		switch hint := written.Get(key); {
		case written.Known() && written.Type != dom.ObjectType:
			c.Annotations = c.Annotations.With(key, schema.Bool(false))
		case hint.Known():
			c.Annotations = c.Annotations.With(key, schema.Bool(hint.Truthy))
		case written.Known():
			c.markUnknown(nil, webmcp.PartAnnotations, c.computed(written, key))
		default:
			c.markUnknown(nil, webmcp.PartAnnotations, c.computed(tool, "annotations"))
		}
	}
}

func (c scriptCompiler) readExposure(options dom.Value) {
	if !options.Known() {
		c.markUnknown(nil, webmcp.PartExposure, &dom.Unknown{Reason: "the options are computed", Span: c.Node.Span})
	}
	if options.Type != dom.ObjectType {
		return
	}
	origins := options.Get("exposedTo")
	whole := origins.Known() && origins.Open == nil
	for _, origin := range origins.Items {
		if whole = whole && origin.Primitive(); origin.Primitive() {
			c.ExposedTo = append(c.ExposedTo, originOf(origin.Text))
		}
	}
	slices.Sort(c.ExposedTo)
	if c.ExposedTo = slices.Compact(c.ExposedTo); !whole {
		c.markUnknown(nil, webmcp.PartExposure, c.computed(options, "exposedTo"))
	}
}

// originOf drops what the browser ignores in an entry of exposedTo: the path, the default port and letter case.
func originOf(address string) string {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil || parsed.Host == "" {
		return address
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return parsed.Scheme + "://" + strings.TrimSuffix(strings.ToLower(parsed.Host), defaultPort)
}

func (c scriptCompiler) readOutputSchema(tool dom.Value) {
	known, whole := knownJSON(tool.Get("outputSchema"))
	if c.OutputSchema, _ = known.(schema.Object); !whole {
		c.markUnknown(nil, webmcp.PartOutputSchema, c.computed(tool, "outputSchema"))
	}
}
