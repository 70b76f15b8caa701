// petalscope rung
// place:   100
// label:   tuned
// summary: batches under load, and matches on tensor cores
// why:     A tensor core compares 128 pairs of descriptors in one instruction. Several requests
//          in flight keep the link busy.
