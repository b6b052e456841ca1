package main

import (
	"context"
	"net/http"
	"os"
	"os/exec"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/oauth2"
)

func connect(ctx context.Context, s settings) (*mcp.ClientSession, error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "mcpgraft-bedrock", Version: "1"}, nil)
	if s.url != "" {
		return client.Connect(ctx, &mcp.StreamableClientTransport{Endpoint: s.url, HTTPClient: httpClient()}, nil)
	}
	server := exec.Command(s.server[0], s.server[1:]...)
	server.Stderr = os.Stderr
	return client.Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
}

func httpClient() *http.Client {
	token := os.Getenv("MCP_AUTH_TOKEN")
	if token == "" {
		return http.DefaultClient
	}
	return &http.Client{
		Transport: &oauth2.Transport{Source: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: token})},
		// The transport would give the token to wherever a redirect leads.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}
