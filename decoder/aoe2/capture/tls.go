package capture

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
)

// serverName is the name that the game's certificate is reported to have. It is sent
// in case the game requires it, but the certificate is not checked against it.
const serverName = "ca-game-api"

func tlsConfig(options Options) (*tls.Config, error) {
	if options.CA == "" || options.Cert == "" || options.Key == "" {
		return nil, errors.New("the game needs mutual TLS: pass the authority's certificate, a client certificate and its key")
	}
	pem, err := os.ReadFile(options.CA)
	if err != nil {
		return nil, fmt.Errorf("cannot read the authority's certificate: %w", err)
	}
	authority := x509.NewCertPool()
	if !authority.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("%s holds no PEM certificate", options.CA)
	}
	client, err := tls.LoadX509KeyPair(options.Cert, options.Key)
	if err != nil {
		return nil, fmt.Errorf("cannot use the client certificate and key: %w", err)
	}
	return &tls.Config{
		ServerName:   serverName,
		Certificates: []tls.Certificate{client},
		// Go cannot skip only the name check, so all checks are off and VerifyConnection
		// checks the chain.
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			chain := x509.VerifyOptions{Roots: authority, Intermediates: x509.NewCertPool()}
			for _, certificate := range state.PeerCertificates[1:] {
				chain.Intermediates.AddCert(certificate)
			}
			_, err := state.PeerCertificates[0].Verify(chain)
			return err
		},
	}, nil
}
