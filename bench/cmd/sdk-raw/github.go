package main

import (
	"context"
	"os"

	"github.com/google/go-github/v93/github"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/bench/peers/sdk"
)

type repo struct {
	Owner string `json:"owner"`
	Repo  string `json:"repo"`
}

type numbered struct {
	repo
	Number int `json:"number"`
}

type listing[T any] struct {
	repo
	Opts *T `json:"opts,omitempty"`
}

type newIssue struct {
	repo
	Body github.CreateIssueRequest `json:"body"`
}

type search struct {
	Query string                `json:"query"`
	Opts  *github.SearchOptions `json:"opts,omitempty"`
}

// raw returns an any, and so the tool has no output schema: the SDK refuses types
// that hold themselves, as a github.Repository does.
func raw[T any](result T, _ *github.Response, err error) (any, error) {
	return map[string]T{"result": result}, err
}

func addGitHub(s *mcp.Server) error {
	c, err := github.NewClient(github.WithAuthToken(os.Getenv("GITHUB_TOKEN")), github.WithURLs(new(os.Getenv("GITHUB_API_URL")), nil))
	sdk.AddTool(s, "issues_get", "Gets an issue.", func(ctx context.Context, a numbered) (any, error) {
		return raw(c.Issues.Get(ctx, a.Owner, a.Repo, a.Number))
	})
	sdk.AddTool(s, "issues_list_by_repo", "Lists a repository's issues.", func(ctx context.Context, a listing[github.IssueListByRepoOptions]) (any, error) {
		return raw(c.Issues.ListByRepo(ctx, a.Owner, a.Repo, a.Opts))
	})
	sdk.AddTool(s, "issues_create", "Creates an issue.", func(ctx context.Context, a newIssue) (any, error) {
		return raw(c.Issues.Create(ctx, a.Owner, a.Repo, a.Body))
	})
	sdk.AddTool(s, "pulls_get", "Gets a pull request.", func(ctx context.Context, a numbered) (any, error) {
		return raw(c.PullRequests.Get(ctx, a.Owner, a.Repo, a.Number))
	})
	sdk.AddTool(s, "pulls_list", "Lists a repository's pull requests.", func(ctx context.Context, a listing[github.PullRequestListOptions]) (any, error) {
		return raw(c.PullRequests.List(ctx, a.Owner, a.Repo, a.Opts))
	})
	sdk.AddTool(s, "repos_get", "Gets a repository.", func(ctx context.Context, a repo) (any, error) {
		return raw(c.Repositories.Get(ctx, a.Owner, a.Repo))
	})
	sdk.AddTool(s, "repos_list_commits", "Lists a repository's commits.", func(ctx context.Context, a listing[github.CommitsListOptions]) (any, error) {
		return raw(c.Repositories.ListCommits(ctx, a.Owner, a.Repo, a.Opts))
	})
	sdk.AddTool(s, "search_issues", "Searches issues and pull requests.", func(ctx context.Context, a search) (any, error) {
		return raw(c.Search.Issues(ctx, a.Query, a.Opts))
	})
	return err
}
