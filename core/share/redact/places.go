package redact

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/yaml/scan"
)

var (
	// pairKeys hold the name, and valueKeys the value, in a pair such as `{name: API_TOKEN, value: x}`.
	pairKeys  = setOf("name key Name Key ParameterKey var variable option parameter property")
	valueKeys = setOf("v value Value ParameterValue val values content default")
	// certificates stand beside a private key.
	certificates = setOf("cert crt certificate")
	// sampleKeywords hold the values in a schema that are as good as settings, and textKeywords all others that are no rule.
	sampleKeywords = setOf("default const examples")
	textKeywords   = setOf("enum description title $comment")
)

// privateKey is the name that a bare `key` gets from its neighbours.
const privateKey = "private key"

// place is what the position of an entry says of its value.
type place struct {
	// name is the entry's key. An item has that of its list, and the value of a pair has the pair's.
	name     string
	strength strength
	// keyword is the entry's own key, or its list's. isNoun says that it names a secret itself.
	keyword string
	isNoun  bool
	// isAlone marks a `key` that is not the name in a pair or a reference.
	isAlone bool
	// among is the key of a collection of secrets that the entry stands in.
	among string
	// anchor is the alias that leads to the entry or to the nearest one around it.
	anchor string
}

func (p *place) rename(name string) { p.name, p.strength = name, strengthOf(name) }

func (p *place) isSecret() bool { return p.among != "" || p.strength > doubtful }

// siblings is what the entries of a mapping say of each other.
type siblings struct {
	hasValue, hasName, hasCertificate, isManifest bool
	// pairName is the name in a pair.
	pairName string
}

// findSiblings notes the mappings that have a value, a key or the kind Secret.
func (d *document) findSiblings() {
	d.siblings = map[int]siblings{}
	for i, entry := range d.Entries {
		if key := d.KeyText(i); valueKeys.has(key) || strings.EqualFold(key, "key") || key == "kind" && d.shortValue(i) == "Secret" {
			found := d.siblings[entry.Parent]
			found.hasValue, found.isManifest = found.hasValue || valueKeys.has(key), found.isManifest || key == "kind"
			d.siblings[entry.Parent] = found
		}
	}
	for i := 0; len(d.siblings) > 0 && i < len(d.Entries); i++ {
		found, isNoted := d.siblings[d.Entries[i].Parent]
		if !isNoted {
			continue
		}
		key, value := d.KeyText(i), d.shortValue(i)
		found.hasName, found.hasCertificate = found.hasName || key == "name" || key == "secretName", found.hasCertificate || certificates.has(key)
		switch {
		case !found.hasValue, value == "", valueKeys.has(key), strengthOf(found.pairName) > harmless, key == "kind" && value == "Secret":
		case pairKeys.has(key) || isName(value) && strengthOf(key) == harmless && strengthOf(value) > harmless:
			found.pairName = value
		}
		d.siblings[d.Entries[i].Parent] = found
	}
}

// shortValue returns an entry's value if that is one token.
func (d *document) shortValue(entry int) string {
	if e := d.Entries[entry]; e.Last == e.Indicator+1 {
		return d.Unquoted(e.Last)
	}
	return ""
}

// topPlace is that of the whole text. A file that is named after a section holds it even without the heading.
func (d *document) topPlace() place {
	if stem := strings.TrimSuffix(path.Base(d.Name), path.Ext(d.Name)); d.isSection(stem) {
		return place{among: stem}
	}
	return place{}
}

// placeOf returns the place of an entry within that of its parent. It is called for each entry in turn.
func (d *document) placeOf(i int, outer *place) place {
	entry, at := d.Entries[i], *outer
	key, strength := strings.TrimSuffix(d.KeyText(i), ":"), harmless
	if d.Key(i) != scan.None && key != "<<" {
		strength, at.isAlone = strengthOf(key), false
		at.name, at.strength, at.keyword, at.isNoun = key, strength, key, strength > doubtful && isSecretNoun(key)
	}
	switch {
	case d.Kind == Schema:
		if sampleKeywords.has(key) || textKeywords.has(key) {
			at.name, at.strength = outer.name, outer.strength
		}
	case entry.Indicator == scan.None && d.isSecretPlace(i-1) && d.Key(i-1) != scan.None && d.Entries[i-1].Parent == entry.Parent:
		at = d.secretPlaces[i-1] // what a comma cut off, as in `{password: a,b}`
	case valueKeys.has(key) && d.siblings[entry.Parent].pairName != "":
		at.rename(d.siblings[entry.Parent].pairName)
	case d.isSection(key), strength > doubtful && namesSecrets(key), (key == "data" || key == "stringData") && d.siblings[entry.Parent].isManifest:
		at.among = key
	case strings.EqualFold(key, "key"):
		// It names something, unless a certificate or its parent says otherwise: `encryption: {key: x}`.
		switch s := d.siblings[entry.Parent]; {
		case s.hasCertificate, !s.hasValue && !s.hasName && isKindOfKey(outer.keyword):
			at.rename(privateKey)
		case !s.hasValue && !s.hasName:
			at.isAlone = true
		}
	case outer.isNoun && strength == harmless && !descriptions.has(lastWord(key)) && !pairKeys.has(key):
		at.rename(outer.keyword) // `password: {prod: x}`
	}
	if value := d.Value(i); value <= entry.Last && d.Is(value, scan.Anchor) {
		at.anchor = "*" + d.Source(value)[1:]
		d.inAlias(at.anchor, &place{anchor: outer.anchor})
	}
	if at.isSecret() && d.Kind != Schema {
		d.secretPlaces[i] = at
	}
	return at
}

// isKindOfKey reports whether a parent's name makes a secret of its `key`, as `tls` does and `existingSecret` does not.
func isKindOfKey(parent string) bool {
	return keyKinds.has(lastWord(parent)) && !slices.Contains(splitWords(parent), "existing")
}

func (d *document) isSecretPlace(entry int) bool {
	_, isSecret := d.secretPlaces[entry]
	return isSecret
}
