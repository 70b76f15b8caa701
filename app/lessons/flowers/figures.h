// The flowers' own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(filter_ms, "ms", "removing the noise");
FIGURE(pyramid_ms, "ms", "making smaller copies of the picture");
FIGURE(corners_ms, "ms", "finding the corners");
FIGURE(describe_ms, "ms", "giving each corner a descriptor");
FIGURE(match_ms, "ms", "comparing the descriptors with those of the photos, and searching an index for them");
FIGURE(verify_ms, "ms", "checking that the matched points agree on one view");
FIGURE(result_ms, "ms", "bringing the verdict back");
FIGURE(queue_ms, "ms", "the CPU's time in queueing one request for the GPU");
FIGURE(outside_ms, "ms", "a request's time before its upload starts, and after its verdict is back");
FIGURE(frames_per_s, "/s", "the frames that the window drew while requests were timed");
FIGURE(lone_latencies, "ms", "the times of requests for known photos, in a row, each served alone");
FIGURE(p99_known_ms, "ms", "the time that 99 lone requests in 100 stay under, of photos in the database");
FIGURE(latency_ms, "ms", "the median time from a request to its verdict");
FIGURE(latencies, "ms", "an even sample of those times");
FIGURE(link_per_s, "/s", "how many of these pictures the link to the GPU could carry");
FIGURE(requests, "", "the requests that were answered");
FIGURE(right, "", "verdicts that named the right photo, or rightly none");
FIGURE(wrong, "", "verdicts that named the wrong photo");
FIGURE(unknown, "", "known photos that were not recognised");
FIGURE(late, "", "verdicts that came after the deadline");
FIGURE(database_photos, "", "the photos in the database");
FIGURE(matched_photos, "", "how many of them a request is matched with");
FIGURE(inbox_waiting, "", "pictures in the inbox that have not been shown yet");
FIGURE(history, "", "the latency and the length of the queue, over the last seconds");
FIGURE(wall, "", "the outcome of each of the last requests");
FIGURE(recent, "", "a row for each request on show");
FIGURE(links, "", "the agreeing points of a request on show: x and y in each picture");
FIGURE(match, "", "the photo that a request on show was matched to");
FIGURE(corners, "", "x and y of each corner of the picture whose stages are on show");
FIGURE(bit_tests, "", "the two points of each of a descriptor's first tests, within its patch");
FIGURE(bits, "", "that descriptor");
FIGURE(photo_matches, "", "how many of that picture's corners have a clear match in each of a few photos");
FIGURE(stage_links, "", "that picture's agreeing points: x and y in each picture");
FIGURE(stage_match, "", "the photo that it was matched to");
FIGURE(guest, "", "the file name of a picture from the inbox");
FIGURE(species_off, "", "why no species is named");
FIGURE(species_photos, "", "the photos of the database that have a species");
FIGURE(species_photos_left, "", "how many of them have no embedding yet");
FIGURE(named_request, "", "the number of the request whose species the next figures are about");
FIGURE(species, "", "its species, or nothing if it is like none");
FIGURE(similarities, "", "how alike each of its nearest photos is to it");
FIGURE(nearest_species, "", "the species of one of those photos");
FIGURE(looked, "", "the share of the network's attention that each of its patches got");
