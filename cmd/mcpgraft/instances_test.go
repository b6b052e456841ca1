package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/mcpgraft/mcpgraft/internal/testmodule"
)

// A node is one type of a random graph of instances.
type node struct {
	name  string
	needs []*node
	// holder is set if it is a field of that node, and has no constructor.
	holder                                 *node
	isMarked, byValue, hasHeader, isServed bool
}

func randomGraph(r *rand.Rand, graph, size int) []*node {
	var nodes []*node
	for i := range size {
		n := &node{name: fmt.Sprintf("T%dx%d", graph, i), isMarked: r.IntN(2) == 0, byValue: r.IntN(3) == 0, isServed: i == size-1 || r.IntN(3) == 0}
		n.hasHeader = n.isMarked && r.IntN(4) == 0
		for _, earlier := range nodes {
			switch {
			case n.needs == nil && earlier.isMarked && r.IntN(6) == 0:
				n = &node{name: n.name, holder: earlier, byValue: n.byValue, isServed: n.isServed, needs: []*node{earlier}}
			case n.holder == nil && r.IntN(3) == 0:
				n.needs = append(n.needs, earlier)
			}
		}
		nodes = append(nodes, n)
	}
	for _, n := range nodes {
		n.isServed = n.isServed || !slices.ContainsFunc(nodes, func(other *node) bool { return slices.Contains(other.needs, n) })
	}
	return nodes
}

// describe returns what a node's instance must say of itself to a caller.
func (n *node) describe(caller string) string {
	var parts []string
	if n.hasHeader {
		parts = append(parts, caller)
	}
	for _, needed := range n.needs {
		parts = append(parts, needed.describe(caller))
	}
	return n.name + "(" + strings.Join(parts, " ") + ")"
}

func (n *node) source(r *rand.Rand, nodes []*node) string {
	var fields, filled, params, lives strings.Builder
	for _, part := range nodes {
		if part.holder == n {
			pointer, address := "*", "&"
			if part.byValue {
				pointer, address = "", ""
			}
			fmt.Fprintf(&fields, "; %s %s%[1]s", part.name, pointer)
			fmt.Fprintf(&filled, ", %s: %s%[1]s{l: l.Part(%[1]q)}", part.name, address)
		}
	}
	text := fmt.Sprintf("type %s struct{ l *life.Life%s }\n", n.name, &fields)
	text += fmt.Sprintf("type I%s interface{ Life%[1]s() *life.Life }\nfunc (t %[1]s) Life%[1]s() *life.Life { return t.l }\n", n.name)
	if n.isServed {
		text += fmt.Sprintf("//mcp:service tool_name=%s\nfunc (t *%[1]s) Describe() string { return t.l.Use() }\n", n.name)
	}
	if n.holder != nil {
		return text
	}
	for i, needed := range n.needs {
		forms := []string{"*", ""}
		if needed.isMarked || needed.isServed {
			forms = append(forms, "I")
		}
		fmt.Fprintf(&params, "p%d %s%s, ", i, forms[r.IntN(len(forms))], needed.name)
		fmt.Fprintf(&lives, ", p%d.Life%s()", i, needed.name)
	}
	text += fmt.Sprintf("func (t *%s) Close() { t.l.Close() }\n", n.name)
	caller, result, value := `""`, "*"+n.name, fmt.Sprintf("&%s{l: l%s}", n.name, &filled)
	if n.isMarked {
		text += "//mcp:instance" + []string{"", " serial"}[r.IntN(2)]
	}
	if n.hasHeader {
		caller, text = "caller", text+" max=2\n//mcp:param caller header=X-Caller"
		params.WriteString("caller string")
	}
	if n.byValue {
		result, value = result[1:], value[1:]
	}
	if r.IntN(2) == 0 {
		result, value = "("+result+", error)", value+", nil"
	}
	return text + fmt.Sprintf("\nfunc New%s(%s) %s { l := life.New(%[1]q, %[4]s%s); return %s }\n", n.name, &params, result, caller, &lives, value)
}

// In any graph, each caller gets instances that were built from their own header,
// and each is closed once, after its last use and before what it was built from.
func TestRandomGraphsOfInstances(t *testing.T) {
	t.Parallel()
	const graphs = 12
	r, dir := rand.New(rand.NewPCG(1, 2)), testmodule.New(t, lifeArchive)
	var imports, drives strings.Builder
	for g := range graphs {
		nodes, name := randomGraph(r, g, 8), fmt.Sprint("g", g)
		source := "package " + name + "\nimport \"example.com/app/life\"\n"
		fmt.Fprintf(&imports, "%s \"example.com/app/generated/mcp_%[1]s/mcp_server\"\n", name)
		fmt.Fprintf(&drives, "life.Drive(%s.New, map[string]string{", name)
		for _, n := range nodes {
			if source += n.source(r, nodes); n.isServed {
				fmt.Fprintf(&drives, "%q: %q, ", n.name, n.describe("CALLER"))
			}
		}
		drives.WriteString("})\n")
		testmodule.Write(t, filepath.Join(dir, name, "graph.go"), source)
	}
	testmodule.Run(t, dir, nil, "mcpgraft", "generate")
	testmodule.Write(t, filepath.Join(dir, "main.go"), fmt.Sprintf("package main\nimport (\n\"example.com/app/life\"\n%s)\nfunc main() {\n%s}\n", &imports, &drives))
	assert.Equal(t, strings.Repeat("ok\n", graphs), testmodule.Run(t, dir, nil, "go", "run", ".")+"\n")
}

const lifeArchive = `-- life/life.go --
package life

import (
	"context"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/mcpgraft/mcpgraft/serve"
)

var open atomic.Int64

type Life struct {
	text   string
	needs  []*Life
	closed atomic.Bool
}

func New(name, caller string, needs ...*Life) *Life {
	open.Add(1)
	parts := strings.Fields(caller)
	for _, needed := range needs {
		parts = append(parts, needed.Use())
	}
	return &Life{text: name + "(" + strings.Join(parts, " ") + ")", needs: needs}
}

func (l *Life) Part(name string) *Life {
	return &Life{text: name + "(" + l.text + ")", needs: []*Life{l}}
}

func (l *Life) Use() string {
	if l.closed.Load() {
		fmt.Println("used once closed:", l.text)
	}
	for _, needed := range l.needs {
		needed.Use()
	}
	return l.text
}

func (l *Life) Close() {
	l.Use()
	l.closed.Store(true)
	open.Add(-1)
}

func Drive[S any](start func(context.Context, S, ...serve.Option) (*serve.Server, error), tools map[string]string) {
	server, err := start(context.Background(), *new(S), serve.WithLogger(slog.New(slog.DiscardHandler)))
	if err != nil {
		panic(err)
	}
	var calls sync.WaitGroup
	for i := range 20 {
		for tool, want := range tools {
			calls.Go(func() {
				caller := fmt.Sprint("c", i%5)
				request := httptest.NewRequest("POST", "/", strings.NewReader(
					fmt.Sprintf("{%q: %q, %q: 1, %q: %q, %q: {%q: %q}}", "jsonrpc", "2.0", "id", "method", "tools/call", "params", "name", tool)))
				request.Header.Set("Content-Type", "application/json")
				request.Header.Set("X-Caller", caller)
				response := httptest.NewRecorder()
				server.ServeHTTP(response, request)
				if !strings.Contains(response.Body.String(), fmt.Sprintf("%q", strings.ReplaceAll(want, "CALLER", caller))) {
					fmt.Println(caller, "wanted", want, "and got", response.Body)
				}
			})
		}
	}
	calls.Wait()
	if err := server.Close(); err != nil || open.Load() != 0 {
		fmt.Println(err, open.Load(), "left open")
	}
	fmt.Println("ok")
}
`
