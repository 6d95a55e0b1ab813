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

// rights are what a caller may do.
type rights struct {
	TokenRequired bool `json:"token_required"`
	CanRead       bool `json:"can_read"`
	CanWrite      bool `json:"can_write"`
}

// pass derives the cookie from a token. A new token signs everybody out.
func pass(token string) string {
	mac := hmac.New(sha256.New, []byte(token))
	mac.Write([]byte(cookieName))
	return hex.EncodeToString(mac.Sum(nil))
}

func (s *Server) accepts(shown string) bool {
	return hmac.Equal([]byte(shown), []byte(pass(s.config.Token)))
}

func (s *Server) rightsOf(r *http.Request) rights {
	if s.config.Token == "" {
		return rights{CanRead: true, CanWrite: true}
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	cookie, err := r.Cookie(cookieName)
	known := strings.EqualFold(scheme, "Bearer") && s.accepts(pass(token)) || err == nil && s.accepts(cookie.Value)
	return rights{TokenRequired: true, CanRead: known || s.config.PublicRead, CanWrite: known}
}

func (s *Server) authorise(r *http.Request) error {
	may := s.rightsOf(r)
	if may.CanWrite || may.CanRead && (r.Method == http.MethodGet || r.Method == http.MethodHead) {
		return nil
	}
	return timeline.Refuse(errNoToken, "This needs the server's token. Sign in at /sign-in, or send the header Authorization: Bearer TOKEN.")
}

func (s *Server) readSession(w http.ResponseWriter, r *http.Request) error {
	return writeJSON(w, http.StatusOK, s.rightsOf(r))
}

func (s *Server) signIn(w http.ResponseWriter, r *http.Request) error {
	var body struct{ Token string }
	if err := readJSON(r, &body); err != nil {
		return err
	}
	if s.config.Token != "" {
		if !s.accepts(pass(strings.TrimSpace(body.Token))) {
			return timeline.Refuse(errNoToken, "That is not this server's token. Ask whoever runs it.")
		}
		setCookie(w, r, pass(s.config.Token), cookieMaxAge)
	}
	return writeJSON(w, http.StatusOK, rights{TokenRequired: s.config.Token != "", CanRead: true, CanWrite: true})
}

func (s *Server) signOut(w http.ResponseWriter, r *http.Request) error {
	setCookie(w, r, "", -1)
	return answerDone(w, nil)
}

func setCookie(w http.ResponseWriter, r *http.Request, value string, maxAge int) {
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: value, Path: "/", MaxAge: maxAge, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(r.Header.Get("Origin"), "https:"),
	})
}
