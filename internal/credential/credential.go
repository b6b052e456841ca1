// Package credential has the one rule for which names look like those of
// credentials. It serves arguments, results, variables and URL parameters.
package credential

import "strings"

// keyKinds are the words that make a key a credential.
var keyKinds = []string{"api", "access", "secret", "private", "signing", "encryption", "license"}

// tokenKinds make tokens credentials, which are otherwise what a model counts.
var tokenKinds = []string{"", "api", "access", "refresh", "auth", "oauth", "bearer", "session", "id"}

// Name reports whether name, in any letter case or naming style, looks like that
// of a credential. It goes by how the name ends, so secret_name and
// password_hint pass, as do sort_key and page_token.
//
// It is asked about every key of a result's maps, so it does not allocate.
func Name[T string | []byte](name T) bool {
	end := len(name)
	for end > 0 && !isLower(name[end-1]|0x20) {
		end--
	}
	if end < len("jwt") {
		return false
	}
	ending := [2]byte{name[end-2] | 0x20, name[end-1] | 0x20}
	switch string(ending[:]) { // Most names end in none of these, and are not split into words.
	case "rd", "wd", "id", "se", "ie", "ig", "sh", "al", "ls", "es", "ds", "ts", "ys", "ns", "ss", "et", "wt", "ey", "on", "en":
		return isCredential(cutLastWord(string(name)))
	}
	return false
}

func isCredential(rest, last string) bool {
	switch last[len(last)-1] | 0x20 {
	case 'd':
		return hasSuffix(last, "password") || hasSuffix(last, "passwd") || endsWith(rest, last, "id", "secret")
	case 'e':
		return isOneOf(last, "passphrase", "cookie")
	case 'g':
		return endsWith(rest, last, "config", "kube")
	case 'h':
		return endsWith(rest, last, "hash", "password")
	case 'l':
		return isOneOf(last, "credential")
	case 's':
		return isOneOf(last, "credentials", "cookies", "passwords", "secrets") || endsWith(rest, last, "keys", keyKinds...) ||
			endsWith(rest, last, "tokens", tokenKinds...) ||
			isOneOf(last, "pass") && !endsWith(rest, last, "pass", "boarding", "season", "day", "first", "second", "render")
	case 't':
		return isOneOf(last, "secret", "clientsecret", "jwt")
	case 'y':
		return endsWith(rest, last, "key", keyKinds...)
	case 'n':
		return isOneOf(last, "authorization") || isToken(rest, last)
	}
	return false
}

// Member reports whether the member of an object is a credential: by its name or,
// if the object is one, because it does not merely describe that.
func Member(name string, ofCredential bool) bool {
	return Name(name) || ofCredential && !describes(name)
}

// describes reports whether a name says which credential it is, whose, or what it may do.
// A token that [Name] passes is for paging.
func describes(name string) bool {
	rest, last := cutLastWord(name)
	return !endsWith(rest, last, "id", "session") && isOneOf(last,
		"id", "name", "title", "label", "description", "note", "type", "kind", "format", "provider", "version",
		"user", "username", "login", "email", "owner", "by", "role", "roles", "scope", "scopes", "permissions", "visibility",
		"url", "uri", "host", "domain", "path", "region", "status", "state",
		"at", "date", "time", "created", "updated", "expires", "expiry", "expiration", "token", "cursor")
}

// Field reports whether a struct's field, declared in the package at pkgPath, is a
// credential by its Go name, whatever JSON calls it. A bare Token is left to its
// JSON name, which often says that it is a cursor.
func Field(pkgPath, name string) bool {
	isOfCookie := pkgPath == "net/http" && (name == "Value" || name == "Raw")
	return isOfCookie || name != "Token" && Name(name)
}

// isToken counts every token but those for paging, syncing and idempotency.
func isToken(rest, last string) bool {
	if !hasSuffix(last, "token") {
		return false
	}
	kind := last[:len(last)-len("token")]
	if kind == "" {
		rest, kind = cutLastWord(rest)
	}
	if isOneOf(kind, "request") { // An OAuth request token is a credential.
		_, owner := cutLastWord(rest)
		return !isOneOf(owner, "client")
	}
	return !isOneOf(kind,
		"page", "nextpage", "paging", "pagination", "next", "prev", "previous", "forward", "backward",
		"continuation", "continue", "cursor", "marker", "skip", "start", "starting",
		"sync", "delta", "change", "resume", "resumption", "progress",
		"idempotency", "idempotence", "idempotent")
}

// endsWith reports whether a name ends in one of kinds and then noun, as two words or as one.
func endsWith(rest, last, noun string, kinds ...string) bool {
	if !hasSuffix(last, noun) {
		return false
	}
	kind := last[:len(last)-len(noun)]
	if kind == "" {
		_, kind = cutLastWord(rest)
	}
	return isOneOf(kind, kinds...)
}

// cutLastWord splits off the last word of name. Digits are part of no word.
func cutLastWord(name string) (rest, word string) {
	end := len(name)
	for end > 0 && !isLower(name[end-1]) && !isUpper(name[end-1]) {
		end--
	}
	start := end
	for start > 0 && isLower(name[start-1]) {
		start--
	}
	if start < end && start > 0 && isUpper(name[start-1]) {
		start--
	} else if start == end {
		for start > 0 && isUpper(name[start-1]) {
			start--
		}
	}
	return name[:start], name[start:end]
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func hasSuffix(word, suffix string) bool {
	return len(word) >= len(suffix) && strings.EqualFold(word[len(word)-len(suffix):], suffix)
}

func isOneOf(word string, words ...string) bool {
	for _, other := range words {
		if len(word) == len(other) && strings.EqualFold(word, other) {
			return true
		}
	}
	return false
}
