package main

import (
	"context"
	"os"

	"github.com/google/go-github/v93/github"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func addGitHub(s *mcp.Server) error {
	c, err := github.NewClient(github.WithAuthToken(os.Getenv("GITHUB_TOKEN")), github.WithURLs(new(os.Getenv("GITHUB_API_URL")), nil))
	addTool(s, "issues_get", "Gets an issue.", reads, func(ctx context.Context, a numbered) (issue, error) {
		i, _, err := c.Issues.Get(ctx, a.Owner, a.Repo, a.Number)
		return newIssueResult(i), err
	})
	addTool(s, "issues_list_by_repo", "Lists a repository's issues.", reads, func(ctx context.Context, a issueFilter) (page[listedIssue], error) {
		issues, response, err := c.Issues.ListByRepo(ctx, a.Owner, a.Repo, &github.IssueListByRepoOptions{
			Milestone: a.Milestone, State: a.State, Assignee: a.Assignee, Type: a.Type, Creator: a.Creator, Mentioned: a.Mentioned,
			Labels: a.Labels, Sort: a.Sort, Direction: a.Direction, Since: a.Since, ListOptions: a.options(),
		})
		return newPage(issues, response, err, newListedIssue)
	})
	addTool(s, "issues_create", "Creates an issue.", adds, func(ctx context.Context, a newIssue) (createdIssue, error) {
		i, _, err := c.Issues.Create(ctx, a.Owner, a.Repo, github.CreateIssueRequest{
			Title: a.Title, Body: a.Body, Labels: a.Labels, Milestone: a.Milestone, Assignees: a.Assignees, Type: a.Type,
		})
		return createdIssue{i.GetNumber(), i.GetHTMLURL()}, err
	})
	addTool(s, "pulls_get", "Gets a pull request.", reads, func(ctx context.Context, a numbered) (pull, error) {
		p, _, err := c.PullRequests.Get(ctx, a.Owner, a.Repo, a.Number)
		return pull{newPullHeading(p), p.GetMerged(), p.GetMergeable(), p.GetBody(), p.GetHead().GetSHA(), p.GetAdditions(), p.GetDeletions(), p.GetHTMLURL()}, err
	})
	addTool(s, "pulls_list", "Lists a repository's pull requests.", reads, func(ctx context.Context, a pullFilter) (page[listedPull], error) {
		pulls, response, err := c.PullRequests.List(ctx, a.Owner, a.Repo, &github.PullRequestListOptions{
			State: a.State, Head: a.Head, Base: a.Base, Sort: a.Sort, Direction: a.Direction, ListOptions: a.options(),
		})
		return newPage(pulls, response, err, func(p *github.PullRequest) listedPull { return listedPull{newPullHeading(p), p.GetUpdatedAt().Time} })
	})
	addTool(s, "repos_get", "Gets a repository.", reads, func(ctx context.Context, a repo) (repository, error) {
		r, _, err := c.Repositories.Get(ctx, a.Owner, a.Repo)
		return repository{r.GetFullName(), r.GetDescription(), r.GetDefaultBranch(), r.GetPrivate(), r.GetArchived(),
			r.GetLanguage(), r.GetStargazersCount(), r.GetOpenIssuesCount(), r.GetHTMLURL()}, err
	})
	addTool(s, "repos_list_commits", "Lists a repository's commits.", reads, func(ctx context.Context, a commitFilter) (page[commit], error) {
		commits, response, err := c.Repositories.ListCommits(ctx, a.Owner, a.Repo, &github.CommitsListOptions{
			SHA: a.SHA, Path: a.Path, Author: a.Author, Since: a.Since, Until: a.Until, ListOptions: a.options(),
		})
		return newPage(commits, response, err, newCommit)
	})
	addTool(s, "search_issues", "Searches issues and pull requests.", reads, func(ctx context.Context, a search) (foundIssues, error) {
		found, response, err := c.Search.Issues(ctx, a.Query, &github.SearchOptions{Sort: a.Sort, Order: a.Order, ListOptions: a.options()})
		items, err := newPage(found.GetIssues(), response, err, func(i *github.Issue) foundIssue { return foundIssue{headingOf(i), i.GetHTMLURL()} })
		return foundIssues{found.GetTotal(), items}, err
	})
	return err
}
