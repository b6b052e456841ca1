package main

import (
	"time"

	"github.com/google/go-github/v93/github"
)

type repo struct {
	Owner string `json:"owner"`
	Repo  string `json:"repo"`
}

type numbered struct {
	repo
	Number int `json:"number"`
}

type paging struct {
	Page    int `json:"page,omitempty" jsonschema:"The page, from 1."`
	PerPage int `json:"per_page,omitempty" jsonschema:"Results per page, at most 100."`
}

func (p paging) options() github.ListOptions {
	return github.ListOptions{Page: p.Page, PerPage: p.PerPage}
}

type issueFilter struct {
	repo
	Milestone string    `json:"milestone,omitempty" jsonschema:"A milestone's number, none, or * for any."`
	State     string    `json:"state,omitempty" jsonschema:"open (the default), closed or all."`
	Assignee  string    `json:"assignee,omitempty" jsonschema:"A user's name, none, or * for any."`
	Type      string    `json:"type,omitempty" jsonschema:"An issue type's name, none, or * for any."`
	Creator   string    `json:"creator,omitempty" jsonschema:"The user who opened the issue."`
	Mentioned string    `json:"mentioned,omitempty" jsonschema:"A user whom the issue mentions."`
	Labels    []string  `json:"labels,omitempty" jsonschema:"Labels that the issue must have."`
	Sort      string    `json:"sort,omitempty" jsonschema:"created (the default), updated or comments."`
	Direction string    `json:"direction,omitempty" jsonschema:"asc or desc (the default)."`
	Since     time.Time `json:"since,omitzero" jsonschema:"Only issues updated since this RFC 3339 time."`
	paging
}

type newIssue struct {
	repo
	Title     string   `json:"title"`
	Body      *string  `json:"body,omitempty"`
	Labels    []string `json:"labels,omitempty"`
	Milestone *int     `json:"milestone,omitempty"`
	Assignees []string `json:"assignees,omitempty"`
	Type      *string  `json:"type,omitempty"`
}

type pullFilter struct {
	repo
	State     string `json:"state,omitempty" jsonschema:"open (the default), closed or all."`
	Head      string `json:"head,omitempty" jsonschema:"The head branch, as user:branch."`
	Base      string `json:"base,omitempty" jsonschema:"The base branch."`
	Sort      string `json:"sort,omitempty" jsonschema:"created (the default), updated, popularity or long-running."`
	Direction string `json:"direction,omitempty" jsonschema:"asc or desc."`
	paging
}

type commitFilter struct {
	repo
	SHA    string    `json:"sha,omitempty" jsonschema:"The commit or branch to start from."`
	Path   string    `json:"path,omitempty" jsonschema:"Only commits that touch this path."`
	Author string    `json:"author,omitempty" jsonschema:"The author's user name or email address."`
	Since  time.Time `json:"since,omitzero" jsonschema:"Only commits after this RFC 3339 time."`
	Until  time.Time `json:"until,omitzero" jsonschema:"Only commits before this RFC 3339 time."`
	paging
}

type search struct {
	Query string `json:"query"`
	Sort  string `json:"sort,omitempty" jsonschema:"comments, created or updated. The default is the best match."`
	Order string `json:"order,omitempty" jsonschema:"asc or desc (the default)."`
	paging
}
