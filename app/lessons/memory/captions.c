// The words that the memory lesson's pictures share.
#include "app/lessons/memory/view.h"

const Word memory_words[] = {
    {"useful GB/s",
     "The bytes that the program wants, read plus written, in a second. Bytes that are fetched "
     "for nothing do not count."},
    {"copy rate", "The GB/s of cudaMemcpy within this GPU, which is about all that its memory can do."},
    {"offset", "The number of floats by which every read is shifted along the array."},
    {"misaligned", "The warp's first float is not at the start of a sector."},
    {"texture", "An array that a kernel reads through the texture unit, as graphics programs read pictures."},
    {"texture unit", "Hardware that checks an index against the array's ends, and can convert or blend what "
                     "it reads."},
    {"load unit", "Hardware that carries out a warp's ordinary reads of memory."},
    {"transpose", "To turn a matrix so that its rows become columns. It is stored row after row.",
     "transpos(e|es|ed|ing)"},
    {"padded", "Each row has a spare float at its end, which only moves the rows after it along.",
     "padd(ed|ing)|spare"},
    {0},
};

void draw_caption(Canvas *canvas, Rect *row, Ink ink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cut_left(row, canvas_text(canvas, *row, (TextStyle){.size = CAPTION_SIZE, .ink = ink}, "%s", text) + 10);
}

// With the digit that an eighth needs.
ShortText format_share_used(const WarpAccess *access) {
    ShortText share = format_round(100 * warp_share_used(access));
    g_strlcat(share.text, " %", sizeof share.text);
    return share;
}

Verdict sectors_verdict(const WarpAccess *access) {
    int sectors = warp_sectors(access, NULL);
    double used = warp_share_used(access);
    Verdict verdict = {.ink = used < 1 ? INK_BAD : INK_GOOD};
    g_snprintf(verdict.text, sizeof verdict.text, "%d sector%s, %s used", sectors, sectors == 1 ? "" : "s",
               used < 1 ? format_share_used(access).text : "all");
    return verdict;
}

Verdict banks_verdict(const WarpAccess *access) {
    Verdict verdict = {"no bank conflict", INK_GOOD};
    if (access->bank_conflict_ways > 1) {
        g_snprintf(verdict.text, sizeof verdict.text, "a %d-way bank conflict", access->bank_conflict_ways);
        verdict.ink = INK_BAD;
    }
    return verdict;
}

void draw_verdict(Canvas *canvas, Rect *row, Verdict verdict) {
    TextStyle style = {.size = CAPTION_SIZE, .ink = verdict.ink, .bold = true};
    cut_left(row, canvas_text(canvas, *row, style, "%s", verdict.text) + GAP);
}

void draw_waste_legend(Canvas *canvas, Rect *row, const char *wasted) {
    TextStyle style = {.ink = INK_MUTED, .align = ALIGN_RIGHT};
    cut_right(row, GAP);
    cut_right(row, canvas_text(canvas, *row, style, "%s", wasted) + 8);
    canvas_tint(canvas, centred(cut_right(row, 18), 18, 18), 4, INK_FAULT, WASTE_OPACITY);
    cut_right(row, 22);
    draw_legend_key(canvas, row, INK_KERNEL, "used");
}

bool draw_why_no_warp(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return true;
    if (!record_has_warp(scene->record))
        draw_notice(canvas, draw_panel(canvas, area, NULL), INK_MUTED,
                    "The CPU runner has not drawn this rung's warp", NAN);
    return !record_has_warp(scene->record);
}
