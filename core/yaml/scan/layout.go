package scan

// Layout is what an edit must know beyond the outline: the text's style, and what its aliases share.
type Layout struct {
	*Outline
	// Newline is the text's line end, and Step its width of indentation.
	Newline string
	Step    int
	JSON    bool
	// Inheritable holds the keys that a `<<` could bring in.
	Inheritable map[string]bool

	// facts is indexed by entry + 1, so that None gives the top level.
	facts []Facts
}

// Facts describes an entry's surroundings and its value.
type Facts struct {
	Children, LastChild int
	// Shared says that an alias copies the value: its own anchor or one further out is in use.
	Shared bool
	// HoldsAnchor says that the entry's text defines an anchor that is in use.
	HoldsAnchor bool
	// Merges says that the value is a mapping with a `<<`.
	Merges bool
}

// Layout is worked out on the first call, so that an edit costs what it touches and not the size of the text.
func (o *Outline) Layout() *Layout {
	o.layoutOnce.Do(func() { o.layout = newLayout(o) })
	return o.layout
}

// About returns the facts of an entry, or for None those of the top level.
func (l *Layout) About(entry int) *Facts { return &l.facts[entry+1] }

func newLayout(o *Outline) *Layout {
	l := &Layout{Outline: o, Newline: "\n", Inheritable: map[string]bool{}}
	if end := LineEnd(l.Text, 0); end < len(l.Text) {
		l.Newline = l.Text[end:NextLine(l.Text, end)]
	}
	l.JSON = len(l.Tokens) > 1 && l.Source(0) == "{" && l.Tokens[1].Kind == DoubleQuoted
	l.facts = make([]Facts, len(l.Entries)+1)
	l.findAnchors()
	for i, entry := range l.Entries {
		parent, key := l.About(entry.Parent), l.KeyText(i)
		parent.Children, parent.LastChild = parent.Children+1, i
		parent.Merges = parent.Merges || key == "<<"
		if parent.Shared || entry.Parent != None && l.KeyText(entry.Parent) == "<<" {
			l.About(i).Shared, l.Inheritable[key] = true, true
		}
		if l.Step == 0 && entry.Parent != None && l.StartsLine(entry.First) && l.StartsLine(l.Entries[entry.Parent].First) {
			l.Step = max(l.Column(i)-l.Column(entry.Parent), 0)
		}
	}
	if l.Step == 0 {
		l.Step = 2
	}
	return l
}

func (l *Layout) findAnchors() {
	anchors := map[string]int{}
	for i, token := range l.Tokens {
		if token.Kind == Anchor {
			anchors[l.Source(i)[1:]] = i
		}
		if token.Kind != Alias {
			continue
		}
		if anchor, defined := anchors[l.Source(i)[1:]]; defined {
			entry := l.EntryAt(anchor)
			l.About(entry).Shared = true
			for ; entry != None && !l.About(entry).HoldsAnchor; entry = l.Entries[entry].Parent {
				l.About(entry).HoldsAnchor = true
			}
		}
	}
}
