// The parsers on seeded random input.
#include <string.h>

#include "tests/parsers/properties.h"
#include "tests/support/support.h"

#define PICK(dice, items) (items)[g_rand_int_range(dice, 0, G_N_ELEMENTS(items))]

// Both answers must be common, or the inputs test little.
static void holds_for(Property *property, void (*make)(GRand *, GString *), int rounds) {
    GRand *dice = seeded_dice();
    GString *input = keep_string(g_string_new(NULL));
    int accepted = 0;
    for (int round = 0; round < rounds; round++) {
        make(dice, g_string_truncate(input, 0));
        if (input->len > 0 && g_rand_int_range(dice, 0, 8) == 0)
            input->str[g_rand_int_range(dice, 0, (int)input->len)] = (char)g_rand_int(dice);
        g_autofree char *exact = g_memdup2(input->str, input->len); // so that ASan sees a read past its end
        Finding finding = property(exact ? exact : "", input->len);
        if (finding.broken)
            flunk("round %d: this does not hold: %s\n%.3000s", round, finding.broken, input->str);
        accepted += finding.accepted;
    }
    assert_in_range(accepted, rounds / 20, rounds - rounds / 20);
}

static void make_size(GRand *dice, GString *text) {
    const char *pieces[] = {"0",  "1",    "2",    "16", "640", "999999999999", ".",   ".5", "e",
                            "e9", "e400", "-",    "+",  "^",   "^24",          "k",   "M",  "Mi",
                            "Gi", "x",    "x480", " ",  ",",   "nan",          "inf", "0x1"};
    for (int count = g_rand_int_range(dice, 1, 5); count > 0; count--)
        g_string_append(text, PICK(dice, pieces));
}

TEST(any_size_is_read_in_range_or_refused) {
    holds_for(size_property, make_size, test_rounds(5000));
}

TEST(every_spelling_of_a_size_gives_its_number) {
    GRand *dice = seeded_dice();
    for (int round = 0; round < 500; round++) {
        long n = g_rand_int_range(dice, 1, 1000000), shift = n % 41;
        const struct {
            const char *text;
            long value;
        } cases[] = {{text_of("%ld", n), n},         {text_of("%ld.%03ldk", n / 1000, n % 1000), n},
                     {text_of("0.%06ldM", n), n},    {text_of("%lde3", n), 1000 * n},
                     {text_of("%ldMi", n), n << 20}, {text_of("2^%ld", shift), 1L << shift}};
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            double amount = NAN;
            assert_true(parse_amount(cases[i].text, &amount));
            assert_near(amount, (double)cases[i].value, 0);
        }
    }
}

static void make_tour(GRand *dice, GString *text) {
    const char *words[] = {"code",    "WHOLE-CODE",      "timing",  "service", "guess",
                           "# aside", "| 100% <b> café", "|\t| # ", "="};
    const char *gaps[] = {" ", "\t", "  ", "\xc2\xa0"}, *ends[] = {"\n", "\r\n", "\r", "\n\n"};
    for (int lines = g_rand_int_range(dice, 0, 4); lines > 0; lines--) {
        const Lesson *lesson = lesson_at(g_rand_int_range(dice, 0, lesson_count()));
        g_string_append(text, lesson->name);
        for (int count = g_rand_int_range(dice, 0, 5); count > 0; count--) {
            g_string_append(text, PICK(dice, gaps));
            int kind = g_rand_int_range(dice, 0, lesson->knob_count ? 5 : 3);
            const Knob *knob =
                kind < 3 ? NULL : &lesson->knobs[g_rand_int_range(dice, 0, lesson->knob_count)];
            const char *mode = lesson->modes[g_rand_int_range(dice, 0, lesson->mode_count)].name;
            if (knob && kind == 3)
                g_string_append_printf(text, "%s=%.17g", knob->name,
                                       knob->initial * (knob->fractions ? g_rand_double(dice) : 1));
            else if (knob)
                make_size(dice, g_string_append(g_string_append(text, knob->name), " = "));
            else
                g_string_append_printf(text, "%s%s", kind == 1 ? "baseline=" : "",
                                       kind ? mode : PICK(dice, words));
        }
        g_string_append(text, PICK(dice, ends));
    }
}

TEST(any_tour_is_read_as_it_would_be_written_or_refused) {
    holds_for(tour_property, make_tour, test_rounds(2000));
}

static void make_recording(GRand *dice, GString *text) {
    g_autofree char *json = recording_mutated(dice, "", 0);
    g_string_append(text, json);
}

TEST(any_recording_is_drawn_or_refused) {
    holds_for(recording_property, make_recording, test_rounds(400));
}
