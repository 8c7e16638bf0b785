package tree

// Fate is what became of a definition in the merge.
type Fate uint8

// The fates. The first three leave the definition wholly or partly in effect.
const (
	// InEffect is the winner's fate. It never appears in a History.
	InEffect Fate = iota
	// Merged is a mapping whose entries went into the result one by one.
	Merged
	// Joined is a list whose items went into the result.
	Joined
	// Overridden lost to a higher definition.
	Overridden
	// Cut was dropped by a higher key with the Override flag.
	Cut
	// Ignored stands above a mapping that it cannot replace.
	Ignored
	// Repeated lost to the same key, or its twin spelling, in its own mapping.
	Repeated
	// Displaced lost to the value of the key's old name.
	Displaced
	// Deleted was taken out of the result, key and all, by a higher null.
	Deleted
)

// Lost reports whether nothing of the definition reached the result.
func (f Fate) Lost() bool { return f >= Overridden }

// Definition is one place where a key was given a value, and what came of it.
// The History of its Node is not consulted: histories are flat.
type Definition struct {
	Node *Node
	Fate Fate
}

// Over returns a copy of n that has beaten loser, and so everything in loser's history.
func (n *Node) Over(loser *Node, fate Fate) *Node {
	winner := n.Clone()
	winner.History = AppendHistory(n.History[:len(n.History):len(n.History)], loser, fate)
	return winner
}

// AppendHistory appends n with its fate, then n's own history. What n was
// merged from shares n's fate.
func AppendHistory(history []Definition, n *Node, fate Fate) []Definition {
	history = append(history, Definition{n, fate})
	for _, earlier := range n.History {
		if fate.Lost() && !earlier.Fate.Lost() {
			earlier.Fate = fate
		}
		history = append(history, earlier)
	}
	return history
}
