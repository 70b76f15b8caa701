// petalscope rung
// place:   50
// label:   naive
// summary: reads along rows and writes down columns
// why:     The reads run along a row. Each write lands in a different row, and so in a sector
//          of its own.
// group:   transposes
// ignores: stride offset
