package parallel_test

import (
	"slices"
	"testing"

	"github.com/confblame/confblame/core/parallel"
)

func TestEachDoesEveryPieceOnce(t *testing.T) {
	for _, count := range []int{0, 1, 1000} {
		done := make([]int, count)
		parallel.Each(count, func(i int) { done[i]++ })
		if !slices.Equal(done, slices.Repeat([]int{1}, count)) {
			t.Errorf("%d pieces were done %v times", count, done)
		}
	}
}
