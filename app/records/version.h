// What marks a recording, for the program and its helpers alike.
#pragma once

#define RECORDING_FORMAT "petalscope-recording"

enum { RECORDING_VERSION = 1 };
