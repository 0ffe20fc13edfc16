package script

import (
	"net/netip"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// RefusesSchema reports whether registerTool throws for this inputSchema. It takes any object, valid or not.
func RefusesSchema(inputSchema js.Value) bool {
	return inputSchema.Primitive() && inputSchema.Type != js.Undefined || inputSchema.Type == js.SomeText || inputSchema.Type == js.Callable
}

// RefusesExecute reports whether registerTool throws for this execute.
func RefusesExecute(execute js.Value) bool { return execute.Known() && execute.Type != js.Callable }

// RefusedOrigin returns the part of exposedTo that makes registerTool throw, if one surely does.
func RefusedOrigin(exposedTo js.Value) (js.Value, bool) {
	if exposedTo.Primitive() {
		return exposedTo, exposedTo.Type != js.Undefined
	}
	for _, origin := range exposedTo.Items {
		if origin.Primitive() && !isTrustworthy(origin.Text) {
			return origin, true
		}
	}
	return js.Value{}, false
}

// isTrustworthy follows the Secure Contexts specification. net/url would refuse addresses that the browser takes.
func isTrustworthy(address string) bool {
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
