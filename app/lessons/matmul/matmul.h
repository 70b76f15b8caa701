// Lesson 7: matrix multiply, from a C loop to tensor cores and MPI.
#pragma once

#include "app/lessons/matmul/figures.h"
#include "app/measure/job.h"
#include "kernels/matmul/matmul.h"

extern Lesson matmul_lesson;

// From MATMUL_NAIVE they follow Gemm, and from MATMUL_MPI_BLAS RingMode.
enum {
    MATMUL_SERIAL,
    MATMUL_OPENMP,
    MATMUL_BLAS,
    MATMUL_OPENACC,
    MATMUL_NAIVE,
    MATMUL_COALESCED,
    MATMUL_SHARED,
    MATMUL_REGISTERS,
    MATMUL_TUNED,
    MATMUL_TENSOR,
    MATMUL_CUBLAS,
    MATMUL_MPI_BLAS,
    MATMUL_MPI_COPY,
    MATMUL_MPI_MAPPED,
    MATMUL_MPI_PINNED,
    MATMUL_MODES
};

enum { MATMUL_N, MATMUL_RANKS, MATMUL_KNOBS };

// measure.c
bool matmul_poll(void *cache, const Job *job, Record *record, Error *error);

// helpers.c: the modes that other programs run.
const char *openacc_why_unavailable(const Machine *machine);
const char *mpi_why_unavailable(const Machine *machine);
bool matmul_run_helper(const Job *job, Record *record, Error *error);

// view.c, chart_view.c, roofline_view.c and tiles_view.c
void matmul_draw(Canvas *canvas, Rect area, const Scene *scene);
void matmul_title(const Scene *scene, char title[TITLE_SIZE]);
void matmul_draw_chart(Canvas *canvas, Rect box, const Scene *scene);
void matmul_draw_roofline(Canvas *canvas, Rect box, const Scene *scene);
void matmul_draw_tiles(Canvas *canvas, Rect box, const Scene *scene);
