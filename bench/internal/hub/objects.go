package hub

import (
	"fmt"
	"maps"
)

func (m maker) user() object {
	login := fmt.Sprint("user-", m.IntN(9000))
	url := api + "/users/" + login
	return m.record(url, object{
		"login": login, "avatar_url": fmt.Sprintf("https://avatars.githubusercontent.com/u/%d?v=4", m.IntN(1e8)), "gravatar_id": "",
		"html_url": "https://github.com/" + login, "type": "User", "site_admin": false,
	}).link(url, `followers following=/following{/other_user} gists=/gists{/gist_id} starred=/starred{/owner}{/repo}
		subscriptions organizations=/orgs repos events=/events{/privacy} received_events`)
}

func (m maker) label() object {
	name := m.words(1, 2, "-")
	return m.record(repoAPI+"/labels/"+name, object{"name": name, "description": m.title(), "color": m.sha()[:6], "default": false})
}

func (m maker) milestone() object {
	number := m.IntN(40)
	url := fmt.Sprint(repoAPI, "/milestones/", number)
	return m.record(url, object{
		"html_url": fmt.Sprint(site, "/milestone/", number), "number": number, "state": "open", "title": fmt.Sprint("v1.", number),
		"description": m.title(), "creator": m.user(), "open_issues": m.IntN(30), "closed_issues": m.IntN(30),
		"created_at": m.time(), "updated_at": m.time(), "due_on": m.time(),
	}).link(url, "labels")
}

// ticket returns what issues and pull requests share. Half are assigned, and a quarter have a milestone.
func (m maker) ticket(apiKind, siteKind string) (_ object, url string) {
	number, assignees := 1000+m.IntN(9000), list(m.IntN(2), m.user)
	url = fmt.Sprint(repoAPI, apiKind, number)
	o := m.record(url, object{
		"html_url": fmt.Sprint(site, siteKind, number), "number": number, "state": "open", "locked": false, "title": m.title(), "body": m.body(),
		"user": m.user(), "labels": list(m.IntN(4), m.label), "assignees": assignees,
		"created_at": m.time(), "updated_at": m.time(), "author_association": "CONTRIBUTOR",
	})
	if len(assignees) > 0 {
		o["assignee"] = assignees[0]
	}
	if m.IntN(4) == 0 {
		o["milestone"] = m.milestone()
	}
	return o, url
}

func (m maker) issue() object {
	o, url := m.ticket("/issues/", "/issues/")
	o["repository_url"], o["comments"] = repoAPI, m.IntN(20)
	o["reactions"] = object{"url": url + "/reactions", "total_count": 2, "+1": 2, "-1": 0, "laugh": 0, "hooray": 0, "confused": 0, "heart": 0, "rocket": 0, "eyes": 0}
	return o.link(url, "labels=/labels{/name} comments events")
}

func (m maker) pull() object {
	o, url := m.ticket("/pulls/", "/pull/")
	branch := func(ref string) object {
		return object{"label": Owner + ":" + ref, "ref": ref, "sha": m.sha(), "user": m.user(), "repo": m.repository()}
	}
	issue := fmt.Sprint("/issues/", o["number"])
	o.link(url, "commits review_comments=/comments").link(o["html_url"].(string), "diff=.diff patch=.patch")
	o.link(repoAPI, "issue="+issue+" comments="+issue+"/comments review_comment=/pulls/comments{/number} statuses=/statuses/"+m.sha())
	links := object{"self": object{"href": url}}
	for _, name := range []string{"html", "issue", "comments", "review_comments", "review_comment", "commits", "statuses"} {
		links[name] = object{"href": o[name+"_url"]}
	}
	maps.Copy(o, object{
		"head": branch(m.words(2, 4, "-")), "base": branch("main"), "_links": links, "draft": false,
		"merge_commit_sha": m.sha(), "requested_reviewers": list(m.IntN(2), m.user),
	})
	return o
}

// wholePull has the fields that a list leaves out.
func (m maker) wholePull() object {
	o := m.pull()
	maps.Copy(o, object{
		"merged": false, "mergeable": true, "rebaseable": true, "mergeable_state": "clean", "maintainer_can_modify": true, "comments": m.IntN(20),
		"review_comments": m.IntN(20), "commits": m.IntN(9), "additions": m.IntN(500), "deletions": m.IntN(200), "changed_files": m.IntN(20),
	})
	return o
}

func (m maker) repository() object {
	const name = Owner + "/" + Repo
	stars, forks, open := m.IntN(9000), m.IntN(900), m.IntN(300)
	return m.record(repoAPI, object{
		"name": Repo, "full_name": name, "owner": m.user(), "private": false, "html_url": site, "description": m.title(), "fork": false,
		"git_url": "git://github.com/" + name + ".git", "ssh_url": "git@github.com:" + name + ".git", "clone_url": site + ".git", "svn_url": site,
		"homepage": "https://example.com", "language": "Go", "size": m.IntN(1e5), "default_branch": "main", "topics": []string{"go", "shop"},
		"stargazers_count": stars, "watchers_count": stars, "watchers": stars, "forks_count": forks, "forks": forks, "open_issues_count": open, "open_issues": open,
		"is_template": false, "has_issues": true, "has_projects": true, "has_wiki": true, "has_pages": false, "has_downloads": true, "has_discussions": false,
		"archived": false, "disabled": false, "visibility": "public", "allow_forking": true, "pushed_at": m.time(), "created_at": m.time(), "updated_at": m.time(),
		"license": object{"key": "mit", "name": "MIT License", "spdx_id": "MIT", "url": api + "/licenses/mit"},
	}).link(repoAPI, `archive=/{archive_format}{/ref} assignees=/assignees{/user} blobs=/git/blobs{/sha} branches=/branches{/branch}
		collaborators=/collaborators{/collaborator} comments=/comments{/number} commits=/commits{/sha} compare=/compare/{base}...{head}
		contents=/contents/{+path} contributors deployments downloads events forks git_commits=/git/commits{/sha} git_refs=/git/refs{/sha}
		git_tags=/git/tags{/sha} hooks issue_comment=/issues/comments{/number} issue_events=/issues/events{/number} issues=/issues{/number}
		keys=/keys{/key_id} labels=/labels{/name} languages merges milestones=/milestones{/number} pulls=/pulls{/number}
		notifications=/notifications{?since,all,participating} releases=/releases{/id} stargazers statuses=/statuses/{sha}
		subscribers subscription tags teams trees=/git/trees{/sha}`)
}

// commit is not signed; a signature would add over a kilobyte.
func (m maker) commit() object {
	sha, tree, parent, user := m.sha(), m.sha(), m.sha(), m.user()
	person, url := object{"name": user["login"], "email": fmt.Sprint(user["login"], "@example.com"), "date": m.time()}, repoAPI+"/commits/"+sha
	return m.record(url, object{
		"sha": sha, "html_url": site + "/commit/" + sha, "author": user, "committer": user,
		"parents": []object{{"sha": parent, "url": repoAPI + "/commits/" + parent, "html_url": site + "/commit/" + parent}},
		"commit": object{
			"url": repoAPI + "/git/commits/" + sha, "author": person, "committer": person, "message": m.title() + "\n\n" + m.words(0, 30, " "), "comment_count": 0,
			"tree": object{"sha": tree, "url": repoAPI + "/git/trees/" + tree}, "verification": object{"verified": false, "reason": "unsigned"},
		},
	}).link(url, "comments")
}
