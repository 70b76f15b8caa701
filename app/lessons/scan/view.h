// The scan's panels, and the pictures of its rungs' causes.
#pragma once

#include "app/lessons/scan/scan.h"
#include "app/screen/rates.h"

// The pictures scan small numbers, so that a sum fits its cell.
static inline int small_input(int place) {
    return 1 + (int)(hash32((uint32_t)place) % 5);
}

// Of those from `first` up to `end`.
static inline int sum_of_small_inputs(int first, int end) {
    int sum = 0;
    for (int place = first; place < end; place++)
        sum += small_input(place);
    return sum;
}

// network_view.c. The CPU's loop is drawn as a network too.
void network_draw(Canvas *canvas, Rect box, const Scene *scene);
Steps network_steps(const Scene *scene);
void networks_draw_panel(Canvas *canvas, Rect area, const Scene *scene);
void networks_title(const Scene *scene, char title[TITLE_SIZE]);
void networks_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// three_pass_view.c
void three_pass_draw(Canvas *canvas, Rect box, const Scene *scene);
Steps three_pass_steps(const Scene *scene);

// look_back_view.c. The second pair sets a thread that looks back beside a warp that does.
void look_back_draw(Canvas *canvas, Rect box, const Scene *scene);
Steps look_back_steps(const Scene *scene);
void warp_look_back_draw(Canvas *canvas, Rect box, const Scene *scene);
Steps warp_look_back_steps(const Scene *scene);

// traffic_view.c
double scan_bytes_a_number(const Scene *scene, int mode);
void scan_traffic_draw(Canvas *canvas, Rect area, const Scene *scene);
void scan_traffic_title(const Scene *scene, char title[TITLE_SIZE]);
void scan_traffic_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// words.c
void scan_title(const Scene *scene, char title[TITLE_SIZE]);
extern const Word scan_words[];
