package browser

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"
)

// throughProxy cancels Chromium's rule that loopback addresses skip the proxy.
const throughProxy = "<-loopback>"

func launchOptions(path, scratch, proxy string) []chromedp.ExecAllocatorOption {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		// The browser runs in scratch. A full path could be too long for its socket's name.
		chromedp.Env("TMPDIR=.", "CHROME_CONFIG_HOME="+scratch, "BREAKPAD_DUMP_LOCATION="+scratch),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("enable-features", "WebMCP"),
		chromedp.Flag("disable-features", strings.Join([]string{
			// A frame in another process would need a DevTools session of its own.
			"IsolateSandboxedIframes", "OriginKeyedProcessesByDefault",
			// Work that a page would pay for and nobody sees.
			"BackForwardCache", "RenderDocument", "SpareRendererForSitePerProcess", "Translate",
			// Traffic that is not the page's, or that does not use the proxy.
			"AutofillServerCommunication", "OptimizationHints", "HttpsUpgrades", "MediaRouter", "WebRtcHideLocalIpsWithMdns",
		}, ",")),
		chromedp.Flag("password-store", "basic"),
		chromedp.WindowSize(1280, 800),

		// No way out but the gate: no DNS, no QUIC, and no UDP for WebRTC. Chrome and
		// its headless shell spell the last switch differently.
		chromedp.ProxyServer(proxy),
		chromedp.Flag("proxy-bypass-list", throughProxy),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
	}
	for _, name := range []string{
		"headless", "mute-audio", "no-first-run", "no-default-browser-check", "use-mock-keychain",
		"disable-gpu", "disable-dev-shm-usage", "disable-quic", "disable-site-isolation-trials",
		"disable-background-networking", "disable-component-update", "disable-sync", "disable-breakpad",
		"disable-default-apps", "disable-extensions", "disable-component-extensions-with-background-pages",
		"disable-background-timer-throttling", "disable-backgrounding-occluded-windows", "disable-renderer-backgrounding",
		"disable-hang-monitor", "disable-popup-blocking", "disable-ipc-flooding-protection",
	} {
		options = append(options, chromedp.Flag(name, true))
	}
	return options
}

// preferences confine navigation to the web. Even a headless browser would
// otherwise hand a mailto: address to the user's mail program. Without
// alternate error pages, a failed load sends no probe for a captive portal.
const preferences = `{"alternate_error_pages": {"enabled": false}, "policy": {
	"url_blocklist": ["*"],
	"url_allowlist": ["http://*", "https://*", "about:*", "data:*", "blob:*"]
}}`

// writePreferences fills the profile that chromedp has made and named in arguments.
func writePreferences(arguments []string) error {
	for _, argument := range arguments {
		if profile, ok := strings.CutPrefix(argument, "--user-data-dir="); ok {
			folder := filepath.Join(profile, "Default")
			return errors.Join(os.Mkdir(folder, 0o700), os.WriteFile(filepath.Join(folder, "Preferences"), []byte(preferences), 0o600))
		}
	}
	return errors.New("the browser has no profile of its own")
}
