#include "ui/window/keyboard.h"

#include <X11/XKBlib.h>
#include <X11/Xutil.h>
#include <X11/keysym.h>
#include <glib.h>
#include <string.h>

enum { KEY_CODES = 256 };

struct Keyboard {
    Display *display;          // a connection of our own, since GLUT takes every event of its
    char us_layout[KEY_CODES]; // what an American keyboard has in that key's place, or 0
    bool held[KEY_CODES];
};

// XKB names a key by its place: AD03 is the third key of row D, counting up from the space bar's row A.
static char on_us_layout(const char name[XkbKeyNameLength]) {
    static const char *const rows[] = {"zxcvbnm,.", "asdfghjkl", "qwertyuiop[]", "1234567890"};
    if (name[0] != 'A' || name[1] < 'B' || name[1] > 'E' || !g_ascii_isdigit(name[2]) ||
        !g_ascii_isdigit(name[3]))
        return 0;
    const char *row = rows[name[1] - 'B'];
    size_t column = 10 * (size_t)g_ascii_digit_value(name[2]) + (size_t)g_ascii_digit_value(name[3]);
    return column >= 1 && column <= strlen(row) ? row[column - 1] : 0;
}

static void learn_places(Keyboard *keyboard) {
    XkbDescPtr description = XkbGetMap(keyboard->display, 0, XkbUseCoreKbd);
    if (!description)
        return; // without XKB, every key goes by its character
    if (XkbGetNames(keyboard->display, XkbKeyNamesMask, description) == Success)
        for (int code = description->min_key_code; code <= description->max_key_code; code++)
            keyboard->us_layout[code] = on_us_layout(description->names->keys[code].name);
    XkbFreeKeyboard(description, 0, True);
}

Keyboard *keyboard_open(unsigned long window, Error *error) {
    Display *display = XOpenDisplay(NULL);
    if (!display) {
        fail(error, "cannot connect to the display for its keyboard");
        return NULL;
    }
    Keyboard *keyboard = g_new0(Keyboard, 1);
    keyboard->display = display;
    learn_places(keyboard);
    XkbSetDetectableAutoRepeat(display, True, NULL); // a held key then sends presses with no release between
    XSelectInput(display, window, KeyPressMask | KeyReleaseMask | KeymapStateMask);
    XSync(display, False);
    return keyboard;
}

void keyboard_close(Keyboard *keyboard) {
    XCloseDisplay(keyboard->display);
    g_free(keyboard);
}

static KeySym symbol_of(const Keyboard *keyboard, unsigned code, unsigned state) {
    KeySym symbol = NoSymbol;
    unsigned used_modifiers;
    XkbLookupKeySym(keyboard->display, (KeyCode)code, state, &used_modifiers, &symbol);
    return symbol;
}

// The symbols of ASCII characters are those characters.
static bool is_latin_letter(KeySym symbol) {
    return symbol < 128 && g_ascii_isalpha(symbol);
}

static bool layout_is_latin(const Keyboard *keyboard, unsigned layout_state) {
    for (unsigned code = 0; code < KEY_CODES; code++)
        if (g_ascii_isalpha(keyboard->us_layout[code]) &&
            is_latin_letter(symbol_of(keyboard, code, layout_state)))
            return true;
    return false;
}

static KeySym meaning_of(const Keyboard *keyboard, const XKeyEvent *event) {
    unsigned layout_state = XkbBuildCoreState(0, XkbGroupForCoreState(event->state));
    KeySym symbol = symbol_of(keyboard, event->keycode, event->state & ~(unsigned)LockMask);
    KeySym in_its_place = (KeySym)keyboard->us_layout[event->keycode];
    if (!g_ascii_isdigit(in_its_place))
        return in_its_place && !layout_is_latin(keyboard, layout_state) ? in_its_place : symbol;
    bool unshifted = symbol == symbol_of(keyboard, event->keycode, layout_state);
    return unshifted && !is_latin_letter(symbol) ? in_its_place : symbol;
}

// NULL for a key that has none.
static const char *name_of(KeySym symbol) {
    switch (symbol) {
    case XK_KP_Add:
        return "plus";
    case XK_KP_Subtract:
        return "minus";
    case XK_KP_Enter:
        return "Return";
    case XK_ISO_Left_Tab:
        return "Tab";
    default: {
        const char *name = symbol < XK_VoidSymbol ? XKeysymToString(symbol) : NULL;
        return name && g_str_has_prefix(name, "KP_") ? name + strlen("KP_") : name;
    }
    }
}

static bool describe(const Keyboard *keyboard, const XKeyEvent *event, Keystroke *keystroke) {
    static const char *const with_shift[] = {"Tab", "Left", "Right", NULL};
    KeySym symbol = meaning_of(keyboard, event);
    const char *name = name_of(symbol);
    if (!name || IsModifierKey(symbol) || (is_latin_letter(symbol) && event->state & ControlMask))
        return false;
    bool shifted = event->state & ShiftMask && (is_latin_letter(symbol) || g_strv_contains(with_shift, name));
    g_snprintf(keystroke->name, sizeof keystroke->name, "%s%s", shifted ? "shift+" : "", name);
    return true;
}

bool keyboard_next(Keyboard *keyboard, Keystroke *keystroke) {
    while (XPending(keyboard->display) > 0) {
        XEvent event;
        XNextEvent(keyboard->display, &event);
        if (event.type == MappingNotify) {
            XRefreshKeyboardMapping(&event.xmapping);
        } else if (event.type == KeymapNotify) { // the focus is back, and keys may have been let go meanwhile
            for (int code = 0; code < KEY_CODES; code++)
                keyboard->held[code] =
                    keyboard->held[code] && event.xkeymap.key_vector[code / 8] & 1 << code % 8;
        } else if (event.type == KeyPress || event.type == KeyRelease) {
            keystroke->repeated = keyboard->held[event.xkey.keycode];
            keyboard->held[event.xkey.keycode] = event.type == KeyPress;
            if (event.type == KeyPress && describe(keyboard, &event.xkey, keystroke))
                return true;
        }
    }
    return false;
}
