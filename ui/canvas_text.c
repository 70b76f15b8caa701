// The canvas's text. It is never parsed as markup, so any name is safe to show.
#include "ui/canvas_private.h"

enum { MAX_LAYOUTS = 2000 };

void canvas_open_fonts(Canvas *canvas) {
    canvas->fonts = pango_cairo_font_map_new();
    canvas->pango = pango_font_map_create_context(canvas->fonts);
    // Unhinted, so that every size of window and export shares one layout.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(canvas->pango, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(canvas->pango, false);
    canvas->layouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

void canvas_close_fonts(Canvas *canvas) {
    g_hash_table_unref(canvas->layouts);
    g_object_unref(canvas->pango);
    g_object_unref(canvas->fonts);
}

bool canvas_has_font(Canvas *canvas, const char *family) {
    if (family)
        return pango_font_map_get_family(canvas->fonts, family) != NULL;
    g_autoptr(PangoLayout) layout = pango_layout_new(canvas->pango);
    pango_layout_set_text(layout, "a", -1);
    return pango_layout_get_unknown_glyphs_count(layout) == 0;
}

// Lasts until the next call. `width` is -1 for no limit; `wrap` breaks lines there, or else cuts the text.
static PangoLayout *layout_of(Canvas *canvas, TextStyle style, const char *text, int width, bool wrap) {
    int size = style.size ? style.size : TEXT_SMALL;
    g_autofree char *key = g_strdup_printf("%d %d %d %d %d %d %d %s", size, style.bold, style.mono,
                                           style.may_elide, style.align, width, wrap, text);
    PangoLayout *layout = g_hash_table_lookup(canvas->layouts, key);
    if (layout)
        return layout;
    if (g_hash_table_size(canvas->layouts) >= MAX_LAYOUTS)
        g_hash_table_remove_all(canvas->layouts);

    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, style.mono ? "JetBrains Mono,monospace" : "Inter,sans-serif");
    PangoWeight bold = size > 30 ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_SEMIBOLD;
    pango_font_description_set_weight(font, style.bold ? bold : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    layout = pango_layout_new(canvas->pango);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);

    // Ligatures would turn <=, -> and 32x32 into signs that nobody typed. cv08 tells Inter's I from its l.
    if (style.mono || style.may_elide) {
        g_autoptr(PangoAttrList) plain = pango_attr_list_new();
        pango_attr_list_insert(plain,
                               pango_attr_font_features_new(style.mono ? "calt=0,liga=0" : "calt=0,cv08=1"));
        pango_layout_set_attributes(layout, plain);
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    pango_layout_set_text(layout, valid, -1);
    pango_layout_set_single_paragraph_mode(layout, !wrap);
    pango_layout_set_width(layout, width < 0 ? -1 : width * PANGO_SCALE);
    if (wrap) {
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        pango_layout_set_alignment(layout, (PangoAlignment)style.align);
        pango_layout_set_spacing(layout, 6 * PANGO_SCALE);
    } else if (width >= 0) {
        pango_layout_set_ellipsize(layout, style.may_elide ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END);
    }
    g_hash_table_insert(canvas->layouts, g_steal_pointer(&key), layout);
    return layout;
}

static Rect extent_of(PangoLayout *layout) {
    PangoRectangle logical;
    pango_layout_get_extents(layout, NULL, &logical);
    return (Rect){pango_units_to_double(logical.x), 0, pango_units_to_double(logical.width),
                  pango_units_to_double(logical.height)};
}

double canvas_text_width(Canvas *canvas, TextStyle style, const char *text) {
    return extent_of(layout_of(canvas, style, text, -1, false)).w;
}

static void show(Canvas *canvas, PangoLayout *layout, Point origin, TextStyle style, bool cut_short) {
    PangoRectangle inked;
    pango_layout_get_pixel_extents(layout, &inked, NULL);
    TextNote note = {{origin.x + inked.x, origin.y + inked.y, inked.width, inked.height},
                     canvas->layer,
                     style.size ? style.size : TEXT_SMALL,
                     cut_short && !style.may_elide,
                     cut_short,
                     g_strdup(pango_layout_get_text(layout))};
    g_array_append_val(canvas->texts, note);
    if (canvas->setup.svg) {
        svg_text(canvas->setup.svg, layout, origin, style, canvas->opacity);
        return;
    }
    if (!rects_overlap(inset(note.box, -2, -2), canvas->redrawn))
        return;
    canvas_use_ink(canvas, style.ink);
    cairo_move_to(canvas->cairo, origin.x, origin.y);
    pango_cairo_show_layout(canvas->cairo, layout);
    cairo_new_path(canvas->cairo);
}

double canvas_text(Canvas *canvas, Rect box, TextStyle style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!*text || !isfinite(box.x + box.y + box.w + box.h))
        return 0;

    double room = box.w + 0.5, natural = canvas_text_width(canvas, style, text);
    if (natural > room && style.size > TEXT_SMALL)
        style.size = MAX(TEXT_SMALL, (int)(style.size * box.w / natural));
    bool too_wide = canvas_text_width(canvas, style, text) > room;
    PangoLayout *layout = layout_of(canvas, style, text, too_wide ? MAX(0, (int)box.w) : -1, false);

    // Centres the capitals, so that texts of mixed fonts and sizes sit alike.
    double width = extent_of(layout).w, cap_height = 0.73 * (style.size ? style.size : TEXT_SMALL);
    Point origin = {box.x + (box.w - width) * style.align / ALIGN_RIGHT,
                    box.y + (box.h + cap_height) / 2 -
                        pango_units_to_double(pango_layout_get_baseline(layout))};
    show(canvas, layout, origin, style, too_wide);
    return width;
}

double canvas_paragraph_height(Canvas *canvas, double width, TextStyle style, const char *text) {
    return extent_of(layout_of(canvas, style, text, MAX(1, (int)width), true)).h;
}

static void show_paragraph(Canvas *canvas, Rect box, TextStyle style, const char *text, bool cut_short) {
    style.is_prose = true;
    PangoLayout *layout = layout_of(canvas, style, text, MAX(1, (int)box.w), true);
    double height = extent_of(layout).h;
    show(canvas, layout, (Point){box.x, box.y + (box.h - height) / 2}, style, cut_short || height > box.h);
}

void canvas_paragraph(Canvas *canvas, Rect box, TextStyle style, const char *text) {
    show_paragraph(canvas, box, style, text, false);
}

static bool fits_wrapped(Canvas *canvas, Rect box, TextStyle style, const char *text) {
    return canvas_paragraph_height(canvas, box.w, style, text) <= box.h;
}

void canvas_heading(Canvas *canvas, Rect box, TextStyle style, const char *text) {
    enum { MOST_CHARACTERS = 1000, MARGIN = 6 }; // more than any box holds, and laying out is slow
    style.is_prose = true;
    long characters = MIN(g_utf8_strlen(text, -1), MOST_CHARACTERS);
    g_autofree char *shown = g_utf8_substring(text, 0, characters);
    double width = canvas_text_width(canvas, style, shown);
    if (width <= box.w ||
        (width * LEAST_HEADING_SCALE <= box.w && style.size * box.w / width >= TEXT_SMALL + 1)) {
        canvas_text(canvas, box, style, "%s", shown);
        return;
    }
    box = inset(box, 0, MARGIN);
    while (style.size > TEXT_SMALL && !fits_wrapped(canvas, box, style, shown))
        style.size -= 2;
    while (characters > 0 && !fits_wrapped(canvas, box, style, shown)) {
        characters = characters * 19 / 20;
        g_autofree char *start = g_utf8_substring(text, 0, characters);
        g_free(shown);
        shown = g_strconcat(start, "…", NULL);
    }
    show_paragraph(canvas, box, style, shown, !g_str_equal(shown, text));
}

void canvas_begin_code_line(Canvas *canvas, double left, double advance) {
    if (canvas->setup.svg)
        svg_begin_code_line(canvas->setup.svg, left, advance);
}

void canvas_end_code_line(Canvas *canvas) {
    if (canvas->setup.svg)
        svg_end_code_line(canvas->setup.svg);
}
