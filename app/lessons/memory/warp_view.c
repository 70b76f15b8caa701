// One warp's 32 addresses, falling on sectors or on banks.
#include "app/lessons/memory/memory.h"
#include "app/screen/scene.h"

void memory_draw_touch(Canvas *canvas, Rect box, WarpAccess access, Touch touch) {
    static const char *const names[] = {"one warp reads", "it reads the tile's column", "it writes"};
    Rect inside = draw_panel(canvas, box, names[touch]);
    (touch == TOUCH_TILE_READ ? draw_warp_banks : draw_warp_sectors)(canvas, inside, &access);
}
