// petalscope rung
// place:   40
// label:   one stream
// summary: upload, add and download, one after another
// why:     A stream does one thing at a time. While the upload runs, the cores and the way back
//          lie idle.
// group:   explicit copies
// ignores: streams chunks
