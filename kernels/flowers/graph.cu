// petalscope rung
// place:   90
// label:   graph
// summary: a CUDA graph replays the launches
// why:     The launches are recorded once and replayed by one call. That saves time only where
//          the host was the one behind.
