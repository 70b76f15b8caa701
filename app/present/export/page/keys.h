// The window's keys, as far as the page has them too.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

// From each key, as xdotool spells it but in small letters, to [action, argument]. page.js has a function for
// each action.
json_t *page_keys(bool clicker);

// Rows of an HTML table. Free it.
char *page_key_help(bool clicker);
