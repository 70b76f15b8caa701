// Names and numbers are often pasted from a slide or a word processor, which has its own hyphens and spaces.
#pragma once

// A copy in which every dash is '-', every space is ' ', and invisible characters are gone. Free it.
char *typed_text_plain(const char *text);
