// A warp against the sectors of global memory.
#include "base/format.h"
#include "ui/widgets/warp.h"

enum { FEWEST_SECTORS_SHOWN = 4, NARROWEST_CELL = 6, SCALE_LABEL_WIDTH = 130 };
static const double GAP_IN_SECTORS = 0.7;

SectorStrip sector_strip(Rect box, int64_t first_sector, int sectors) {
    sectors = CLAMP(sectors, 1, MOST_SECTORS_TO_SCALE);
    return (SectorStrip){box, box.w / sectors, .run_count = 1, .runs = {{first_sector, sectors}}};
}

SectorStrip sector_strip_for(Rect box, const WarpAccess *access) {
    int64_t sectors[WARP_LANES] = {0};
    int count = warp_sectors(access, sectors);
    int64_t span = sectors[MAX(count - 1, 0)] - sectors[0] + 1;
    if (span <= MOST_SECTORS_TO_SCALE)
        return sector_strip(box, sectors[0], MAX((int)span, FEWEST_SECTORS_SHOWN));
    SectorStrip strip = {box};
    for (int i = 0; i < count; i++) {
        if (i == 0 || sectors[i] > sectors[i - 1] + 1)
            strip.runs[strip.run_count++].first = sectors[i];
        strip.runs[strip.run_count - 1].sectors++;
    }
    strip.sector_width = box.w / (count + (strip.run_count - 1) * GAP_IN_SECTORS);
    strip.gap_width = strip.sector_width * GAP_IN_SECTORS;
    return strip;
}

// Sectors stand a little apart, so that they can be counted.
static Rect sector_box(const SectorStrip *strip, int64_t sector) {
    double x = strip->box.x;
    for (int run = 0; run < strip->run_count; run++) {
        int64_t along = sector - strip->runs[run].first;
        if (along >= 0 && along < strip->runs[run].sectors) {
            Rect box = {x + (double)along * strip->sector_width, strip->box.y, strip->sector_width,
                        strip->box.h};
            return inset(box, fmin(6, 0.06 * box.w), 0);
        }
        x += strip->runs[run].sectors * strip->sector_width + strip->gap_width;
    }
    return (Rect){.x = NAN};
}

Rect strip_place(const SectorStrip *strip, int64_t address, int bytes) {
    Rect sector = sector_box(strip, address / SECTOR_BYTES);
    double byte_width = sector.w / SECTOR_BYTES;
    return (Rect){sector.x + (double)(address % SECTOR_BYTES) * byte_width, sector.y, bytes * byte_width,
                  sector.h};
}

// Where an element is wide enough, it is a cell of its own. Where it is very narrow, it stays visible.
static void draw_cell(Canvas *canvas, Rect place, Ink ink, double opacity) {
    Rect cell = place.w >= NARROWEST_CELL ? inset(place, fmin(1.5, 0.08 * place.w), 0) : place;
    cell.w = fmax(cell.w, 2);
    canvas_tint(canvas, cell, place.w >= 3 * NARROWEST_CELL ? 4 : 0, ink, opacity);
}

static void draw_sector(Canvas *canvas, const SectorStrip *strip, int64_t sector, int width, bool fetched) {
    int cell_bytes = strip->sector_width * width / SECTOR_BYTES >= NARROWEST_CELL ? width : SECTOR_BYTES;
    for (int byte = 0; byte < SECTOR_BYTES; byte += cell_bytes)
        draw_cell(canvas, strip_place(strip, sector * SECTOR_BYTES + byte, cell_bytes),
                  fetched ? INK_FAULT : INK_RAISED, fetched ? WASTE_OPACITY : 1);
}

static bool is_fetched(int64_t sector, const WarpAccess *accesses, int count) {
    for (const WarpAccess *access = accesses; access < accesses + count; access++)
        for (int lane = 0; lane < WARP_LANES; lane++)
            if (access->address[lane] >= 0 && access->address[lane] / SECTOR_BYTES == sector)
                return true;
    return false;
}

static void draw_gap_mark(Canvas *canvas, const SectorStrip *strip, int run_after) {
    Rect next = sector_box(strip, strip->runs[run_after].first);
    double middle = next.x - (strip->sector_width - next.w + strip->gap_width) / 2;
    double step = fmin(14, strip->gap_width / 3.5);
    for (int dot = -1; dot <= 1; dot++)
        canvas_dot(canvas, (Point){middle + dot * step, next.y + next.h / 2}, step / 3, INK_MUTED);
}

void draw_strip(Canvas *canvas, const SectorStrip *strip, const WarpAccess *accesses, int count) {
    int width = count > 0 ? CLAMP(accesses[0].width, 1, SECTOR_BYTES) : BANK_BYTES;
    for (int run = 0; run < strip->run_count; run++) {
        for (int i = 0; i < strip->runs[run].sectors; i++) {
            int64_t sector = strip->runs[run].first + i;
            draw_sector(canvas, strip, sector, width, is_fetched(sector, accesses, count));
        }
        if (run > 0)
            draw_gap_mark(canvas, strip, run);
    }
    for (const WarpAccess *access = accesses; access < accesses + count; access++)
        for (int lane = 0; lane < WARP_LANES; lane++)
            if (access->address[lane] >= 0)
                draw_cell(canvas, strip_place(strip, access->address[lane], access->width), INK_KERNEL, 1);
}

static void draw_gap_sizes(Canvas *canvas, Rect row, const SectorStrip *strip) {
    double least = INFINITY, most = 0;
    for (int run = 1; run < strip->run_count; run++) {
        double apart = (double)(strip->runs[run].first - strip->runs[run - 1].first) * SECTOR_BYTES;
        least = fmin(least, apart);
        most = fmax(most, apart);
    }
    bool alike = most - least <= SECTOR_BYTES;
    canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE},
                "··· is a gap: these pieces of memory lie %s%s%s apart",
                alike ? "" : format_bytes(least).text, alike ? "" : " to ", format_bytes(most).text);
}

void draw_strip_scale(Canvas *canvas, Rect row, const SectorStrip *strip) {
    if (strip->run_count > 1) {
        draw_gap_sizes(canvas, row, strip);
        return;
    }
    int step = 1;
    while (step * strip->sector_width < SCALE_LABEL_WIDTH && step < MOST_SECTORS_TO_SCALE)
        step *= 2;
    for (int i = 0; i < strip->runs[0].sectors; i += step) {
        int64_t sector = strip->runs[0].first + i;
        Rect label = {sector_box(strip, sector).x, row.y, 2 * SCALE_LABEL_WIDTH, row.h};
        g_autofree char *text =
            g_strconcat(i == 0 ? "byte " : "", format_count((double)sector * SECTOR_BYTES).text, NULL);
        TextStyle style = {.ink = INK_MUTED};
        double end = label.x + 8 + canvas_text_width(canvas, style, text);
        if (end > fmin(strip->box.x + strip->box.w, label.x + step * strip->sector_width))
            continue;
        canvas_fill(canvas, inset(cut_left(&label, 2), 0, 5), 0, INK_BAR);
        cut_left(&label, 6);
        canvas_text(canvas, label, style, "%s", text);
    }
}

void draw_strip_links(Canvas *canvas, Rect threads, const SectorStrip *strip, const WarpAccess *access) {
    for (int lane = 0; lane < WARP_LANES; lane++)
        if (access->address[lane] >= 0)
            draw_warp_link(canvas, warp_thread_box(threads, lane),
                           strip_place(strip, access->address[lane], access->width), INK_KERNEL);
}

void draw_warp_sectors(Canvas *canvas, Rect box, const WarpAccess *access) {
    Rect scale = cut_bottom(&box, LINE_HEIGHT), threads = cut_top(&box, fmin(38, box.h * 0.2));
    SectorStrip strip = sector_strip_for(cut_bottom(&box, fmin(56, box.h * 0.33)), access);
    draw_strip_links(canvas, threads, &strip, access);
    draw_warp_threads(canvas, threads, access);
    draw_strip(canvas, &strip, access, 1);
    draw_strip_scale(canvas, scale, &strip);
}
