// petalscope rung
// place:   60
// label:   shared tile
// summary: turns a tile in shared memory, so both ends coalesce
// why:     The turn happens on the chip, so reads and writes both run along rows. But a tile's
//          column lies in one bank.
// group:   transposes
// ignores: stride offset
