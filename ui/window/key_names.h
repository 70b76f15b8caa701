// GLUT's key codes by the names that xdotool gives them. A key that has no name here gives "".
#pragma once

#include <stdbool.h>

typedef struct {
    char text[24];
} KeyName;

KeyName key_name_of_character(unsigned char character, bool shift);
KeyName key_name_of_special(int glut_key);
