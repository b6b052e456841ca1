package hub

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

const (
	site    = "https://github.com/" + Owner + "/" + Repo
	api     = "https://api.github.com"
	repoAPI = api + "/repos/" + Owner + "/" + Repo
)

type object map[string]any

// link adds a field NAME_url for each of links, which are NAME=/PATH, or NAME for the path /NAME.
func (o object) link(base, links string) object {
	for link := range strings.FieldsSeq(links) {
		name, path, hasPath := strings.Cut(link, "=")
		if !hasPath {
			path = "/" + name
		}
		o[name+"_url"] = base + path
	}
	return o
}

// A maker makes up values.
type maker struct{ *rand.Rand }

var vocabulary = strings.Fields(`the cart page fails when a coupon is applied twice and total shows an old price after login
	we should retry payment on timeout but not for declined cards add test to cover this case in checkout search results load slowly`)

func (m maker) words(least, most int, separator string) string {
	words := make([]string, least+m.IntN(most-least+1))
	for i := range words {
		words[i] = vocabulary[m.IntN(len(vocabulary))]
	}
	return strings.Join(words, separator)
}

func (m maker) title() string { return m.words(5, 11, " ") }
func (m maker) body() string  { return m.words(20, 140, " ") }
func (m maker) sha() string   { return fmt.Sprintf("%016x%016x%08x", m.Uint64(), m.Uint64(), m.Uint32()) }
func (m maker) time() string {
	return time.Unix(1_750_000_000+m.Int64N(3e7), 0).UTC().Format(time.RFC3339)
}

// record adds what most of the API's objects have.
func (m maker) record(url string, o object) object {
	o["id"], o["node_id"], o["url"] = m.Int32(), "N_"+m.sha()[:16], url
	return o
}
