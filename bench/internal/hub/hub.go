// Package hub stands in for GitHub's REST API. Its answers are made up, with the
// fields of the API's issues, pull requests, repositories and commits.
package hub

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
)

// The one repository that it knows.
const (
	Owner = "example-org"
	Repo  = "storefront"
)

// pageSize is the API's default.
const pageSize = 30

// Handler returns the API. With one seed, a request always has the same answer.
func Handler(seed uint64) http.Handler {
	mux, repo := http.NewServeMux(), "/repos/"+Owner+"/"+Repo
	for pattern, answer := range map[string]func(maker) any{
		"GET " + repo:                  func(m maker) any { return m.repository() },
		"GET " + repo + "/issues":      func(m maker) any { return list(pageSize, m.issue) },
		"POST " + repo + "/issues":     func(m maker) any { return m.issue() },
		"GET " + repo + "/issues/{id}": func(m maker) any { return m.issue() },
		"GET " + repo + "/pulls":       func(m maker) any { return list(pageSize, m.pull) },
		"GET " + repo + "/pulls/{id}":  func(m maker) any { return m.wholePull() },
		"GET " + repo + "/commits":     func(m maker) any { return list(pageSize, m.commit) },
		"GET /search/issues": func(m maker) any {
			return object{"total_count": 280, "incomplete_results": false, "items": list(pageSize, m.issue)}
		},
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			_ = json.NewEncoder(w).Encode(answer(maker{rand.New(rand.NewPCG(seed, 0))})) // The caller sees a failure.
		})
	}
	return mux
}

func list(n int, next func() object) []object {
	items := make([]object, n)
	for i := range items {
		items[i] = next()
	}
	return items
}
