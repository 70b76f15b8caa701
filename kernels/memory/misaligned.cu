// petalscope rung
// place:   30
// label:   misaligned
// summary: every read is shifted by an offset
// why:     A shifted warp straddles one more sector. The next warp wants the rest of it, so the
//          cache hides most of the cost.
// group:   copies
// ignores: stride
