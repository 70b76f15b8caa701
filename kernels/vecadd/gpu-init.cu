// petalscope rung
// place:   20
// label:   GPU init
// summary: a kernel fills a and b, so they start on the GPU
// why:     A page is placed where it is first touched. Filling a and b on the GPU leaves
//          nothing to move there.
// group:   managed memory
// ignores: streams chunks
// needs:   paging
