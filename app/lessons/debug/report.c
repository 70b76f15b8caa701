// What a record's texts say: the symptom's count, the report's telling words, and the lines that it names.
#include <string.h>

#include "app/lessons/debug/view.h"
#include "app/record/rung_file.h"
#include "app/screen/source.h"

enum { MOST_REPORT_LINES = 6, MOST_NAMED_LINES = 2 };

int debug_wrong_matches(const Record *record) {
    const char *symptom = record_text(record, figure_symptom);
    char *end;
    gint64 wrong = g_ascii_strtoll(symptom, &end, 10);
    return end > symptom && g_str_has_prefix(end, " of ") ? (int)CLAMP(wrong, 0, BUG_FEATURES) : -1;
}

// Returns how many there are.
static int named_lines(const Record *record, int numbers[MOST_NAMED_LINES]) {
    static const char file[] = "bugs.cu:";
    int count = 0;
    for (const char *at = strstr(record_text(record, figure_report), file); at && count < MOST_NAMED_LINES;
         at = strstr(at + 1, file)) {
        gint64 number = g_ascii_strtoll(at + strlen(file), NULL, 10);
        if (number > 0 && number < G_MAXINT16)
            numbers[count++] = (int)number;
    }
    return count;
}

ShortText debug_named_lines(const Record *record) {
    int numbers[MOST_NAMED_LINES], count = named_lines(record, numbers);
    ShortText words = {""};
    if (count == 1)
        g_snprintf(words.text, sizeof words.text, "line %d", numbers[0]);
    else if (count == 2)
        g_snprintf(words.text, sizeof words.text, "lines %d and %d", numbers[0], numbers[1]);
    return words;
}

static void mark_named_lines(GArray *lines, const Record *record) {
    int numbers[MOST_NAMED_LINES], count = named_lines(record, numbers);
    for (unsigned i = 0; i < lines->len; i++) {
        CodeLine *line = &g_array_index(lines, CodeLine, i);
        for (int n = 0; n < count; n++)
            if (line->number == numbers[n] && line->change == CODE_SAME)
                line->change = CODE_MARKED;
    }
}

static CodeLine with_telling_words(const char *text) {
    static const struct {
        const char *pattern, *note;
    } telling[] = {{"Write access.*bugs\\.cu:\\d+", "the write"},
                   {"Read access.*bugs\\.cu:\\d+", "the read"},
                   {"(Invalid|Uninitialized) .*(read|write)", "what"},
                   {"bugs\\.cu:\\d+", "which line"},
                   {"thread \\(.*\\)", "which thread"},
                   {"Access to 0x0\\b", "which address"},
                   {"(?<=SUMMARY: )\\d\\d+ errors", "one bug, many threads"},
                   {"(?<=SUMMARY: )0 \\w+", NULL}};
    CodeLine line = {interned(text)};
    for (size_t i = 0; i < G_N_ELEMENTS(telling) && line.to == 0; i++) {
        g_autoptr(GRegex) regex = g_regex_new(telling[i].pattern, 0, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(regex, text, 0, &match) && g_match_info_fetch_pos(match, 0, &line.from, &line.to))
            line.note = telling[i].note;
    }
    return line;
}

GArray *debug_report_lines(const Record *record, bool brief) {
    g_autofree char *report = g_utf8_make_valid(record_text(record, figure_report), -1);
    g_autoptr(GRegex) parameters = g_regex_new("\\([^()]*\\)\\+0x[0-9a-f]+", 0, 0, NULL);
    g_autofree char *shortened = g_regex_replace_literal(parameters, report, -1, 0, "(…)", 0, NULL);
    g_auto(GStrv) texts = g_strsplit(brief && shortened ? shortened : report, "\n", -1);
    GArray *lines = g_array_new(false, false, sizeof(CodeLine));
    for (int i = 0; i < MOST_REPORT_LINES && texts[i]; i++) {
        CodeLine line = with_telling_words(texts[i]);
        line.note = brief ? line.note : NULL;
        g_array_append_val(lines, line);
    }
    return lines;
}

// The numbers are those of the faulty kernel, as in the report, so a line that the fix adds has none.
GArray *debug_fixed_kernels(const Mode *mode, const Record *record) {
    g_autoptr(GArray) faulty = source_split(mode->source);
    g_autoptr(GArray) fixed = source_split(source_lines(mode_says(mode, "fix")));
    GArray *lines = source_merged(faulty, fixed->len > 0 ? fixed : faulty);
    int number = mode->source.first_line;
    for (unsigned i = 0; i < lines->len; i++) {
        CodeLine *line = &g_array_index(lines, CodeLine, i);
        line->number = line->change == CODE_ADDED ? 0 : number++;
    }
    mark_named_lines(lines, record);
    return lines;
}
