// petalscope rung
// place:   40
// label:   pooled
// summary: the GPU's buffers are kept between trips
// why:     Buffers that are kept cost no call to the driver. The copies remain.
