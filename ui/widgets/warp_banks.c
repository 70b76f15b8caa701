// A warp against the banks of shared memory.
#include "ui/widgets/warp.h"

enum { BANK_GAP = 4, NARROWEST_NUMBERED_BANK = 36, NUMBER_EVERY = 4 };

static int bank_of(int64_t address) {
    return (int)(address / BANK_BYTES % SHARED_BANKS);
}

// A wide access takes several banks. Lanes with one address get one answer, so they count once.
static void count_words(const WarpAccess *access, int words[SHARED_BANKS]) {
    for (int lane = 0; lane < WARP_LANES; lane++) {
        int64_t address = access->address[lane];
        bool is_new = address >= 0;
        for (int earlier = 0; earlier < lane && is_new; earlier++)
            is_new =
                access->address[earlier] < 0 || access->address[earlier] / BANK_BYTES != address / BANK_BYTES;
        for (int byte = 0; is_new && byte < access->width; byte += BANK_BYTES)
            words[bank_of(address + byte)]++;
    }
}

static Ink bank_ink(const WarpAccess *access, int words) {
    return words == 0 ? INK_RAISED : words > 1 && access->bank_conflict_ways > 1 ? INK_FAULT : INK_KERNEL;
}

void draw_warp_banks(Canvas *canvas, Rect box, const WarpAccess *access) {
    bool numbers_fit = column_of(box, 0, SHARED_BANKS, BANK_GAP).w >= NARROWEST_NUMBERED_BANK;
    Rect numbers = cut_bottom(&box, numbers_fit ? 0 : 28);
    Rect threads = cut_top(&box, fmin(38, box.h * 0.2)), banks = cut_bottom(&box, fmin(56, box.h * 0.33));
    int words[SHARED_BANKS] = {0};
    count_words(access, words);
    for (int lane = 0; lane < WARP_LANES; lane++)
        if (access->address[lane] >= 0) {
            int bank = bank_of(access->address[lane]);
            draw_warp_link(canvas, warp_thread_box(threads, lane), column_of(banks, bank, SHARED_BANKS, 0),
                           bank_ink(access, words[bank]));
        }
    draw_warp_threads(canvas, threads, access);
    for (int bank = 0; bank < SHARED_BANKS; bank++) {
        Rect cell = column_of(banks, bank, SHARED_BANKS, 0);
        canvas_fill(canvas, inset(cell, BANK_GAP / 2.0, 0), 4, bank_ink(access, words[bank]));
        TextStyle style = {.ink = numbers_fit && words[bank] ? INK_ON_CHART : INK_MUTED,
                           .align = ALIGN_CENTRE};
        if (numbers_fit)
            canvas_text(canvas, cell, style, "%d", bank);
        else if (bank % NUMBER_EVERY == 0)
            canvas_text(canvas, centred(column_of(numbers, bank, SHARED_BANKS, 0), 40, numbers.h), style,
                        "%d", bank);
        if (canvas_is_pointed_at(canvas, cell))
            canvas_hint(canvas, "bank %d: asked for %d of its words", bank, words[bank]);
    }
}
