// Lesson 7: matrix multiply, from a C loop to tensor cores and MPI.
#pragma once

#include "app/lessons/matmul/shared.h"
#include "app/measure/job.h"
#include "kernels/matmul/problem/order.h"

extern Lesson matmul_lesson;
extern const Experiment matmul_experiment;

// Whether it launches a kernel of its own, from this program.
static inline bool has_own_kernel(const Mode *mode) {
    return mode->gpus > 0 && !*mode_says(mode, "program") && !rung_needs(mode, "library");
}

// How a rung multiplies: floats on the ordinary cores, floats in two parts on the tensor cores, or halves.
typedef enum { PRECISION_FP32, PRECISION_SPLIT_TF32, PRECISION_FP16, PRECISIONS } Precision;
enum { TF32_PASSES = 3 };

static inline Precision precision_of(const Mode *mode) {
    return takes_halves(mode)                 ? PRECISION_FP16
           : rung_needs(mode, "tensor-cores") ? PRECISION_SPLIT_TF32
                                              : PRECISION_FP32;
}

// The most GFLOP/s that the record's GPU can reach that way.
static inline double matmul_roof(const Record *record, Precision precision) {
    return precision == PRECISION_FP16         ? record_figure(record, figure_fp16_gflop_per_s)
           : precision == PRECISION_SPLIT_TF32 ? record_figure(record, figure_tf32_gflop_per_s) / TF32_PASSES
                                               : record_figure(record, figure_fp32_gflop_per_s);
}

// warp.c. For a rung whose picture is a warp, the CPU runner says what that warp touches.
enum { WARP_OF_A, WARP_OF_B, WARP_OF_C, WARP_REQUESTS, WATCHED_SIDE = 128 };
void matmul_add_warp(Record *record);

// helpers.c: the modes that other programs run.
const char *openacc_why_unavailable(const Machine *machine);
const char *mpi_why_unavailable(const Machine *machine);
bool matmul_run_helper(const Job *job, Record *record, Error *error);

// view.c: the main panel.
void matmul_draw(Canvas *canvas, Rect area, const Scene *scene);
Steps matmul_steps(const Scene *scene);
void matmul_title(const Scene *scene, char title[TITLE_SIZE]);
void matmul_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// roofline_view.c
void matmul_draw_roofline(Canvas *canvas, Rect area, const Scene *scene);
void matmul_roofline_title(const Scene *scene, char title[TITLE_SIZE]);
void matmul_roofline_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// precision_view.c
void matmul_draw_precision(Canvas *canvas, Rect area, const Scene *scene);
void matmul_precision_title(const Scene *scene, char title[TITLE_SIZE]);
void matmul_precision_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// fragments_view.c
void matmul_draw_fragments(Canvas *canvas, Rect area, const Scene *scene);
Steps matmul_fragments_steps(const Scene *scene);
void matmul_fragments_title(const Scene *scene, char title[TITLE_SIZE]);
void matmul_fragments_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// timeline_view.c
void matmul_draw_timeline(Canvas *canvas, Rect area, const Scene *scene);
void matmul_timeline_title(const Scene *scene, char title[TITLE_SIZE]);
void matmul_timeline_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// order_view.c
void matmul_draw_order(Canvas *canvas, Rect area, const Scene *scene);
void matmul_order_title(const Scene *scene, char title[TITLE_SIZE]);
void matmul_order_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

extern const Word matmul_words[];
