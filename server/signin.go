package server

import (
	"crypto/hmac"
	"io"
	"net/http"
	"strings"

	"hindsight/decoder/timeline"
)

const (
	cookieName = "hindsight_session"
	// maxSignInSize is small because anyone may send this body.
	maxSignInSize = 16 << 10
)

// permissions are what a caller may do.
type permissions struct {
	TokenRequired bool `json:"token_required"`
	CanRead       bool `json:"can_read"`
	CanWrite      bool `json:"can_write"`
	CanConfigure  bool `json:"can_configure"`
}

// isToken compares hashes, so that its time tells nothing of the token's length.
func (s *Server) isToken(text string) bool {
	return hmac.Equal([]byte(s.sessions.hash(text)), []byte(s.sessions.hash(s.config.Token)))
}

func bearerToken(r *http.Request) (token string, sent bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return token, strings.EqualFold(scheme, "Bearer")
}

func (s *Server) hasBearerToken(r *http.Request) bool {
	token, sent := bearerToken(r)
	return sent && s.isToken(token)
}

// sessionOf returns the request's cookie, if that is signed in.
func (s *Server) sessionOf(r *http.Request) (cookie string, signedIn bool) {
	if sent, err := r.Cookie(cookieName); err == nil && s.config.Token != "" {
		return sent.Value, s.sessions.has(sent.Value)
	}
	return "", false
}

func (s *Server) permissionsOf(r *http.Request) permissions {
	if s.config.Token == "" {
		return permissions{CanRead: true, CanWrite: true, CanConfigure: s.canConfigure(r)}
	}
	_, signedIn := s.sessionOf(r)
	signedIn = signedIn || s.hasBearerToken(r)
	return permissions{TokenRequired: true, CanRead: signedIn || s.config.PublicRead, CanWrite: signedIn}
}

func isRead(r *http.Request) bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

// authorise words its refusal for whoever asked: only a script is told about headers.
func (s *Server) authorise(r *http.Request) error {
	allowed := s.permissionsOf(r)
	if allowed.CanWrite || allowed.CanRead && isRead(r) {
		return nil
	}
	if isRead(r) && s.isShareOf(r.Context(), shareToken(r), pathParam(r, "id")) {
		return nil
	}
	_, noCookie := r.Cookie(cookieName)
	fromBrowser := r.Header.Get("Origin")+r.Header.Get("Referer")+r.Header.Get("Sec-Fetch-Site") != ""
	switch {
	case noCookie == nil:
		return timeline.Refuse(errNoToken, "Your sign-in has ended. Sign in again with the server's token.")
	case fromBrowser:
		return timeline.Refuse(errNoToken, "You are not signed in. Sign in with the server's token.")
	case r.Header.Get("Authorization") != "":
		return timeline.Refuse(errNoToken, "That is not this server's token. Ask whoever runs it, and send it as Authorization: Bearer TOKEN.")
	}
	return timeline.Refuse(errNoToken, "This needs the server's token. Sign in at /sign-in, or from a script send Authorization: Bearer TOKEN.")
}

func (s *Server) readSession(w http.ResponseWriter, r *http.Request) error {
	return writeJSON(w, http.StatusOK, s.permissionsOf(r))
}

func (s *Server) signIn(w http.ResponseWriter, r *http.Request) error {
	var body struct{ Token string }
	short := r.WithContext(r.Context())
	short.Body = io.NopCloser(io.LimitReader(r.Body, maxSignInSize))
	if err := readJSON(short, &body); err != nil {
		return err
	}
	if s.config.Token != "" {
		if !s.isToken(strings.TrimSpace(body.Token)) {
			return timeline.Refuse(errNoToken, "That is not this server's token. Ask whoever runs it.")
		}
		// The browser is about to forget its last cookie, and could never sign that one out.
		if err := s.endSession(r); err != nil {
			return err
		}
		cookie, err := s.sessions.add()
		if err != nil {
			return err
		}
		setCookie(w, r, cookie, int(sessionLifetime.Seconds()))
	}
	return writeJSON(w, http.StatusOK, permissions{TokenRequired: s.config.Token != "", CanRead: true, CanWrite: true, CanConfigure: s.canConfigure(r)})
}

func (s *Server) signOut(w http.ResponseWriter, r *http.Request) error {
	if err := s.endSession(r); err != nil {
		return err
	}
	setCookie(w, r, "", -1)
	return respondNoContent(w, nil)
}

func (s *Server) endSession(r *http.Request) error {
	if cookie, signedIn := s.sessionOf(r); signedIn {
		return s.sessions.end(cookie)
	}
	return nil
}

func setCookie(w http.ResponseWriter, r *http.Request, value string, maxAge int) {
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: value, Path: "/", MaxAge: maxAge, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(r.Header.Get("Origin"), "https:"),
	})
}
