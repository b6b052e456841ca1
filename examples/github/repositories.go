package github

import "github.com/google/go-github/v93/github"

//mcp:graft prefix=repos category=repositories include=Get,GetCommit,GetLatestRelease,ListByOrg,ListBranches,ListCommits,ListTags,CompareCommits read_only=*
type Repositories = github.RepositoriesService

//mcp:service
//mcp:result fields=full_name,description,default_branch,private,archived,language,stargazers_count,open_issues_count,html_url
var _ = (*github.RepositoriesService).Get

//mcp:service
//mcp:result fields=sha,commit.message,author.login,files.filename,files.status,files.patch
var _ = (*github.RepositoriesService).GetCommit

//mcp:service
//mcp:result fields=tag_name,name,body,published_at,html_url
var _ = (*github.RepositoriesService).GetLatestRelease

//mcp:service
//mcp:result fields=full_name,description,private,pushed_at
var _ = (*github.RepositoriesService).ListByOrg

//mcp:service
//mcp:result fields=name,protected,commit.sha
var _ = (*github.RepositoriesService).ListBranches

//mcp:service
//mcp:result fields=sha,commit.message,commit.author.date,author.login
var _ = (*github.RepositoriesService).ListCommits

//mcp:service
//mcp:result fields=name,commit.sha
var _ = (*github.RepositoriesService).ListTags

//mcp:service
//mcp:result fields=status,ahead_by,behind_by,commits.sha,commits.commit.message,files.filename,files.status
var _ = (*github.RepositoriesService).CompareCommits
