package server

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"hindsight/decoder/timeline"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// setSecurityHeaders sets the headers that keep users' text from ever running as code.
func setSecurityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "private, no-cache")
		next.ServeHTTP(w, r)
	})
}

// checkOrigin keeps a website that is open in the same browser from
// reading or changing anything. It covers the WebSocket too.
func (s *Server) checkOrigin(r *http.Request) error {
	// Without a token, a site could point its own name at this address and count
	// as the same origin. It cannot do so with a number or with localhost.
	name := (&url.URL{Host: r.Host}).Hostname()
	if _, err := netip.ParseAddr(name); err != nil && s.config.Token == "" && !strings.EqualFold(name, "localhost") && !s.isConfiguredHost(name) {
		return timeline.Refuse(errForbidden, "This server does not answer to the name %q. If that is its own, start it with --host %s.", name, name)
	}
	crossOrigin := false
	if origin := r.Header.Get("Origin"); origin != "" {
		from, err := url.Parse(origin)
		crossOrigin = err != nil || !strings.EqualFold(from.Host, r.Host) && !s.isConfiguredHost(from.Host)
	} else if site := r.Header.Get("Sec-Fetch-Site"); site == "cross-site" || site == "same-site" {
		followsLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
		crossOrigin = !followsLink
	}
	if crossOrigin {
		return timeline.Refuse(errForbidden, "Requests from other websites are refused. A reverse proxy must pass the Host header on, or be named with --host.")
	}
	return nil
}

func (s *Server) isConfiguredHost(name string) bool {
	return slices.ContainsFunc(s.config.Hosts, func(own string) bool { return strings.EqualFold(own, name) })
}
