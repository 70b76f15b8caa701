// The frame and its shapes.
#include "base/log.h"
#include "ui/svg/drawing.h"

Svg *svg_new(SvgKind kind) {
    Svg *svg = g_new(Svg, 1);
    *svg = (Svg){.kind = kind,
                 .elements = g_string_new(NULL),
                 .hints = g_string_new(NULL),
                 .targets = g_string_new(NULL),
                 .code.tokens = g_string_new(NULL),
                 .pictures = g_array_new(false, false, sizeof(PagePicture)),
                 .numbers_by_note = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 .numbers_by_bytes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 .kept_pictures = g_ptr_array_new_with_free_func((GDestroyNotify)picture_unref)};
    return svg;
}

void svg_free(Svg *svg) {
    g_string_free(svg->elements, true);
    g_string_free(svg->hints, true);
    g_string_free(svg->targets, true);
    g_string_free(svg->code.tokens, true);
    g_array_unref(svg->pictures);
    g_hash_table_unref(svg->numbers_by_note);
    g_hash_table_unref(svg->numbers_by_bytes);
    g_ptr_array_unref(svg->kept_pictures);
    g_free(svg);
}

// A tenth of a pixel is as fine as anyone can see.
static void add_rounded(GString *out, double value) {
    long tenths = labs(lround(value * 10));
    char digits[32];
    g_snprintf(digits, sizeof digits, tenths % 10 ? "%s%ld.%ld" : "%s%ld", value < 0 ? "-" : "", tenths / 10,
               tenths % 10);
    g_string_append(out, digits);
}

void svg_add_number(GString *out, const char *name, double value) {
    g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"");
    add_rounded(out, value);
    g_string_append_c(out, '"');
}

void svg_add_box(GString *out, Rect box) {
    svg_add_number(out, "x", box.x);
    svg_add_number(out, "y", box.y);
    svg_add_number(out, "width", fmax(0, box.w));
    svg_add_number(out, "height", fmax(0, box.h));
}

// XML has no way to hold a control character, U+FFFE or U+FFFF.
void svg_add_escaped(GString *out, const char *text) {
    g_autofree char *plain = printable(text);
    g_autoptr(GString) allowed = g_string_new(plain);
    g_string_replace(allowed, "\xef\xbf\xbe", "?", 0);
    g_string_replace(allowed, "\xef\xbf\xbf", "?", 0);
    g_autofree char *escaped = g_markup_escape_text(allowed->str, -1);
    g_string_append(out, escaped);
}

// `how` is "fill" or "stroke".
static void add_paint(const Svg *svg, GString *out, const char *how, Paint paint, const char *kind) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (svg->kind == SVG_PAGE)
        g_string_append_printf(out, " class=\"ink%d%s%s\"", paint.ink, kind ? " " : "", kind ? kind : "");
    else
        g_string_append_printf(out, " %s=\"#%06x\"", how, theme_colour(svg->setup.theme, paint.ink));
    if (paint.opacity < 1)
        g_string_append_printf(out, " opacity=\"%s\"",
                               g_ascii_formatd(digits, sizeof digits, "%.2f", paint.opacity));
}

void svg_add_fill(const Svg *svg, GString *out, Paint paint, const char *kind) {
    add_paint(svg, out, "fill", paint, kind);
}

static void end_stroked(Svg *svg, double width, Paint paint) {
    add_paint(svg, svg->elements, "stroke", paint, "stroked");
    svg_add_number(svg->elements, "stroke-width", width);
    g_string_append(svg->elements, svg->kind == SVG_FILE ? " fill=\"none\"/>\n" : "/>\n");
}

void svg_begin(Svg *svg, CanvasSetup setup, Rect whole) {
    svg->setup = setup;
    svg->whole = whole;
    svg->frame++;
    g_string_truncate(svg->elements, 0);
    svg->row.start = (Point){NAN, NAN};
    svg_begin_layer(svg);
    if (svg->kind == SVG_FILE)
        svg_fill(svg, whole, 0, (Paint){INK_BACKGROUND, 1});
}

void svg_begin_layer(Svg *svg) {
    g_string_truncate(svg->hints, 0);
    g_string_truncate(svg->targets, 0);
}

static void start_rect(GString *out, Rect rect, double radius) {
    radius = fmin(radius, fmin(rect.w, rect.h) / 2);
    g_string_append(out, "<rect");
    svg_add_box(out, rect);
    if (radius >= 1)
        svg_add_number(out, "rx", radius);
}

void svg_fill(Svg *svg, Rect rect, double radius, Paint paint) {
    start_rect(svg->elements, rect, radius);
    svg_add_fill(svg, svg->elements, paint, NULL);
    g_string_append(svg->elements, "/>\n");
}

void svg_outline(Svg *svg, Rect rect, double radius, double width, Paint paint) {
    start_rect(svg->elements, rect, radius);
    end_stroked(svg, width, paint);
}

void svg_path(Svg *svg, const Point *points, int count, double width, Paint paint, bool dashed) {
    g_string_append(svg->elements, "<polyline points=\"");
    for (int i = 0; i < count; i++) {
        g_string_append(svg->elements, i > 0 ? " " : "");
        add_rounded(svg->elements, points[i].x);
        g_string_append_c(svg->elements, ',');
        add_rounded(svg->elements, points[i].y);
    }
    g_string_append(svg->elements, dashed ? "\" stroke-dasharray=\"7 9\"" : "\"");
    end_stroked(svg, width, paint);
}

void svg_hint(Svg *svg, Rect box, const char *text) {
    enum { THINNEST = 3 }; // that a pointer can rest on
    if (box.w < THINNEST)
        return;
    start_rect(svg->hints, box, 0);
    g_string_append(svg->hints, " data-hint=\"");
    svg_add_escaped(svg->hints, text);
    g_string_append(svg->hints, "\"/>\n");
}

void svg_target(Svg *svg, Rect box, int command, int argument) {
    if (svg->kind != SVG_PAGE)
        return;
    start_rect(svg->targets, box, 0);
    g_string_append_printf(svg->targets, " data-target=\"%d %d\"/>\n", command, argument);
}

char *svg_opening_tag(const Svg *svg) {
    GString *tag = g_string_new("<svg");
    if (svg->kind == SVG_FILE)
        g_string_append_printf(
            tag,
            " xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""
            " style=\"font-variant-ligatures:none\" width=\"%d\" height=\"%d\"",
            svg->setup.width, svg->setup.height);
    g_string_append(tag, " viewBox=\"0 0 ");
    add_rounded(tag, svg->whole.w);
    g_string_append_c(tag, ' ');
    add_rounded(tag, svg->whole.h);
    g_string_append(tag, "\" stroke-linecap=\"round\" stroke-linejoin=\"round\">");
    return g_string_free(tag, false);
}

// Hints lie under the text, so that it can be selected.
char *svg_elements(const Svg *svg) {
    return g_strconcat(svg->hints->str, svg->elements->str, svg->targets->str, NULL);
}
