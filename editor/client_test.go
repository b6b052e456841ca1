package editor_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/mcpgraft/mcpgraft/editor"
	"github.com/mcpgraft/mcpgraft/workspace"
)

const origin = "http://127.0.0.1:8090"

// A client uses an editor's pages as a browser would, but runs no script.
type client struct {
	shop
	workspace *workspace.Workspace
	editor    *editor.Editor
}

func newClient(t *testing.T) client {
	s := newShop(t)
	w, err := workspace.Open(s.root)
	require.NoError(t, err)
	e, err := editor.New(w)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, e.Close()) })
	return client{s, w, e}
}

// fields are what is typed into a form, by name.
type fields map[string]string

// A view is a page as it was served.
type view struct {
	client
	status int
	source string
	root   *html.Node
}

func (c client) send(method, target string, form url.Values) view {
	c.t.Helper()
	request := httptest.NewRequestWithContext(c.t.Context(), method, origin+c.editor.Path()+target, strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response := httptest.NewRecorder()
	c.editor.ServeHTTP(response, request)
	source := response.Body.String()
	require.Less(c.t, response.Code, http.StatusInternalServerError, source)
	root, err := html.Parse(strings.NewReader(source))
	require.NoError(c.t, err)
	return view{c, response.Code, source, root}
}

func (c client) get(query string) view {
	c.t.Helper()
	return c.send(http.MethodGet, "?"+query, nil)
}

func (c client) tool(profile, name string) view {
	c.t.Helper()
	return c.get("profile=" + profile + "&tool=" + name)
}

// save reviews and saves, and checks that nothing is then left to generate.
func (c client) save() {
	c.t.Helper()
	saved := c.get("view=review").press("save", nil)
	require.Equal(c.t, http.StatusOK, saved.status, saved.text("main"))
	model, err := c.workspace.Load(c.t.Context())
	require.NoError(c.t, err)
	stale, err := c.workspace.Changes(model)
	require.NoError(c.t, err)
	assert.Empty(c.t, stale)
}

// edit types into the tool's form, and requires that the editor takes it.
func (v view) edit(typed fields) view {
	v.t.Helper()
	next := v.submit(v.must("tool"), nil, typed)
	require.Equal(v.t, http.StatusOK, next.status, next.text("main"))
	return next
}

// press fills the form of a button, and presses it.
func (v view) press(id string, typed fields) view {
	v.t.Helper()
	button := v.must(id)
	form := button
	for form.Data != "form" {
		form = form.Parent
	}
	return v.submit(form, button, typed)
}

func (v view) submit(form, button *html.Node, typed fields) view {
	v.t.Helper()
	values, action := formValues(form), attribute(form, "action")
	for name, text := range typed {
		values.Set(name, text)
	}
	if button != nil {
		values.Set(attribute(button, "name"), attribute(button, "value"))
		if has(button, "formaction") {
			action = attribute(button, "formaction")
		}
	}
	return v.send(http.MethodPost, action, values)
}

func formValues(form *html.Node) url.Values {
	values := url.Values{}
	for node := range form.Descendants() {
		switch name := attribute(node, "name"); {
		case node.Data == "option" && (node.Parent.FirstChild == node || has(node, "selected")):
			values.Set(attribute(node.Parent, "name"), attribute(node, "value"))
		case name == "":
		case node.Data == "textarea":
			values.Add(name, strings.ReplaceAll(textOf(node), "\n", "\r\n"))
		case node.Data == "input" && (attribute(node, "type") != "checkbox" || has(node, "checked")):
			values.Add(name, strings.ReplaceAll(attribute(node, "value"), "\n", ""))
		}
	}
	return values
}

func (v view) find(id string) *html.Node {
	for node := range v.root.Descendants() {
		if attribute(node, "id") == id {
			return node
		}
	}
	return nil
}

func (v view) must(id string) *html.Node {
	v.t.Helper()
	node := v.find(id)
	require.NotNil(v.t, node, "the page has no %s:\n%s", id, strings.Join(strings.Fields(textOf(v.root)), " "))
	return node
}

// text returns what an element says, with its spacing made even.
func (v view) text(id string) string {
	v.t.Helper()
	return strings.Join(strings.Fields(textOf(v.must(id))), " ")
}

// value returns what a field of the tool's form holds.
func (v view) value(name string) string {
	v.t.Helper()
	values := formValues(v.must("tool"))[name]
	require.NotEmpty(v.t, values, name)
	return values[len(values)-1]
}

func textOf(root *html.Node) string {
	var text strings.Builder
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return text.String()
}

func attribute(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func has(node *html.Node, key string) bool {
	return slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == key })
}
