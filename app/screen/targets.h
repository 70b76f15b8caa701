// What a click on the frame can ask for. Each is also the command of that number.
#pragma once

enum { TARGET_LESSON, TARGET_MOVE_LESSON, TARGET_MODE, TARGET_KNOB, TARGET_TIMELINE, TARGETS };
