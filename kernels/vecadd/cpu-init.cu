// petalscope rung
// place:   10
// label:   CPU init
// summary: the CPU fills a and b, so the kernel faults them in
// why:     The CPU touches the pages first, so they live in its memory. The kernel then stalls
//          on each one until it has moved.
// group:   managed memory
// ignores: streams chunks
// needs:   paging
