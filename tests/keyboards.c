// Layouts, Caps Lock and held keys, in the real window. Keys are pressed by their X codes, which are places.
#include "tests/support/display.h"

// The codes of the keys that an American keyboard labels so.
#define KEY_2 "11"
#define KEY_6 "15"
#define KEY_Q "24"
#define KEY_A "38"
#define KEY_S "39"
#define CAPS_LOCK "66"

static Desktop *window_under(const char *layout) {
    Desktop *desktop =
        open_window("debug", "--replay", "builtin", "--size", "640x480", "--out", scratch("out"));
    set_keyboard_layout(desktop, layout);
    return desktop;
}

// What the keys have left in the folder, and how many steps the tour has.
static void quits_leaving(Desktop *desktop, const char *files) {
    assert_status(await_exit(desktop), 0);
    assert_string_equal(run_script("ls out; wc -l <out/petalscope-tour.txt").out, files);
}

TEST(caps_lock_changes_nothing) {
    Desktop *desktop = window_under("us");
    xdotool(desktop, "key " CAPS_LOCK " " KEY_2 " " KEY_A " " KEY_S " " KEY_Q);
    quits_leaving(desktop, "petalscope-tour.txt\npetalscope-vecadd-cpu-init-001.png\n1\n");
}

TEST(letters_go_by_their_place_on_other_scripts) {
    const char *layouts[] = {"ru", "gr"}; // Greek has a semicolon in Q's place
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        Desktop *desktop = window_under(layouts[i]);
        xdotool(desktop, "key " KEY_2 " " KEY_A " " KEY_S " " KEY_Q);
        quits_leaving(desktop, "petalscope-tour.txt\npetalscope-vecadd-cpu-init-001.png\n1\n");
        run_script("rm -r out");
    }
}

TEST(on_azerty_letters_go_by_their_character_and_the_top_row_picks_lessons) {
    Desktop *desktop = window_under("fr");
    xdotool(desktop, "key " KEY_6); // which has the minus sign
    await_lesson(desktop, "memory");
    xdotool(desktop, "keydown shift key " KEY_2 " keyup shift");
    await_lesson(desktop, "vecadd");
    xdotool(desktop, "key " KEY_Q " " KEY_A); // A and Q have changed places
    quits_leaving(desktop, "petalscope-tour.txt\n1\n");
}

TEST(only_keys_that_step_or_turn_repeat) {
    Desktop *desktop = window_under("us");
    xdotool(desktop, "keydown Down");
    await_title(desktop, "petalscope: debug / fixed");
    xdotool(desktop, "keyup Down keydown s sleep 1.5 keyup s keydown a sleep 1.5 keyup a key a q");
    quits_leaving(desktop, "petalscope-debug-fixed-001.png\npetalscope-tour.txt\n2\n");
}

TEST(the_keypad_and_the_menu_make_text_smaller) {
    Desktop *desktop = window_under("fr");
    xdotool(desktop,
            "key KP_Subtract " KEY_S " KP_Add " KEY_S " m Left Up Up Up Up Up Up Up Up Up Up Return " KEY_S);
    const Picture *shots[3];
    for (int i = 0; i < 3; i++)
        shots[i] = await_screenshot(scratch(text_of("out/petalscope-debug-bad-address-%03d.png", i + 1)));
    assert_true(worst_block_difference(shots[0], shots[1]) > 20);
    assert_near(worst_block_difference(shots[0], shots[2]), 0, 0);
}
