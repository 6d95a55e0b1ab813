package api

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"time"

	"hindsight/decoder/refusal"
	"hindsight/server/internal/access"
	"hindsight/server/internal/language"
	"hindsight/server/internal/limit"
	"hindsight/web"
)

func init() {
	// Windows takes these from its registry, where .js is often text/plain.
	_ = mime.AddExtensionType(".js", "text/javascript")
	_ = mime.AddExtensionType(".json", "application/json")
	_ = mime.AddExtensionType(".css", "text/css")
}

// page serves one of the UI's pages, or redirects to the sign-in page.
func page(name string) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if access.Of(r).CanRead {
			return staticFile(name)(w, r)
		}
		http.Redirect(w, r, "/sign-in?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
		return nil
	}
}

// notFound mends a page's address that ends in a slash, and tells a browser with a page, and a script with JSON.
func notFound(w http.ResponseWriter, r *http.Request) error {
	isPage := (r.Method == http.MethodGet || r.Method == http.MethodHead) && !strings.HasPrefix(r.URL.Path, "/api/")
	// One slash at the start keeps the address on this server.
	if escaped := r.URL.EscapedPath(); isPage && strings.HasSuffix(escaped, "/") {
		http.Redirect(w, r, strings.TrimSuffix("/"+strings.Trim(escaped, "/")+"?"+r.URL.RawQuery, "?"), http.StatusFound)
		return nil
	}
	if isPage && strings.Contains(r.Header.Get("Accept"), "text/html") {
		return serveMissing(w, "missing.html")
	}
	return refusal.New(refusal.NotFound, "no_such_route", "There is nothing at %s. The routes are listed in /api/v1/openapi.yaml.", r.URL.Path)
}

func serveMissing(w http.ResponseWriter, name string) error {
	page, err := web.Files.ReadFile("static/" + name)
	if err == nil {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(page)
	}
	return err
}

// serveStatic answers for the English catalogue with that of the reader's language.
func (s *API) serveStatic(w http.ResponseWriter, r *http.Request) error {
	if pathParam(r, "*") == language.Source {
		words, _ := json.Marshal(s.Languages.Of(r, ""))
		return serveWithETag(w, r, language.Source, words)
	}
	return staticFile(pathParam(r, "*"))(w, r)
}

func staticFile(name string) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		content, err := web.Read("static/" + name)
		if _, missing := errors.AsType[*fs.PathError](err); missing {
			return refusal.New(refusal.NotFound, "no_such_file", "The UI has no file %q.", name)
		} else if err != nil {
			return err
		}
		return serveWithETag(w, r, name, content)
	}
}

func (s *API) serveOpenAPI(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Content-Type", "application/yaml")
	return serveWithETag(w, r, "", s.OpenAPI)
}

// serveWithETag serves content with an ETag, so that a browser which has
// it gets a 304. The ETag is weak because the response may be compressed.
func serveWithETag(w http.ResponseWriter, r *http.Request, name string, content []byte) error {
	if err := limit.HoldAnswer(w, len(content)); err != nil {
		return err
	}
	w.Header().Set("ETag", fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	return nil
}
