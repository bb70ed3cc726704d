#include "program.h"
#include "scenarios.h"

#include <criterion/criterion.h>

static void write_level(void) {
    write_beach(", \"props\": [{\"name\": \"hut\", \"shape\": \"box\", \"at\": [60, 6, 20],"
                " \"size\": [4, 3, 4]}]");
}

static const cJSON *probe_at(const char *place) {
    return json_output(ISLESIM("probe", "s.json", "--at", place, "--json"), 0);
}

static const cJSON *cast(const char *from, const char *to) {
    return json_output(ISLESIM("probe", "s.json", "--ray", from, "--to", to, "--json"), 0);
}

TestSuite(probe, .init = write_level);

Test(probe, land_has_a_height_a_slope_in_degrees_and_a_region) {
    const cJSON *land = probe_at("50,70");
    cr_assert_float_eq(number_at(land, "height"), 5, 1e-4);
    cr_assert_float_eq(number_at(land, "slope"), 5.7106, 1e-3);
    cr_assert(cJSON_IsTrue(json_at(land, "walkable")));
    cr_assert_eq(number_at(land, "component"), number_at(probe_at("90,10"), "component"));
    assert_contains(ISLESIM("probe", "s.json", "--at", "50,70").out,
                    "Height 5.000 m, slope 5.7 degrees, walkable, region");
}

Test(probe, the_sea_is_not_walkable) {
    const cJSON *sea = probe_at("1,50");
    cr_assert(cJSON_IsTrue(json_at(sea, "sea")));
    cr_assert(cJSON_IsFalse(json_at(sea, "walkable")));
    cr_assert(cJSON_IsNull(json_at(sea, "region")));
}

Test(probe, a_height_picks_the_surface_below_it) {
    cr_assert_float_eq(number_at(probe_at("60,20"), "height"), 6, 1e-4);
    cr_assert_float_eq(number_at(probe_at("60,50,20"), "height"), 9, 1e-4);
}

Test(probe, a_ray_names_what_it_hits) {
    const cJSON *ground = cast("30,8,70", "100,8,70");
    cr_assert(cJSON_IsTrue(json_at(ground, "hit")));
    cr_assert_float_eq(number_at(ground, "distance"), 50, 1e-3);
    cr_assert_str_eq(string_at(ground, "what"), "terrain");
    const cJSON *hut = cast("-10,8,20", "100,8,20");
    cr_assert_float_eq(number_at(hut, "distance"), 68, 1e-3);
    cr_assert_str_eq(string_at(hut, "what"), "prop");
    cr_assert_str_eq(string_at(hut, "name"), "hut");
    cr_assert_str_eq(ISLESIM("probe", "s.json", "--ray", "30,8,20", "--to", "100,8,20").out,
                     "Hits prop 0 (hut) after 28.000 m.\n");
}

Test(probe, a_miss_has_no_distance) {
    const cJSON *miss = cast("30,20,70", "100,20,70");
    cr_assert(cJSON_IsFalse(json_at(miss, "hit")));
    cr_assert(cJSON_IsNull(json_at(miss, "distance")) && cJSON_IsNull(json_at(miss, "what")));
}

Test(probe, an_end_without_a_height_is_on_the_ground) {
    cr_assert_float_eq(number_at(cast("50,6,20", "70,20"), "distance"), 8.00999, 1e-3);
}

Test(probe, bad_places_are_refused) {
    const char *bad[] = {"5", "5,", ",5", "5,,5", "1,2,3,4", "nan,1", "inf,1", "1e99,1", "5;5"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_refused(ISLESIM("probe", "s.json", "--at", bad[i]), 2, "--at: expected X,[Y,]Z");
    assert_refused(ISLESIM("probe", "s.json", "--at", "-1,5"), 2, "--at: ");
    assert_refused(ISLESIM("probe", "s.json"), 2, "either --at");
    assert_refused(ISLESIM("probe", "s.json", "--ray", "1,2,3"), 2, "either --at");
    assert_refused(ISLESIM("probe", "s.json", "--at", "1,2", "--to", "1,2,3"), 2, "either --at");
}
