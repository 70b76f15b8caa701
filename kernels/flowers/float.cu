// petalscope rung
// place:   50
// label:   float maths
// summary: luminance in float, not double
// why:     Most GPUs have few double-precision units. A data-centre GPU has many, so there the
//          gain is small.
