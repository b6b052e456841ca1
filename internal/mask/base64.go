package mask

import (
	"encoding/base64"
	"strings"
)

// JSON has a result's bytes in base64, and HTTP a Basic password. A model reads both.

// base64Forms returns the characters that secret alone decides in base64, for
// each of the three places in a group of bytes at which it may start.
func base64Forms(secret string) []string {
	secret = secret[:min(len(secret), edge)]
	forms := make([]string, 3)
	for before := range forms {
		encoded := base64.RawStdEncoding.EncodeToString(append(make([]byte, before), secret...))
		forms[before] = encoded[(8*before+5)/6 : 8*(before+len(secret))/6]
	}
	return forms
}

// findEncoded returns each run of base64 that holds a secret.
func (m *Masker) findEncoded(text string) (found []span) {
	for _, form := range m.encoded {
		for at := 0; ; {
			i := strings.Index(text[at:], form)
			if i < 0 {
				break
			}
			start := len(strings.TrimRightFunc(text[:at+i], isInBase64))
			at = len(text) - len(strings.TrimLeft(strings.TrimLeftFunc(text[at+i:], isInBase64), "="))
			found = append(found, span{start, at})
		}
	}
	return found
}

// withinBase64 masks a text that is all base64 and holds a secret, and keeps its other bytes.
func (m *Masker) withinBase64(text string) (string, bool) {
	if len(m.findEncoded(text)) == 0 {
		return "", false
	}
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return "", false
	}
	return base64.StdEncoding.EncodeToString([]byte(m.Result(string(data)))), true
}

func isInBase64(r rune) bool { return !mayBeEscaped(r) || r == '+' || r == '/' }
