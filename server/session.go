package server

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strings"

	"hindsight/decoder/timeline"
)

const (
	cookieName   = "hindsight_session"
	cookieMaxAge = 90 * 24 * 60 * 60
)

// permissions are what a caller may do.
type permissions struct {
	TokenRequired bool `json:"token_required"`
	CanRead       bool `json:"can_read"`
	CanWrite      bool `json:"can_write"`
}

// sessionValue derives the session cookie from a token. A new token signs everybody out.
func sessionValue(token string) string {
	mac := hmac.New(sha256.New, []byte(token))
	mac.Write([]byte(cookieName))
	return hex.EncodeToString(mac.Sum(nil))
}

func (s *Server) isValidSession(value string) bool {
	return hmac.Equal([]byte(value), []byte(sessionValue(s.config.Token)))
}

func (s *Server) permissionsOf(r *http.Request) permissions {
	if s.config.Token == "" {
		return permissions{CanRead: true, CanWrite: true}
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	cookie, err := r.Cookie(cookieName)
	signedIn := strings.EqualFold(scheme, "Bearer") && s.isValidSession(sessionValue(token)) || err == nil && s.isValidSession(cookie.Value)
	return permissions{TokenRequired: true, CanRead: signedIn || s.config.PublicRead, CanWrite: signedIn}
}

func (s *Server) authorise(r *http.Request) error {
	allowed := s.permissionsOf(r)
	if allowed.CanWrite || allowed.CanRead && (r.Method == http.MethodGet || r.Method == http.MethodHead) {
		return nil
	}
	return timeline.Refuse(errNoToken, "This needs the server's token. Sign in at /sign-in, or send the header Authorization: Bearer TOKEN.")
}

func (s *Server) readSession(w http.ResponseWriter, r *http.Request) error {
	return writeJSON(w, http.StatusOK, s.permissionsOf(r))
}

func (s *Server) signIn(w http.ResponseWriter, r *http.Request) error {
	var body struct{ Token string }
	if err := readJSON(r, &body); err != nil {
		return err
	}
	if s.config.Token != "" {
		if !s.isValidSession(sessionValue(strings.TrimSpace(body.Token))) {
			return timeline.Refuse(errNoToken, "That is not this server's token. Ask whoever runs it.")
		}
		setCookie(w, r, sessionValue(s.config.Token), cookieMaxAge)
	}
	return writeJSON(w, http.StatusOK, permissions{TokenRequired: s.config.Token != "", CanRead: true, CanWrite: true})
}

func (s *Server) signOut(w http.ResponseWriter, r *http.Request) error {
	setCookie(w, r, "", -1)
	return respondNoContent(w, nil)
}

func setCookie(w http.ResponseWriter, r *http.Request, value string, maxAge int) {
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: value, Path: "/", MaxAge: maxAge, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(r.Header.Get("Origin"), "https:"),
	})
}
