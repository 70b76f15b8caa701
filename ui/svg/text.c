// Text, at the places where Pango has laid it out.
#include "ui/svg/drawing.h"

// The reader may not have our fonts. Theirs are stretched to the same width on a page, so that nothing
// overlaps. A file is for editing, so there a text may take the width that it needs.
static void add_width(const Svg *svg, GString *out, double width) {
    if (svg->kind != SVG_PAGE)
        return;
    svg_add_number(out, "textLength", width);
    g_string_append(out, " lengthAdjust=\"spacingAndGlyphs\"");
}

static void add_font(const Svg *svg, GString *out, int size, PangoWeight weight, bool mono) {
    if (svg->kind == SVG_FILE) // not every reader takes it from the root
        g_string_append(out, " xml:space=\"preserve\"");
    svg_add_number(out, "font-size", size);
    if (weight != PANGO_WEIGHT_NORMAL)
        svg_add_number(out, "font-weight", weight);
    if (mono)
        g_string_append(out, " font-family=\"JetBrains Mono,Menlo,Consolas,monospace\"");
    else if (svg->kind == SVG_FILE)
        g_string_append(out, " font-family=\"Inter,Arial,sans-serif\"");
}

// What the line shows: Pango keeps the whole text, also where it draws an ellipsis. Free it.
static char *text_of_line(const PangoLayoutLine *line) {
    GString *text = g_string_new_len(pango_layout_get_text(line->layout) + line->start_index, line->length);
    for (const GSList *run = line->runs; run; run = run->next) {
        const PangoItem *item = ((const PangoLayoutRun *)run->data)->item;
        if (item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS) {
            g_string_erase(text, item->offset - line->start_index, item->length);
            g_string_insert(text, item->offset - line->start_index, "…");
        }
    }
    return g_strchomp(g_string_free(text, false));
}

// A file anchors each line as it is aligned, so that it stays in place when it is edited.
static void add_line(const Svg *svg, PangoLayoutIter *lines, Point origin, Align align) {
    static const char *const anchors[] = {[ALIGN_CENTRE] = "middle", [ALIGN_RIGHT] = "end"};
    PangoRectangle extent;
    pango_layout_iter_get_line_extents(lines, NULL, &extent);
    double width = pango_units_to_double(extent.width);
    align = svg->kind == SVG_FILE ? align : ALIGN_LEFT;
    svg_add_number(svg->elements, "x",
                   origin.x + pango_units_to_double(extent.x) + width * align / ALIGN_RIGHT);
    svg_add_number(svg->elements, "y",
                   origin.y + pango_units_to_double(pango_layout_iter_get_baseline(lines)));
    if (anchors[align])
        g_string_append_printf(svg->elements, " text-anchor=\"%s\"", anchors[align]);
    add_width(svg, svg->elements, width);
    g_string_append_c(svg->elements, '>');
    g_autofree char *text = text_of_line(pango_layout_iter_get_line_readonly(lines));
    svg_add_escaped(svg->elements, text);
}

// The spaces between tokens are put back, so that copied code is whole.
static void add_token(Svg *svg, PangoLayout *layout, Point origin, TextStyle style, Paint paint) {
    const char *text = pango_layout_get_text(layout);
    long column = MAX(svg->code.columns, lround((origin.x - svg->code.left) / svg->code.advance));
    g_string_append_printf(svg->code.tokens, "%*s<tspan", (int)(column - svg->code.columns), "");
    svg_add_fill(svg, svg->code.tokens, paint, NULL);
    g_string_append_c(svg->code.tokens, '>');
    g_autofree char *shown = pango_layout_is_ellipsized(layout)
                                 ? text_of_line(pango_layout_get_line_readonly(layout, 0))
                                 : g_strdup(text);
    svg_add_escaped(svg->code.tokens, shown);
    g_string_append(svg->code.tokens, "</tspan>");
    svg->code.columns = column + g_utf8_strlen(shown, -1);
    svg->code.baseline = origin.y + pango_units_to_double(pango_layout_get_baseline(layout));
    svg->code.size = style.size ? style.size : TEXT_SMALL;
}

// A row's value is often drawn before its label, to see what room is left. They are read from left to right.
static void put_in_reading_order(Svg *svg, size_t text_from, Point start) {
    enum { SAME_ROW = 6 };
    if (text_from == svg->row.to && fabs(start.y - svg->row.start.y) < SAME_ROW &&
        start.x < svg->row.start.x) {
        g_autofree char *text = g_strdup(svg->elements->str + text_from);
        g_string_insert(g_string_truncate(svg->elements, text_from), (gssize)svg->row.from, text);
    } else {
        svg->row.from = text_from;
    }
    svg->row.to = svg->elements->len;
    svg->row.start = start;
}

void svg_text(Svg *svg, PangoLayout *layout, Point origin, TextStyle style, double opacity) {
    if (svg->code.open) {
        add_token(svg, layout, origin, style, (Paint){style.ink, opacity});
        return;
    }
    size_t from = svg->elements->len;
    g_string_append(svg->elements, "<text");
    svg_add_fill(svg, svg->elements, (Paint){style.ink, opacity},
                 style.is_prose    ? "prose"
                 : style.is_margin ? "margin"
                                   : NULL);
    add_font(svg, svg->elements, style.size ? style.size : TEXT_SMALL,
             pango_font_description_get_weight(pango_layout_get_font_description(layout)), style.mono);
    g_autoptr(PangoLayoutIter) lines = pango_layout_get_iter(layout);
    if (pango_layout_get_line_count(layout) == 1) {
        add_line(svg, lines, origin, style.align);
    } else {
        g_string_append_c(svg->elements, '>');
        do {
            g_string_append(svg->elements, "<tspan");
            add_line(svg, lines, origin, style.align);
            g_string_append(svg->elements, pango_layout_iter_at_last_line(lines) ? "</tspan>" : "</tspan> ");
        } while (pango_layout_iter_next_line(lines));
    }
    g_string_append(svg->elements, "</text>\n");
    put_in_reading_order(
        svg, from, (Point){origin.x, origin.y + pango_units_to_double(pango_layout_get_baseline(layout))});
}

void svg_begin_code_line(Svg *svg, double left, double advance) {
    svg->code.open = true;
    svg->code.left = left;
    svg->code.advance = fmax(1, advance);
    svg->code.columns = 0;
    g_string_truncate(svg->code.tokens, 0);
}

void svg_end_code_line(Svg *svg) {
    svg->code.open = false;
    if (svg->code.columns == 0)
        return;
    g_string_append(svg->elements, "<text class=\"code\"");
    add_font(svg, svg->elements, svg->code.size, PANGO_WEIGHT_NORMAL, true);
    svg_add_number(svg->elements, "x", svg->code.left);
    svg_add_number(svg->elements, "y", svg->code.baseline);
    add_width(svg, svg->elements, svg->code.advance * (double)svg->code.columns);
    g_string_append_printf(svg->elements, ">%s</text>\n", svg->code.tokens->str);
}
