//go:build e2e

package browser

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var screenshots = flag.String("screenshots", "", "a folder for a picture of each view")

func TestEveryViewFitsTheWindow(t *testing.T) {
	b := openBrowser(newShop(t))
	b.click("tab:mcp_orders")
	b.look("overview")

	b.click("tool:find_orders")
	b.choose("source:region", "value")
	b.fill("value:region", "eu")
	b.fill("name:user_email", "customer")
	b.look("tool")

	b.click("lift", "try-tab")
	b.fill("/customer", "office@example.com")
	b.click("run", "more:limit")
	b.finish()
	b.look("try")

	b.fill("maximum:limit", "500")
	b.click("preview-tab")
	b.look("invalid")

	b.click("discard", "tool:track_parcel")
	b.look("lint")

	b.click("tool:cancel_order", "try-tab")
	b.fill("/order_id", "1001")
	b.click("run")
	b.look("ask")

	b.click("add-tool")
	b.look("add-tool")
	b.click("new-profile")
	b.look("add-profile")
	b.click("review")
	b.look("review")

	b.replace(templatesFile, "Support asked", "Sales asked")
	b.await("main", "changed on disk")
	b.look("conflict")
	b.click("combine", "save")
	b.look("saved")

	b.click("tool:track_parcel")
	b.fill("name:parcel", "tracking_number")
	b.replace("orders/orders.go", "parcel, apiKey string) string {", "code, apiKey string) string { parcel := code")
	b.await("main", "The workspace has problems")
	b.look("broken")
}

func TestViewsOfBuiltAndEmptyProfilesFitTheWindow(t *testing.T) {
	s := newShop(t)
	s.write(configFile, `{"mcp_billing": {"enabled": false},
		"mcp_read": {"base_profile": "mcp_orders", "include": {"read_only": true}},
		"mcp_whole_shop": {"source_profiles": ["mcp_orders", "mcp_billing"], "prefix": "always"}}`)
	s.write(internalFile, `{"tools": {"track_parcel": {"api_key": {"env": "CARRIER_KEY"}}}}`)
	b := openBrowser(s)
	b.look("disabled")
	b.click("tab:mcp_read")
	b.look("derived")
	b.click("tool:cancel_order")
	b.look("filtered")
	b.click("tab:mcp_whole_shop", "tool:orders_track_parcel")
	b.look("merged")
	const place = `JSON.stringify(document.getElementById("enabled").getBoundingClientRect())`
	before := evaluate[string](b, place)
	b.click("enabled")
	assert.Equal(t, before, evaluate[string](b, place), "a second click must not land on the reset button")
	b.look("off")

	for _, dir := range []string{"orders", "billing", "mcp_editor"} {
		require.NoError(t, os.RemoveAll(b.path(dir)))
	}
	openBrowser(s).look("empty")
}

// look checks that nothing scrolls sideways from a phone's width to a laptop's.
func (b *browser) look(view string) {
	for _, width := range []int64{390, 900, 1366} {
		b.do(chromedp.EmulateViewport(width, 860))
		assert.Empty(b.t, evaluate[[]string](b, `[...document.querySelectorAll("html, .sheet, .pane, .rows")]
			.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.tagName + "." + e.className)`), "%s at %d", view, width)
		if *screenshots != "" {
			b.capture(fmt.Sprint(view, "-", width), "dark")
			b.capture(fmt.Sprint(view, "-", width), "light")
		}
	}
}

func (b *browser) capture(name, scheme string) {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	require.NoError(b.t, err)
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	require.NoError(b.t, err)
	require.NoError(b.t, os.WriteFile(filepath.Join(*screenshots, name+"-"+scheme+".png"), picture, 0o666))
}
