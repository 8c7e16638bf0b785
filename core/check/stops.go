package check

// StopsTool reports whether a problem is an error, or a warning of one that may come.
func (p *Problem) StopsTool() bool { return p.Severity == Error || p.Refused }
