// The debugging lesson's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(symptom, "", "what the program does when it runs on its own");
FIGURE(report, "", "compute-sanitizer's first finding, and its summary");
FIGURE(findings, "", "how many findings it had");
FIGURE(line, "", "the line of source that the first finding names");
