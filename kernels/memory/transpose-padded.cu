// petalscope rung
// place:   70
// label:   padded tile
// summary: one spare word a row puts a column in 32 banks
// why:     With one spare word a row, each row starts in the next bank. A column is then read
//          in one go.
// group:   transposes
// ignores: stride offset
