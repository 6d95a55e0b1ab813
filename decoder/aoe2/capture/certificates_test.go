package capture_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// identity is a certificate with its key and the chain above it.
type identity struct{ tls.Certificate }

// issue signs with parent, or makes a root if there is none.
func issue(t *testing.T, parent *identity, name string, isAuthority bool) *identity {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	must(t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IsCA: isAuthority, BasicConstraintsValid: true,
	}
	if parent == nil {
		parent = &identity{tls.Certificate{Leaf: template, PrivateKey: private}}
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, parent.Leaf, public, parent.PrivateKey)
	must(t, err)
	leaf, err := x509.ParseCertificate(signed)
	must(t, err)
	return &identity{tls.Certificate{Certificate: append([][]byte{signed}, parent.Certificate.Certificate...), PrivateKey: private, Leaf: leaf}}
}

func (i *identity) files(t *testing.T) (certificate, key string) {
	private, err := x509.MarshalPKCS8PrivateKey(i.PrivateKey)
	must(t, err)
	write := func(kind string, data []byte) string {
		path := filepath.Join(t.TempDir(), "file.pem")
		must(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}), 0o600))
		return path
	}
	return write("CERTIFICATE", i.Leaf.Raw), write("PRIVATE KEY", private)
}
