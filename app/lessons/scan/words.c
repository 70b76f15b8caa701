// What the scan's main screen says: its finding, its reason, and the meaning of its terms.
#include "app/lessons/scan/view.h"

void scan_title(const Scene *scene, char title[TITLE_SIZE]) {
    rate_title(scene, "scans", title);
}

const Word scan_words[] = {
    {"scan", "Each output is the sum of the inputs up to its place. It is also called a prefix sum.",
     "scan(s|ning|ned)?"},
    {"work", "The number of additions in all."},
    {"depth", "The number of steps that must follow one another, however many threads there are."},
    {"Kogge-Stone", "A network of additions with the least depth, named after its two inventors."},
    {"Brent-Kung", "A network of additions with little work, named after its two inventors."},
    {"tile", "The piece of the array that one block scans."},
    {"status", "What a block has published about its tile, in global memory.", "status(es)?"},
    {"own sum", "The sum of one tile's numbers."},
    {"whole sum", "The sum of a tile and of all the tiles before it."},
    {"look back", "Reading earlier tiles' statuses, until one holds a whole sum.", "look(s|ing)?[ -]back"},
    {0},
};
