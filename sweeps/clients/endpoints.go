package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// plain is the string that every other is compared with.
const plain = "word"

// strays are strings that change a path if they are pasted into it. A path that
// ends in a file's name may take a slash, so that is counted and does not fail.
var strays = []string{"word?", "word#", "..", "word/../..", "word%2F..", withSlash}

const withSlash = "word/word"

// A standIn refuses every request, and records the first of each call.
type standIn struct {
	mutex sync.Mutex
	first string
}

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.first == "" {
		s.first, _, _ = strings.Cut(r.RequestURI, "?")
	}
	http.Error(w, "{}", http.StatusNotFound)
}

func (s *standIn) take() (path string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	path, s.first = s.first, ""
	return path
}

// checkEndpoints calls every tool with each of its strings set to each stray one,
// and fails if a request then has another path than a plain string gives.
func checkEndpoints(server string) error {
	recorder := new(standIn)
	listener := httptest.NewServer(recorder)
	defer listener.Close()
	command := exec.Command(server)
	// As the proxy too, the stand-in gets any request that is meant for another host.
	command.Env = []string{"STAND_IN=" + listener.URL + "/", "HTTP_PROXY=" + listener.URL, "HTTPS_PROXY=" + listener.URL}
	ctx := context.Background()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "sweep"}, nil).Connect(ctx, &mcp.CommandTransport{Command: command}, nil)
	if err != nil {
		return err
	}
	defer session.Close()

	var called, inPaths, elsewhere, slashed int
	var leaks, refused []string
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		var input schema
		encoded, _ := json.Marshal(tool.InputSchema) // it was JSON
		if err := json.Unmarshal(encoded, &input); err != nil {
			return err
		}
		pathWith := func(place, text string) string {
			_, _ = session.CallTool(ctx, &mcp.CallToolParams{Name: tool.Name, Arguments: input.sample("", place, text)}) // only the path matters
			return recorder.take()
		}
		if pathWith("", plain) == "" {
			continue
		}
		called++
		for _, place := range input.strings("") {
			usual := pathWith(place, plain)
			if usual == "" {
				continue
			}
			if pathWith(place, "other") == usual {
				if elsewhere++; pathWith(place, "50% of a/b?c#d") == "" {
					refused = append(refused, tool.Name+place)
				}
				continue
			}
			inPaths++
			for _, stray := range strays {
				if path := pathWith(place, stray); path == "" || staysInPlace(usual, path) {
					continue
				} else if stray == withSlash {
					slashed++
				} else {
					leaks = append(leaks, fmt.Sprintf("%s%s = %q reaches %s, not %s", tool.Name, place, stray, path, usual))
				}
			}
		}
	}
	fmt.Printf("  %d tools sent a request; %d strings are in a path, of which %d take a slash; %d are not, of which %d refuse some text\n",
		called, inPaths, slashed, elsewhere, len(refused))
	if os.Getenv("VERBOSE") != "" {
		fmt.Println(" ", strings.Join(refused, "\n  "))
	}
	if leaks != nil {
		return fmt.Errorf("arguments reach other endpoints:\n%s", strings.Join(leaks, "\n"))
	}
	return nil
}

// staysInPlace reports whether a path differs from the usual one only in segments
// that hold the argument, and that a server would not read as "." or "..".
func staysInPlace(usual, path string) bool {
	return slices.EqualFunc(strings.Split(usual, "/"), strings.Split(path, "/"), func(want, got string) bool {
		return want == got || (strings.Contains(want, plain) && strings.Trim(got, ".") != "" && got != plain)
	})
}
