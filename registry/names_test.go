package registry_test

import (
	"go/token"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/mcpgraft/mcpgraft/registry"
)

func TestSnakeCase(t *testing.T) {
	for identifier, want := range map[string]string{
		"QueryFilter": "query_filter", "GetHTTPStatus": "get_http_status", "userIDs": "user_ids", "IDsByName": "ids_by_name",
		"ListURLs": "list_urls", "HTTPServer": "http_server", "type_": "type", "arg1": "arg1", "S3Bucket": "s3_bucket",
		"OAuthToken": "oauth_token", "ParseIPv6": "parse_ipv6", "APIUsage": "api_usage", "already_snake": "already_snake", "_": "",
	} {
		assert.Equal(t, want, registry.SnakeCase(identifier), identifier)
	}
}

func TestGoNames(t *testing.T) {
	for name, want := range map[string][2]string{
		"user_ids":      {"UserIDs", "userIDs"},
		"http_status":   {"HTTPStatus", "httpStatus"},
		"filter.unread": {"FilterUnread", "filterUnread"},
		"Outlook":       {"Outlook", "outlook"},
		"2fa":           {"X2fa", "x2fa"},
	} {
		assert.Equal(t, want, [2]string{registry.PascalCase(name), registry.CamelCase(name)})
	}
}

func FuzzGoNames(f *testing.F) {
	for _, seed := range []string{"", "-", "@odata.type", "한국어", "ǅ", "a\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		assert.True(t, token.IsIdentifier(registry.PascalCase(name)) && token.IsExported(registry.PascalCase(name)))
		assert.True(t, token.IsIdentifier(registry.CamelCase(name)+"Tool"))
	})
}

func TestCheckToolName(t *testing.T) {
	for _, name := range []string{"query_filter", "Outlook", "v2_search", strings.Repeat("a", 64)} {
		assert.NoError(t, registry.CheckToolName(name))
	}
	for _, name := range []string{"", "camelCase", "kebab-case", "_x", "x_", "2x", "Mixed_Case", "검색", strings.Repeat("a", 65)} {
		assert.Error(t, registry.CheckToolName(name), name)
	}
}

func TestAResourceHasTheMIMETypeOfItsResultUnlessItStatesOne(t *testing.T) {
	for kind, want := range map[registry.ResultKind]string{
		registry.TextResult: "text/plain", registry.ObjectResult: "application/json", registry.ValueResult: "application/json",
		registry.BinaryResult: "application/octet-stream", registry.SDKResult: "",
	} {
		resource := registry.Resource{Method: registry.Method{Result: registry.Result{Kind: kind}}}
		assert.Equal(t, want, resource.ContentType(), kind)
		resource.MIMEType = "text/csv"
		assert.Equal(t, "text/csv", resource.ContentType(), kind)
	}
}
