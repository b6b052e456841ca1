package authn

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"
)

const (
	// maxKeyAge bounds how long a key that the issuer has withdrawn is trusted.
	maxKeyAge = 5 * time.Minute
	// Any token that no known key verifies calls for a fetch, so strangers must
	// not be able to set the pace.
	fetchInterval = time.Second
	fetchBurst    = 20
)

var errNoKeys = errors.New("the token cannot be checked: the issuer's keys are unavailable")

// A keySet follows the keys that an issuer publishes.
type keySet struct {
	fetch    func(context.Context) (published, error)
	logger   *slog.Logger
	pace     *rate.Limiter
	fetching singleflight.Group
	current  atomic.Pointer[published]
}

type published struct {
	keys    []jose.JSONWebKey
	expires time.Time
	// outage is set if the last fetch failed, so that the keys are an earlier one's.
	outage bool
}

func newKeySet(url string, logger *slog.Logger) *keySet {
	s := &keySet{
		fetch:  func(ctx context.Context) (published, error) { return fetchKeys(ctx, url) },
		logger: logger,
		pace:   rate.NewLimiter(rate.Every(fetchInterval), fetchBurst),
	}
	s.current.Store(&published{})
	return s
}

// trusted returns the keys that may be used without asking the issuer, or nil.
func (s *keySet) trusted() *published {
	if known := s.current.Load(); time.Now().Before(known.expires) {
		return known
	}
	return nil
}

// verify returns the payload of a token that one of the issuer's keys has signed.
func (s *keySet) verify(ctx context.Context, token *jose.JSONWebSignature) ([]byte, error) {
	known := s.current.Load()
	fresh := time.Now().Before(known.expires)
	if fresh || known.outage {
		if payload, ok := known.verify(token); ok {
			if !fresh {
				s.refresh() // No caller waits for an issuer that is down.
			}
			return payload, nil
		}
	}
	select {
	case <-s.refresh():
	case <-ctx.Done():
		return nil, errNoKeys
	}
	known = s.current.Load()
	payload, ok := known.verify(token)
	switch {
	case ok:
		return payload, nil
	case known.outage:
		return nil, errNoKeys
	}
	return nil, auth.ErrInvalidToken
}

// refresh starts a fetch, or joins the running one.
func (s *keySet) refresh() <-chan singleflight.Result {
	return s.fetching.DoChan("", func() (any, error) {
		time.Sleep(s.pace.Reserve().Delay())
		next, err := s.fetch(context.Background())
		if err != nil {
			next = published{keys: s.current.Load().keys, expires: time.Now().Add(fetchInterval), outage: true}
			s.logger.Error("the OAuth issuer's keys cannot be fetched", "error", err, "keys_kept", len(next.keys))
		}
		s.current.Store(&next)
		return nil, nil
	})
}

func (p *published) verify(token *jose.JSONWebSignature) (payload []byte, ok bool) {
	id := token.Signatures[0].Header.KeyID
	for _, key := range p.keys {
		if id != "" && key.KeyID != id {
			continue
		}
		if payload, err := token.Verify(key); err == nil {
			return payload, true
		}
	}
	return nil, false
}

func fetchKeys(ctx context.Context, url string) (published, error) {
	var document struct {
		Keys []jsontext.Value `json:"keys"`
	}
	asked := time.Now()
	header, err := getJSON(ctx, url, &document)
	if err != nil {
		return published{}, err
	}
	if document.Keys == nil {
		return published{}, errors.New(url + ` has no "keys"`)
	}
	p := published{expires: asked.Add(lifetime(header))}
	for _, text := range document.Keys {
		// A key of a kind that we do not know must not spoil the others (RFC 7517).
		var key jose.JSONWebKey
		if key.UnmarshalJSON(text) == nil && key.Use != "enc" {
			p.keys = append(p.keys, key)
		}
	}
	return p, nil
}

// lifetime is how long the keys in a response may be used without asking again.
func lifetime(header http.Header) time.Duration {
	seconds := int(maxKeyAge.Seconds())
	age, _ := strconv.Atoi(header.Get("Age"))
	for directive := range strings.SplitSeq(strings.ToLower(strings.Join(header.Values("Cache-Control"), ",")), ",") {
		switch name, value, _ := strings.Cut(strings.TrimSpace(directive), "="); name {
		case "no-cache", "no-store":
			seconds = 0
		case "max-age":
			if maxAge, err := strconv.Atoi(strings.Trim(value, `"`)); err == nil {
				seconds = min(seconds, maxAge-age)
			}
		}
	}
	return max(time.Duration(seconds)*time.Second, fetchInterval)
}
