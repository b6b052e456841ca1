package main

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

const audience = "https://kiosk.example.com"

// startIssuer runs an OAuth issuer on loopback, and returns a token that it has signed.
func startIssuer() (issuer *httptest.Server, token string, err error) {
	private, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return nil, "", err
	}
	key := jose.JSONWebKey{Key: private, KeyID: "bench"}
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.RS256, Key: key}, nil)
	if err != nil {
		return nil, "", err
	}
	// One document is both its metadata and its keys.
	issuer = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		url := "http://" + r.Host
		_ = json.NewEncoder(w).Encode(map[string]any{"issuer": url, "jwks_uri": url, "keys": []jose.JSONWebKey{key.Public()}})
	}))
	claims := jwt.Claims{Issuer: issuer.URL, Audience: jwt.Audience{audience}, Subject: "bench", Expiry: jwt.NewNumericDate(time.Now().Add(time.Hour))}
	token, err = jwt.Signed(signer).Claims(claims).Serialize()
	return issuer, token, err
}
