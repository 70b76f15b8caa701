// petalscope rung
// place:   30
// label:   prefetch
// summary: cudaMemPrefetchAsync moves pages before they are needed
// why:     A fault stalls the kernel and moves a little at a time. A prefetch moves everything
//          at the link's full rate.
// group:   managed memory
// ignores: streams chunks
// needs:   paging
