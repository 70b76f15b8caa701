// Reads a rung's hardware counters, in runs of their own that nothing times.
#pragma once

#include "app/measure/sampling.h"
#include "app/record/counter.h"
#include "kernels/trace/profiler.h"

// Whether the job's rung names a counter, and the record has none yet. The screen's first result does not
// wait for them, so then this only marks the record incomplete.
bool counters_are_due(const Job *job, Record *record);

// The benchmark's sample is run several times, after its reset and with a cold L2. It must launch the same
// work each time, and wait for it. Where the driver refuses, the record says why, and gets the CPU runner's
// counts. False only if the benchmark fails.
bool counters_add(const Job *job, Benchmark benchmark, Record *record, Error *error);

// The same for any work, with nothing to stand in. The error is a refusal where the driver refuses.
bool counters_read(CountedWork work, Record *record, Error *error);

// Sectors and bank conflict ways of the record's rung, as the CPU runner counts them at those knobs.
bool counters_add_from_runner(Record *record, const Settings *settings, Error *error);

// Whether this user may read this GPU's counters.
bool counters_can_be_read(Error *why_not);
