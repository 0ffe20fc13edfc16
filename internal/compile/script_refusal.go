package compile

import (
	"net/netip"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/webmcp"
)

// RefusesSchema reports whether registerTool throws for this inputSchema. It takes any object, valid or not.
func RefusesSchema(inputSchema dom.Value) bool {
	return inputSchema.Primitive() && inputSchema.Type != dom.UndefinedType || inputSchema.Type == dom.SomeStringType || inputSchema.Type == dom.FunctionType
}

// RefusesExecute reports whether registerTool throws for this execute.
func RefusesExecute(execute dom.Value) bool {
	return execute.Known() && execute.Type != dom.FunctionType
}

// RefusedOrigin returns the part of exposedTo that makes registerTool throw, if one surely does.
func RefusedOrigin(exposedTo dom.Value) (dom.Value, bool) {
	if exposedTo.Primitive() {
		return exposedTo, exposedTo.Type != dom.UndefinedType
	}
	for _, origin := range exposedTo.Items {
		if origin.Primitive() && !IsTrustworthy(origin.Text) {
			return origin, true
		}
	}
	return dom.Value{}, false
}

// IsTrustworthy follows the Secure Contexts specification. net/url would refuse addresses that the browser takes.
func IsTrustworthy(address string) bool {
	scheme, rest, found := strings.Cut(strings.TrimPrefix(dom.Lower(strings.TrimSpace(address)), "blob:"), ":")
	host := strings.TrimLeft(rest, `/\`)
	if end := strings.IndexAny(host, `/\?#`); end >= 0 {
		host = host[:end]
	}
	host = host[strings.LastIndexByte(host, '@')+1:]
	if port := strings.LastIndexByte(host, ':'); port > strings.LastIndexByte(host, ']') {
		host = host[:port]
	}
	host = strings.Trim(host, "[].")
	switch scheme {
	case "https", "wss":
		return host != ""
	case "http", "ws", "ftp":
		ip, _ := netip.ParseAddr(host)
		return ip.IsLoopback() || host == "localhost" || strings.HasSuffix(host, ".localhost")
	}
	return found && (scheme == "file" || strings.HasPrefix(scheme, "chrome") || scheme == "isolated-app")
}

// scriptRefusal returns why registerTool would throw for a tool with a valid name, or "".
func scriptRefusal(tool *Tool) webmcp.Reason {
	call := tool.Call
	if call == nil {
		return ""
	}
	for _, fault := range call.Faults {
		if fault.Refuses {
			return fault.Kind
		}
	}
	switch _, insecure := RefusedOrigin(call.Options.Get("exposedTo")); {
	case tool.Knows(webmcp.PartDescription) && tool.Description == "":
		return webmcp.MissingDescription
	case RefusesExecute(call.Tool.Get("execute")):
		return webmcp.MissingExecute
	case RefusesSchema(call.Tool.Get("inputSchema")):
		return webmcp.InvalidSchema
	case insecure:
		return webmcp.InsecureExposure
	case call.UsesRemovedAPI && !tool.document.Scripts.Polyfilled:
		return webmcp.RemovedAPI
	}
	return ""
}
