#include "geometry/box_batch.h"

/* Each row of this matrix is the quaternion times four of its own parts, so the row with the
 * largest diagonal gives it most accurately. False if the axes are no rotation. */
static bool quaternion_of(const sim_vec3 axes[3], float turn[4]) {
    sim_vec3 x = axes[0], y = axes[1], z = axes[2];
    const float products[4][4] = {
        {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (products[i][i] > products[best][best]) best = i;
    float scale = 0.5f / sqrtf(products[best][best]);
    for (int i = 0; i < 4; i++) turn[i] = products[best][i] * scale;
    bool fits = true;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j <= i; j++) fits &= fabsf(4 * turn[i] * turn[j] - products[i][j]) < 1e-5f;
    return fits;
}

static uint32_t rounded(float part) {
    return (uint16_t)(int32_t)(part * SIM_TURN_UNIT + (part < 0 ? -0.5f : 0.5f));
}

static void set_three(float to[3][SIM_MAX_LANES], size_t lane, sim_vec3 value) {
    to[0][lane] = value.x;
    to[1][lane] = value.y;
    to[2][lane] = value.z;
}

void sim_box_lanes_set(sim_box_lanes *lanes, size_t lane, const sim_convex *box) {
    float turn[4];
    bool fits = quaternion_of(box->axes, turn);
    /* NaN fails every comparison, which sends the pair to the exact test. */
    set_three(lanes->centre, lane, fits ? box->centre : (sim_vec3){NAN, NAN, NAN});
    set_three(lanes->half, lane, box->half);
    lanes->turn[0][lane] = fits ? rounded(turn[0]) << 16 | rounded(turn[1]) : 0;
    lanes->turn[1][lane] = fits ? rounded(turn[2]) << 16 | rounded(turn[3]) : 0;
}
