// Package github works with issues, pull requests, repositories and files on GitHub.
// A list comes a page at a time: pass response.NextPage as the next call's Page.
//
//mcp:server name=github
package github

//go:generate go tool mcpgraft generate

import "github.com/google/go-github/v93/github"

// Client is built once for each token: the header's over HTTP, and the variable's on stdio.
//
//mcp:instance
//mcp:param token env=GITHUB_TOKEN header=X-GitHub-Token
//mcp:param api env=GITHUB_API_URL default=https://api.github.com/
func Client(token, api string) (*github.Client, error) {
	return github.NewClient(github.WithAuthToken(token), github.WithURLs(&api, nil))
}
