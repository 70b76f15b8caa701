// The reduction's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(exact_error, "", "the relative error on inputs whose sum is exact in any order");
FIGURE(tree, "",
       "a row for each cell at each step of one block's sum: the thread that wrote it, the cell added, and "
       "the value");
FIGURE(tree_conflicts, "", "for each cell at each step, the bank conflict ways of the store that wrote it");
