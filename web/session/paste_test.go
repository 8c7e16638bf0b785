package session

import "testing"

func TestALinkIsFoundAmongWordsButNotInAConfig(t *testing.T) {
	const link = "https://example.org/#v1=abc-_&key=a.b"
	for text, isLink := range map[string]bool{
		link + "\n":                         true,
		"See " + link + " for mine":         true,
		"Hi,\nHere: <" + link + ">\nThanks": true,
		"## Problems\n```yaml\na: 1\n```\n[Open in confblame](<" + link + ">)\n": true,
		"# From " + link + "\nA: 1\n":                                            false,
		"docs: " + link + "\n":                                                   false,
		"DASK_A=" + link + "\nB=1":                                               false,
	} {
		want := ""
		if isLink {
			want = "#v1=abc-_&key=a.b"
		}
		equal(t, text, linkIn(text), want)
	}
}
