package lint

import (
	"slices"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/webmcp"
)

// reportFaults reports the mistakes of one kind in the use of libraries. Tools with the same one share a finding.
func (p *pass) reportFaults(kind webmcp.Reason) {
	var faults []dom.Fault
	instances := map[dom.Fault][]instance{}
	eachScriptTool(func(p *pass, tool *compile.Tool, call *dom.Registration) {
		for _, fault := range call.Faults {
			if fault.Kind != kind || fault.UnlessPolyfilled && p.page.Document.Scripts.Polyfilled || p.skips(tool.Name, tool.Node) {
				continue
			}
			if !slices.Contains(faults, fault) {
				faults = append(faults, fault)
			}
			one := instance{node: tool.Node, name: tool.Name}
			if field := call.Tool.Field("inputSchema"); field != nil && kind == webmcp.InvalidSchema {
				one.span = field.Span
			}
			instances[fault] = append(instances[fault], one)
		}
	})(p)
	for _, fault := range faults {
		p.reportGroup(group{instances: instances[fault], help: fault.Help, message: func([]string) string { return fault.Message }})
	}
}

// withFaults returns a check that also reports the faults of a kind.
func withFaults(kind webmcp.Reason, check func(*pass)) func(*pass) {
	return func(p *pass) {
		check(p)
		p.reportFaults(kind)
	}
}
