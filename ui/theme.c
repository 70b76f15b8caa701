#include "ui/theme.h"

uint32_t theme_colour(Theme theme, Ink ink) {
    static const uint32_t dark_and_light[INKS][2] = {
        [INK_TEXT] = {0xf0f3f7, 0x14181f},          [INK_MUTED] = {0x9ca6b5, 0x535d6c},
        [INK_BACKGROUND] = {0x101318, 0xeceff3},    [INK_PANEL] = {0x1a1f27, 0xffffff},
        [INK_RAISED] = {0x2c3440, 0xe1e6ed},        [INK_GRID] = {0x333c4a, 0xd3d9e2},
        [INK_BAR] = {0x586376, 0x9ca6b5},           [INK_ACCENT] = {0xf0e442, 0x5b3cc4},
        [INK_ON_CHART] = {0x0c0f13, 0x0c0f13},      [INK_TO_GPU] = {0x56b4e9, 0x46a5dd},
        [INK_KERNEL] = {0x2ec497, 0x1bb386},        [INK_TO_CPU] = {0xe69f00, 0xe69f00},
        [INK_CPU_WORK] = {0xcc79a7, 0xcc79a7},      [INK_FAULT] = {0xf0703a, 0xe8642c},
        [INK_PEER] = {0xb4a7f5, 0x9d8cf0},          [INK_CODE_KEYWORD] = {0xe39bd0, 0x9c2f7f},
        [INK_CODE_CALL] = {0x7cc7f2, 0x0b5fa5},     [INK_GOOD] = {0x2ec497, 0x007555},
        [INK_WARNING] = {0xe69f00, 0x915f00},       [INK_BAD] = {0xff7d4a, 0xb83f00},
        [INK_OTHER_MACHINE] = {0xf0f3f7, 0x14181f}, [INK_BLANK] = {0x000000, 0x000000},
    };
    return dark_and_light[ink][theme];
}
