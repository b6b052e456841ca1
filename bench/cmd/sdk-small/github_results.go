package main

import (
	"time"

	"github.com/google/go-github/v93/github"
)

type page[T any] struct {
	Result   []T `json:"result"`
	NextPage int `json:"next_page,omitempty"`
}

func newPage[T, R any](items []T, response *github.Response, err error, convert func(T) R) (page[R], error) {
	if err != nil {
		return page[R]{}, err
	}
	return page[R]{each(items, convert), response.NextPage}, nil
}

type heading struct {
	Number int    `json:"number"`
	Title  string `json:"title"`
	State  string `json:"state"`
}

type issue struct {
	heading
	Body      string    `json:"body"`
	User      string    `json:"user"`
	Labels    []string  `json:"labels,omitempty"`
	Assignees []string  `json:"assignees,omitempty"`
	Milestone string    `json:"milestone,omitempty"`
	Comments  int       `json:"comments"`
	CreatedAt time.Time `json:"created_at"`
	HTMLURL   string    `json:"html_url"`
}

type listedIssue struct {
	heading
	User      string    `json:"user"`
	Labels    []string  `json:"labels,omitempty"`
	Comments  int       `json:"comments"`
	UpdatedAt time.Time `json:"updated_at"`
}

type createdIssue struct {
	Number  int    `json:"number"`
	HTMLURL string `json:"html_url"`
}

type foundIssue struct {
	heading
	HTMLURL string `json:"html_url"`
}

type foundIssues struct {
	TotalCount int `json:"total_count"`
	page[foundIssue]
}

type pullHeading struct {
	heading
	Draft bool   `json:"draft"`
	User  string `json:"user"`
	Head  string `json:"head"`
	Base  string `json:"base"`
}

type pull struct {
	pullHeading
	Merged    bool   `json:"merged"`
	Mergeable bool   `json:"mergeable"`
	Body      string `json:"body"`
	HeadSHA   string `json:"head_sha"`
	Additions int    `json:"additions"`
	Deletions int    `json:"deletions"`
	HTMLURL   string `json:"html_url"`
}

type listedPull struct {
	pullHeading
	UpdatedAt time.Time `json:"updated_at"`
}

type repository struct {
	FullName        string `json:"full_name"`
	Description     string `json:"description"`
	DefaultBranch   string `json:"default_branch"`
	Private         bool   `json:"private"`
	Archived        bool   `json:"archived"`
	Language        string `json:"language"`
	StargazersCount int    `json:"stargazers_count"`
	OpenIssuesCount int    `json:"open_issues_count"`
	HTMLURL         string `json:"html_url"`
}

type commit struct {
	SHA     string    `json:"sha"`
	Message string    `json:"message"`
	Date    time.Time `json:"date"`
	Author  string    `json:"author"`
}

func headingOf(i *github.Issue) heading {
	return heading{i.GetNumber(), i.GetTitle(), i.GetState()}
}

func newIssueResult(i *github.Issue) issue {
	return issue{headingOf(i), i.GetBody(), i.GetUser().GetLogin(), each(i.GetLabels(), (*github.Label).GetName),
		each(i.GetAssignees(), (*github.User).GetLogin), i.GetMilestone().GetTitle(), i.GetComments(), i.GetCreatedAt().Time, i.GetHTMLURL()}
}

func newListedIssue(i *github.Issue) listedIssue {
	return listedIssue{headingOf(i), i.GetUser().GetLogin(), each(i.GetLabels(), (*github.Label).GetName), i.GetComments(), i.GetUpdatedAt().Time}
}

func newPullHeading(p *github.PullRequest) pullHeading {
	return pullHeading{heading{p.GetNumber(), p.GetTitle(), p.GetState()}, p.GetDraft(), p.GetUser().GetLogin(), p.GetHead().GetRef(), p.GetBase().GetRef()}
}

func newCommit(c *github.RepositoryCommit) commit {
	return commit{c.GetSHA(), c.GetCommit().GetMessage(), c.GetCommit().GetAuthor().GetDate().Time, c.GetAuthor().GetLogin()}
}
