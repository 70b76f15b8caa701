// The command table. Keys, menus, clicks and --keys all end here, and help is written from it.
#pragma once

#include "app/present/app.h"
#include "app/screen/targets.h"

typedef enum {
    COMMAND_LESSON = TARGET_LESSON,           // argument: its index
    COMMAND_MOVE_LESSON = TARGET_MOVE_LESSON, // -1 or 1
    COMMAND_MODE = TARGET_MODE,               // its index
    COMMAND_KNOB = TARGET_KNOB,               // its index
    COMMAND_TIMELINE = TARGET_TIMELINE,       // a click shows all of it again
    COMMAND_MOVE_MODE = TARGETS,              // -1 or 1, like the next five
    COMMAND_MOVE_KNOB,
    COMMAND_TURN,
    COMMAND_WALK,
    COMMAND_STEP,
    COMMAND_ZOOM,
    COMMAND_PAUSE,
    COMMAND_RESET,
    COMMAND_BASELINE,
    COMMAND_LESSON_KEY, // its index for lesson_key_at
    COMMAND_TIMING,
    COMMAND_SCREENSHOT,
    COMMAND_SAVE_SET,
    COMMAND_CODE,
    COMMAND_PANEL,
    COMMAND_COUNTERS,
    COMMAND_WORDS,
    COMMAND_GUESS,
    COMMAND_ADD_TO_TOUR,
    COMMAND_CURE,
    COMMAND_USER_VIEW,
    COMMAND_THEME,
    COMMAND_FULL_SCREEN,
    COMMAND_BLANK,
    COMMAND_MENU,
    COMMAND_MENU_ITEM, // its row times MENU_COLUMNS, plus its column
    COMMAND_HELP,
    COMMAND_CLOSE,
    COMMAND_QUIT,
    COMMANDS
} CommandId;

typedef struct {
    void (*run)(App *app, int argument);
    const char *keys[2]; // as xdotool spells them, apart by spaces: those for -1, then those for 1
    const char *shown;   // the keys as help writes them; NULL keeps it out of help
    const char *help;
    const char *menu_label; // NULL keeps it out of the menu
    bool waits;             // in --keys, it comes only when the screen's figures are all there
    bool repeats;           // it steps or turns something, so holding its key goes on doing that
} Command;

Command command_of(CommandId id, int argument);

typedef struct {
    CommandId id;
    int argument;
    Command command;
} ListedCommand;

// Every command, with the keys that lessons have added. An array of ListedCommand.
GArray *commands_in_order(void);

void command_run(App *app, CommandId id, int argument);

// False for a key that does nothing. Case does not matter, so "S" is "s"; Shift is written "shift+s".
bool command_of_key(const char *key, CommandId *id, int *argument);

// What that key's command becomes under --clicker: Left and Right walk, unless Shift is held.
CommandId command_with_clicker(CommandId id, const char *key);

// Its keys as help writes them, with or without --clicker.
const char *command_keys_shown(const ListedCommand *listed, bool clicker);

// Every key that does something, apart by spaces. Free it.
char *command_key_list(void);

// An open menu gets the key first.
void command_press(App *app, const char *key);

bool command_key_waits(const char *key);
