package github

import "github.com/google/go-github/v93/github"

// go-github pastes the path of a file that it writes, so by default it could hold no
// slash. The pattern below allows those, and still no "..", "?", "#" or "%".

//mcp:service category=files read_only description="Gets a file, with its content in base64, or lists a folder. An empty path is the top folder."
//mcp:result names=file,entries
var GetFile = (*github.RepositoriesService).GetContents

//mcp:service category=files additive
//mcp:param path pattern=`^\.*[^/?#%.][^/?#%]*(/\.*[^/?#%.][^/?#%]*)*$`
//mcp:param body.Content text
//mcp:result fields=content.sha,commit.sha,commit.html_url
var CreateFile = (*github.RepositoriesService).CreateFile

//mcp:service category=files destructive
//mcp:param path pattern=`^\.*[^/?#%.][^/?#%]*(/\.*[^/?#%.][^/?#%]*)*$`
//mcp:param body.Content text
//mcp:result fields=content.sha,commit.sha,commit.html_url
var UpdateFile = (*github.RepositoriesService).UpdateFile

//mcp:service category=files additive
//mcp:result fields=ref,object.sha
var CreateRef = (*github.GitService).CreateRef
