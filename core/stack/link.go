package stack

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/parallel"
)

// linkVersion is the format that Fragment writes. Every earlier one must keep opening.
const linkVersion = 1

// Link is what the part of a URL after `#` says.
type Link struct {
	// Stack is nil in a link written by hand.
	Stack *Stack
	// Baseline is what Diff compares Stack with, in a link that was made there.
	Baseline *Stack
	// Configs are the template names or same-origin paths of such a link, lowest first.
	Configs []string
	// Key, Tab and Theme choose what is shown first.
	Key, Tab, Theme string
	// Embed asks for the compact read-only view.
	Embed bool
}

// Fragment returns the link without its `#`.
func (l *Link) Fragment() string {
	var parts []string
	if l.Stack != nil {
		parts = append(parts, fmt.Sprintf("v%d=%s", linkVersion, pack(l.Stack)))
	}
	if l.Baseline != nil {
		parts = append(parts, "baseline="+pack(l.Baseline))
	}
	add := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				parts = append(parts, name+"="+strings.ReplaceAll(url.QueryEscape(value), "+", "%20"))
			}
		}
	}
	add("config", l.Configs...)
	add("key", l.Key)
	add("tab", l.Tab)
	add("theme", l.Theme)
	if l.Embed {
		parts = append(parts, "embed")
	}
	return strings.Join(parts, "&")
}

// pieceBytes is how much of a stack is deflated in one go.
const pieceBytes = 1 << 20

// pack deflates a long stack in pieces, side by side. Each but the last ends in a flush, so together they are one stream.
func pack(s *Stack) string {
	pieces, level := slices.Collect(slices.Chunk(s.Marshal(false), pieceBytes)), flate.DefaultCompression
	if len(pieces) > 1 { // too long to send by mail at any level, so the wait counts for more
		level = flate.BestSpeed
	}
	parallel.Each(len(pieces), func(i int) {
		var packed bytes.Buffer
		// A valid level and a buffer cannot fail.
		deflater, _ := flate.NewWriter(&packed, level)
		_, _ = deflater.Write(pieces[i])
		if i < len(pieces)-1 {
			_ = deflater.Flush()
		} else {
			_ = deflater.Close()
		}
		pieces[i] = packed.Bytes()
	})
	return base64.RawURLEncoding.EncodeToString(slices.Concat(pieces...))
}

// withoutSentenceEnd drops the punctuation that follows a link in prose. A browser escapes `>`.
func withoutSentenceEnd(text string) string {
	for escaped := true; escaped; {
		text, escaped = strings.CutSuffix(strings.TrimRight(text, ".,;:!?')>"), "%3E")
	}
	return text
}

// ParseLink reads a whole URL or only its fragment. Names that it does not know are ignored.
func ParseLink(address string) (*Link, error) {
	fragment := withoutSentenceEnd(strings.TrimSpace(address[strings.IndexByte(address, '#')+1:]))
	link := &Link{}
	for part := range strings.SplitSeq(fragment, "&") {
		name, escaped, _ := strings.Cut(part, "=")
		value, err := url.PathUnescape(escaped)
		if err != nil {
			return nil, errDamaged
		}
		switch name {
		case "baseline":
			if link.Baseline, err = unpack(linkVersion, value); err != nil {
				return nil, err
			}
		case "config":
			link.Configs = append(link.Configs, value)
		case "key":
			link.Key = value
		case "tab":
			link.Tab = value
		case "theme":
			link.Theme = value
		case "embed":
			link.Embed = true
		default:
			digits, versioned := strings.CutPrefix(name, "v")
			if version, notNumber := strconv.Atoi(digits); versioned && notNumber == nil {
				if link.Stack, err = unpack(version, value); err != nil {
					return nil, err
				}
			}
		}
	}
	return link, nil
}

var (
	errDamaged  = errors.New("the link is damaged; ask the sender for a new one")
	errCutShort = errors.New("the link is cut short, as mail and chat programs do to long ones; copy all of it, or ask for the saved stack as a file")
)

func unpack(version int, data string) (*Stack, error) {
	if version > linkVersion {
		return nil, fmt.Errorf("the link was made by a newer confblame (format v%d; this one reads up to v%d); update to open it", version, linkVersion)
	}
	data = strings.TrimRight(data, "=")
	if len(data)%4 == 1 { // no whole byte ends here
		return nil, errCutShort
	}
	packed, err := base64.RawURLEncoding.DecodeString(data)
	if err != nil || version < 1 {
		return nil, errDamaged
	}
	var text strings.Builder
	_, err = io.Copy(&text, io.LimitReader(flate.NewReader(bytes.NewReader(packed)), MaxStackBytes+1))
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errCutShort
	case err != nil:
		return nil, errDamaged
	}
	s, err := Parse(text.String())
	if errors.Is(err, ErrNotStack) {
		return nil, errDamaged
	}
	return s, err
}
