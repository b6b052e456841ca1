package bind

import (
	"maps"
	"net/mail"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"github.com/mcpgraft/mcpgraft/internal/lazyregexp"
)

// DurationPattern is the pattern of a string that is a time.Duration. It reads
// the same in ECMAScript and RE2.
const DurationPattern = `^-?(0|([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+)$`

// A format is a named rule for strings.
type format struct {
	// expectation completes "must be", with an example.
	expectation string
	accepts     func(text []byte) bool
}

var formats = map[string]*format{
	"date-time": {`a date and time with a zone (RFC 3339), such as "2027-01-02T10:00:00Z"`, isDateTime},
	"date": {`a date such as "2027-01-02"`, func(text []byte) bool {
		return isDateTime(slices.Concat(text, []byte("T00:00:00Z")))
	}},
	"time": {`a time of day with a zone, such as "10:00:00Z"`, func(text []byte) bool {
		return isDateTime(slices.Concat([]byte("2000-01-01T"), text))
	}},
	"duration": {`an ISO 8601 duration such as "PT1H30M"`, matches(`^P(\d+W|` + isoDate + `(` + isoTime + `)?|` + isoTime + `)$`)},
	"email":    {`an email address such as "name@example.com"`, isEmail},
	"hostname": {`a host name such as "www.example.com"`, isHostname},
	"ipv4": {`an IPv4 address such as "192.0.2.1"`, func(text []byte) bool {
		addr, err := netip.ParseAddr(string(text))
		return err == nil && addr.Is4()
	}},
	"ipv6": {`an IPv6 address such as "2001:db8::1"`, func(text []byte) bool {
		addr, err := netip.ParseAddr(string(text))
		return err == nil && addr.Is6() && addr.Zone() == ""
	}},
	"uri": {`an absolute URI such as "https://example.com/a%20b"`, func(text []byte) bool {
		uri, ok := parseURI(text)
		return ok && uri.IsAbs()
	}},
	"uri-reference": {`a URI or a relative one, such as "/a%20b"`, func(text []byte) bool {
		_, ok := parseURI(text)
		return ok
	}},
	"uuid": {`a UUID such as "123e4567-e89b-12d3-a456-426614174000"`, matches(`^(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)},
}

var goDuration = &format{`a duration with units, such as "2s" or "1h30m"`, func(text []byte) bool {
	_, err := time.ParseDuration(string(text)) // The pattern cannot see an overflow.
	return err == nil && hasDurationForm(text)
}}

const (
	isoDate   = `(\d+Y(\d+M)?(\d+D)?|\d+M(\d+D)?|\d+D)`
	isoTime   = `T(\d+H(\d+M)?(\d+S)?|\d+M(\d+S)?|\d+S)`
	hostLabel = `[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?`
)

var (
	hasDurationForm  = matches(DurationPattern)
	hasHostForm      = matches(`^` + hostLabel + `(\.` + hostLabel + `)*\.?$`)
	hasURICharacters = matches(`^([][A-Za-z0-9._~:/?#@!$&'()*+,;=-]|%[0-9A-Fa-f]{2})*$`)
)

// Formats returns the names of the string formats that are enforced.
func Formats() []string {
	return slices.Sorted(maps.Keys(formats))
}

func matches(pattern string) func([]byte) bool {
	compiled := lazyregexp.New(pattern)
	return func(text []byte) bool { return compiled().Match(text) }
}

func isDateTime(text []byte) bool {
	var t time.Time
	if t.UnmarshalText(text) != nil {
		return false
	}
	// The time package lets through a one-digit hour, a decimal comma and an offset out of range.
	zone := string(text[len(text)-len("00:00"):])
	return text[len("2006-01-02T15")] == ':' && text[len("2006-01-02T15:04:05")] != ',' &&
		(zone[4] == 'Z' || zone[:2] < "24" && zone[3:] < "60")
}

func isEmail(text []byte) bool {
	address, err := mail.ParseAddress(string(text))
	return err == nil && address.Name == "" && address.String() == "<"+string(text)+">"
}

func isHostname(text []byte) bool {
	return len(text) <= 253 && hasHostForm(text)
}

func parseURI(text []byte) (*url.URL, bool) {
	uri, err := url.Parse(string(text))
	return uri, err == nil && hasURICharacters(text)
}
