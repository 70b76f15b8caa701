// Tells the measuring thread when the window is drawing, so that short samples can fall between frames.
// The window never waits for it.
#pragma once

void gate_frame_begins(void);
void gate_frame_ends(void);

// Waits, for a frame's time at most, until no frame is being drawn. The number changes with every frame.
unsigned gate_await_gap(void);
unsigned gate_now(void);
