// The sheet that says what the words on the screen mean.
#include "app/screen/frame.h"
#include "app/screen/glossary.h"

enum { COLUMNS = 2, BETWEEN_COLUMNS = 56, TERM_WIDTH = 210, BETWEEN_WORDS = 18 };

static const TextStyle meaning_style = {.size = 26};

// The title, the sentence and the panel; then the ladder. The keys under them need no explaining.
static char *text_on_screen(const Canvas *canvas, Rect body, Rect panel) {
    int count;
    const TextNote *notes = canvas_texts(canvas, &count);
    GString *text = g_string_new(NULL);
    g_autoptr(GString) of_ladder = g_string_new(NULL);
    for (const TextNote *note = notes; note < notes + count; note++) {
        Point at = centre_of(note->box);
        bool on_ladder = rect_holds(body, at) && !rect_holds(panel, at);
        if (at.y < body.y + body.h)
            g_string_append_printf(on_ladder ? of_ladder : text, "%s\n", note->text);
    }
    return g_string_free(g_string_append(text, of_ladder->str), false);
}

typedef struct {
    int page;
    Rect box;
} Place;

// Down one column, then the next, then on to another page.
static Place *lay_out(Canvas *canvas, Rect area, const GPtrArray *words) {
    Place *places = g_new(Place, words->len);
    int column = 0;
    Rect room = column_of(area, 0, COLUMNS, BETWEEN_COLUMNS);
    for (unsigned i = 0; i < words->len; i++) {
        const Word *word = words->pdata[i];
        double height = canvas_paragraph_height(canvas, room.w - TERM_WIDTH, meaning_style, word->meaning);
        if (height > room.h)
            room = column_of(area, ++column % COLUMNS, COLUMNS, BETWEEN_COLUMNS);
        places[i] = (Place){column / COLUMNS, cut_top(&room, height)};
        cut_top(&room, BETWEEN_WORDS);
    }
    return places;
}

static void draw_word(Canvas *canvas, Rect box, const Word *word) {
    Rect term = cut_left(&box, TERM_WIDTH);
    cut_right(&term, 12);
    canvas_text(canvas, cut_top(&term, 32),
                (TextStyle){.size = 26, .ink = INK_ACCENT, .bold = true, .is_prose = true}, "%s", word->term);
    canvas_paragraph(canvas, box, meaning_style, word->meaning);
}

void draw_words(Canvas *canvas, Rect body, Rect panel, const Scene *scene) {
    g_autofree char *text = text_on_screen(canvas, body, panel);
    g_autoptr(GPtrArray) words =
        glossary_find(scene->state->on_user_view ? scene->user_view->words : scene->lesson->words, text);
    Rect inside = draw_sheet(canvas, body), heading = cut_top(&inside, LINE_HEIGHT);
    cut_top(&inside, 14);
    if (words->len == 0) {
        draw_notice(canvas, inside, INK_MUTED, "This screen has no special words.", NAN);
        return;
    }
    g_autofree Place *places = lay_out(canvas, inside, words);
    int pages = places[words->len - 1].page + 1, page = scene->state->words_page % pages;
    if (pages > 1)
        canvas_text(canvas, heading, (TextStyle){.ink = INK_ACCENT, .align = ALIGN_RIGHT}, "page %d of %d%s",
                    page + 1, pages, scene->as_slide ? "" : ": [ and ] turn");
    canvas_text(canvas, heading, (TextStyle){.ink = INK_MUTED}, "the words on this screen");
    for (unsigned i = 0; i < words->len; i++)
        if (places[i].page == page)
            draw_word(canvas, places[i].box, words->pdata[i]);
}
