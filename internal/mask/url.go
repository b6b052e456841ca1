package mask

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"github.com/mcpgraft/mcpgraft/internal/credential"
)

// maxSchemeLength keeps a long word from being read to its end.
const maxSchemeLength = 48

// URL masks the password and the credential-like parameters of text, if the
// whole of it is a URL.
func URL(text string) string {
	if strings.IndexByte(text[:min(len(text), maxSchemeLength)], ':') < 0 {
		return text // Every string of a result comes here, and few go further.
	}
	scheme := 0
	for scheme < min(len(text), maxSchemeLength) && isInScheme(text[scheme]) {
		scheme++
	}
	rest := text[scheme:]
	// The colon that ends the scheme was taken with it, as "jdbc:mysql:" has two.
	if scheme < 2 || text[scheme-1] != ':' || !strings.HasPrefix(rest, "//") ||
		strings.IndexByte(rest, '@') < 0 && strings.IndexByte(rest, '=') < 0 || strings.ContainsFunc(rest, unicode.IsSpace) {
		return text
	}
	return replace(text, credentialsOfURL(text, scheme+len("//"), len(text), isNamedCredential))
}

func isInScheme(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= ':' || c == '+' || c == '-' || c == '.'
}

// credentialsInURLs returns those of every URL that text mentions.
func credentialsInURLs(text string) (found []span) {
	for at := 0; ; {
		i := strings.Index(text[at:], "://")
		if i < 0 {
			return found
		}
		start := at + i + len("://")
		at = len(text)
		if length := strings.IndexFunc(text[start:], endsURL); length >= 0 {
			at = start + length
		}
		// URLs may stand in a list, or in each other's queries.
		for start < at {
			end, next := at, at
			if i := strings.Index(text[start:at], "://"); i >= 0 {
				end, next = start+i, start+i+len("://")
			}
			found = append(found, credentialsOfURL(text, start, end, mayBeCredential)...)
			if n := len(found); n > 0 && found[n-1].end == end {
				found[n-1].end = at // The value is itself a URL.
			}
			start = next
		}
	}
}

func endsURL(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\"<>`", r) }

// credentialsOfURL takes text[start:end] for what follows the "://" of a URL.
// It does not use net/url, since the URL in an error is often one that did not parse.
func credentialsOfURL(text string, start, end int, isCredential func(name, rest string) bool) (found []span) {
	rest := text[start:end]
	if password := passwordOfURL(rest); password.start < password.end {
		found = append(found, span{start + password.start, start + password.end})
	}
	for at := 0; ; {
		i := strings.IndexAny(rest[at:], "?&;#")
		if i < 0 {
			return found
		}
		at += i + 1
		i = strings.IndexAny(rest[at:], "=?&;#")
		if i < 0 || rest[at+i] != '=' {
			continue
		}
		name := rest[at : at+i]
		at += i + 1
		if !isCredential(name, rest[at:]) {
			continue
		}
		if length := len(firstValue(rest[at:])); length > 0 {
			found = append(found, span{start + at, start + at + length})
			at += length
		}
	}
}

func firstValue(query string) string {
	if i := strings.IndexAny(query, "&#"); i >= 0 {
		return query[:i]
	}
	return query
}

func isNamedCredential(name, _ string) bool { return isCredentialParameter(name) }

// mayBeCredential also counts a long key or signature, as Google's APIs and signed
// links have. An error needs neither, whereas such a link may be the point of a result.
func mayBeCredential(name, rest string) bool {
	const long = 20
	lower := strings.ToLower(name)
	return isCredentialParameter(name) ||
		(lower == "key" || lower == "sig" || strings.HasSuffix(lower, "signature")) && len(firstValue(rest[:min(len(rest), long)])) == long
}

func isCredentialParameter(name string) bool {
	return credential.Name(name) || strings.EqualFold(name, "pwd")
}

func passwordOfURL(rest string) span {
	colon := strings.IndexAny(rest, ":/?#[")
	if colon < 0 || rest[colon] != ':' {
		return span{}
	}
	password := rest[colon+1:]
	if i := strings.IndexAny(password, "/?#"); i >= 0 {
		// Unless this is a port, the password has characters that were not escaped.
		if strings.Contains(password[:i], "@") || strings.Trim(password[:i], "0123456789") == "" {
			password = password[:i]
		}
	}
	at := strings.LastIndexByte(password, '@')
	if at < 0 || strings.HasPrefix(password[at:], "@sha256:") { // docker://name:tag@digest
		return span{}
	}
	return span{colon + 1, colon + 1 + at}
}

var (
	// mysqlDSN matches user:password@tcp(host)/name and user:password@/name.
	mysqlDSN = regexp.MustCompile(`^[^\s:/@]*:(.+)@(?:\w+\(.*\))?/`)
	// dsnSetting matches one of host=db password='a b', or of Server=db;Pwd={a;b}.
	dsnSetting = regexp.MustCompile(`(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|"([^"]*)"|\{([^}]*)\}|([^\s;]+))`)
)

// passwordsIn returns the credentials inside a value that is a URL or a DSN.
func passwordsIn(value string) (passwords []string) {
	if !strings.ContainsAny(value, "@=") {
		return nil
	}
	if strings.Contains(value, "://") {
		for _, found := range credentialsInURLs(value) {
			password := value[found.start:found.end]
			passwords = append(passwords, password)
			if plain, err := url.PathUnescape(password); err == nil && plain != password {
				passwords = append(passwords, plain)
			}
		}
	} else if match := mysqlDSN.FindStringSubmatch(value); match != nil {
		passwords = append(passwords, match[1])
	}
	for _, match := range dsnSetting.FindAllStringSubmatch(value, -1) {
		if isCredentialParameter(match[1]) {
			passwords = append(passwords, strings.Join(match[2:], ""))
		}
	}
	return passwords
}
