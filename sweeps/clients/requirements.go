//go:build requirements

package main

// These keep in go.mod what the sweep's own output imports.
import (
	_ "code.gitea.io/sdk/gitea"
	_ "github.com/digitalocean/godo"
	_ "github.com/google/go-github/v93/github"
	_ "github.com/hetznercloud/hcloud-go/v2/hcloud"
	_ "gitlab.com/gitlab-org/api/client-go/v3"

	_ "github.com/mcpgraft/mcpgraft/serve/gen"
)
