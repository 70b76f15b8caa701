// One sweep of the animation as MP4 or GIF, through ffmpeg.
#pragma once

#include "app/present/app.h"

// `extension` is mp4 or gif.
GBytes *video_of(App *app, const char *extension, Error *error);
