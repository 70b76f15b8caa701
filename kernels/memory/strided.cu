// petalscope rung
// place:   20
// label:   strided
// summary: threads read a stride apart
// why:     A whole sector is fetched for each float wanted from it. The rest is bandwidth
//          thrown away.
// group:   copies
// ignores: offset
