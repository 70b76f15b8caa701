// petalscope rung
// place:   40
// label:   texture
// summary: the same shifted reads, through a texture
// why:     Textures once had the only cache on the chip. Ordinary loads now go through the same
//          one.
// group:   copies
// ignores: stride
