#include "ui/window/key_names.h"

#include <GL/freeglut.h>
#include <glib.h>

typedef struct {
    int code;
    KeyName name;
} NamedKey;

static KeyName look_up(const NamedKey *keys, int code) {
    while (keys->code && keys->code != code)
        keys++;
    return keys->name;
}

KeyName key_name_of_character(unsigned char character, bool shift) {
    static const NamedKey keys[] = {{' ', {"space"}},
                                    {'\r', {"Return"}},
                                    {27, {"Escape"}},
                                    {'\t', {"Tab"}},
                                    {'?', {"question"}},
                                    {'[', {"bracketleft"}},
                                    {']', {"bracketright"}},
                                    {'+', {"plus"}},
                                    {'=', {"equal"}},
                                    {'-', {"minus"}},
                                    {0, {""}}};
    KeyName name = look_up(keys, character);
    if (g_ascii_isalnum(character))
        name.text[0] = g_ascii_tolower((char)character); // so that Caps Lock changes nothing
    if (!shift || !(g_ascii_isalpha(character) || character == '\t'))
        return name;
    KeyName shifted = {"shift+"};
    g_strlcat(shifted.text, name.text, sizeof shifted.text);
    return shifted;
}

KeyName key_name_of_special(int glut_key) {
    static const NamedKey keys[] = {{GLUT_KEY_UP, {"Up"}},
                                    {GLUT_KEY_DOWN, {"Down"}},
                                    {GLUT_KEY_LEFT, {"Left"}},
                                    {GLUT_KEY_RIGHT, {"Right"}},
                                    {GLUT_KEY_PAGE_UP, {"Page_Up"}},
                                    {GLUT_KEY_PAGE_DOWN, {"Page_Down"}},
                                    {0, {""}}};
    return look_up(keys, glut_key);
}
