#include "space/terrain.h"

sim_terrain sim_terrain_make(const float *heights, uint32_t columns, uint32_t rows, sim_xz extent,
                             float sea_level) {
    return (sim_terrain){
        .heights = heights,
        .columns = columns,
        .rows = rows,
        .extent = extent,
        .cells_per_metre = {(float)(columns - 1) / extent.x, (float)(rows - 1) / extent.z},
        .sea_level = sea_level,
    };
}
