package main

// A library is an API client, and how to point it at the stand-in.
type library struct {
	name, path string
	// build is the body of a constructor that has the stand-in's base URL and returns
	// the library's *Client, under the import name api, and an error.
	build string
}

var libraries = []library{
	{"github", "github.com/google/go-github/v93/github", `return api.NewClient(api.WithURLs(&base, &base))`},
	{"godo", "github.com/digitalocean/godo", `return api.New(nil, api.SetBaseURL(base))`},
	{"gitlab", "gitlab.com/gitlab-org/api/client-go/v3", `return api.NewClient("", api.WithBaseURL(base), api.WithoutRetries())`},
	{"gitea", "code.gitea.io/sdk/gitea", `return api.NewClient(base, api.SetGiteaVersion(""))`},
	{"hcloud", "github.com/hetznercloud/hcloud-go/v2/hcloud", `return api.NewClient(api.WithEndpoint(base), api.WithHetznerEndpoint(base)), nil`},
}
