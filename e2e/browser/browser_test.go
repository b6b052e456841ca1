//go:build e2e

package browser

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// mcpgraft is the path of the command, built once for all tests.
var mcpgraft string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "editor-e2e-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	mcpgraft = filepath.Join(dir, "mcpgraft.exe")
	if output, err := exec.Command("go", "build", "-o", mcpgraft, "github.com/mcpgraft/mcpgraft/cmd/mcpgraft").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	m.Run()
}

// A browser is Chromium on the page of "mcpgraft edit" in a shop.
type browser struct {
	shop
	ctx context.Context
	url string
}

func openBrowser(s shop) *browser {
	t := s.t
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	t.Cleanup(cancel)
	b := &browser{shop: s, url: startEdit(s)}

	chromium, err := exec.LookPath("chromium")
	require.NoError(t, err)
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(chromium), chromedp.DisableGPU, chromedp.WindowSize(1366, 900), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	b.ctx, cancel = chromedp.NewContext(ctx)

	// A script error, or anything that the page's policy blocks, fails the test.
	messages, done := chromedp.Console(b.ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err != nil {
				return
			}
			assert.False(t, message.IsException() || message.Source == "security", message.Text)
		}
	}()
	t.Cleanup(func() { cancel(); <-done })
	b.do(chromedp.Navigate(b.url))
	evaluate[bool](b, `window.confirm = () => true, true`)
	return b
}

func startEdit(s shop) (url string) {
	command := exec.Command(mcpgraft, "edit", "--no-open")
	command.Dir = s.root
	stdout, err := command.StdoutPipe()
	require.NoError(s.t, err)
	require.NoError(s.t, command.Start())
	s.t.Cleanup(func() {
		assert.NoError(s.t, command.Process.Signal(os.Interrupt))
		assert.NoError(s.t, command.Wait())
	})
	line, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(s.t, err)
	return strings.TrimSpace(line)
}

// do runs steps, and waits until the page has shown what came of them.
func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, steps...))
	evaluate[bool](b, `new Promise((done) => setInterval(() =>
		document.body.ariaBusy !== "true" && document.getElementById("progress").hidden && done(true), 10))`)
	// A new row of the list takes no click until it has been drawn.
	evaluate[bool](b, `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`)
}

func evaluate[T any](b *browser, expression string, args ...any) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(expression, args...), chromedp.EvalAwaitPromise))
	require.NoError(b.t, err)
	return value
}

// await waits for the page to follow a change that was made elsewhere.
func (b *browser) await(id, part string) {
	b.t.Helper()
	evaluate[bool](b, `new Promise((done) => setInterval(() => document.getElementById(%q)?.innerText.includes(%q) && done(true), 10))`, id, part)
	b.do()
}

// element returns the selector of an element that the page must have by now.
func (b *browser) element(id string) chromedp.CSS {
	b.t.Helper()
	require.True(b.t, b.shows(id), "%s is not shown in:\n%q", id, b.text("main"))
	return chromedp.CSS(fmt.Sprintf("[id=%q]", id))
}

func (b *browser) click(ids ...string) {
	b.t.Helper()
	for _, id := range ids {
		b.do(chromedp.Click(b.element(id)))
	}
}

// fill types over what a field holds.
func (b *browser) fill(id, text string) {
	b.t.Helper()
	field := b.element(id)
	evaluate[bool](b, `document.getElementById(%q).select(), true`, id)
	b.do(chromedp.Focus(field), chromedp.KeyEvent(text))
}

// typeSlowly types over what a field holds as a person would: the editor gets each
// key by itself, and answers before the next.
func (b *browser) typeSlowly(id, text string) {
	b.t.Helper()
	b.fill(id, text[:1])
	for _, key := range text[1:] {
		b.do(chromedp.KeyEvent(string(key)))
	}
}

// doubleClick clicks twice on one spot, and gives the page time to change in between if slow is set.
func (b *browser) doubleClick(id string, slow bool) {
	b.t.Helper()
	b.do(chromedp.ScrollIntoView(b.element(id)))
	at := evaluate[[2]float64](b, `((box) => [box.x + box.width / 2, box.y + box.height / 2])(document.getElementById(%q).getBoundingClientRect())`, id)
	require.NoError(b.t, chromedp.Do(b.ctx, chromedp.MouseClickXY(at[0], at[1])))
	if slow {
		b.do()
	}
	b.do(chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
}

// finish waits for the run of the open tool to end.
func (b *browser) finish() {
	b.t.Helper()
	b.await("answer", "")
}

func (b *browser) shows(id string) bool {
	return evaluate[bool](b, `document.getElementById(%q)?.checkVisibility() ?? false`, id)
}

// choose picks an option of a list.
func (b *browser) choose(id, value string) {
	b.t.Helper()
	evaluate[bool](b, `((list) => (list.value = %q, list.dispatchEvent(new Event("input", {bubbles: true}))))(document.querySelector(%q))`, value, b.element(id))
	b.do()
}

func (b *browser) text(id string) string {
	return evaluate[string](b, `document.getElementById(%q).innerText`, id)
}

func (b *browser) value(id string) string {
	return evaluate[string](b, `document.getElementById(%q).value`, id)
}
