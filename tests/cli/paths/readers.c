#include "grounds.h"

#include <math.h>

#define SCEN_ROWS(gap, end)                                                                        \
    "0" gap "w.map" gap "7" gap "4" gap "0" gap "1" gap "4" gap "2" gap "5.8" end "1" gap          \
    "w.map" gap "7" gap "4" gap "3" gap "0" gap "6" gap "3" gap "4.8" end
#define HEADER "start_x,start_y,goal_x,goal_y\n"
#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct refusal {
    const char *text, *message;
} refusal;

TestSuite(readers, .init = write_grounds);

static program_result ask(const char *name, const char *text) {
    if (text) scratch_text(name, text);
    return ISLESIM("path", "w.map", "--queries", name, "--json");
}

/* Every sample holds these two queries. */
static void assert_read(const char *name, const char *text) {
    program_result result = ask(name, text);
    cr_assert_str_empty(result.err, "%s\n%s", text, result.err);
    cr_assert_eq(count_at(json_output(result, 0), "paths"), 2, "%s", text);
    const char *const parts[] = {"[[0, 1], ", "[4, 2]]", "[[3, 0], ", "[6, 3]]"}, *at = result.out;
    for (size_t i = 0; i < COUNT(parts); i++)
        cr_assert_not_null(at = strstr(at, parts[i]), "%s\n%s", text, result.out);
}

static program_result cross(const char *name, const char *text) {
    if (text) scratch_text(name, text);
    return ISLESIM("path", name, "--from", "0,0", "--to", "4,0", "--json");
}

static void assert_walled(const char *name, const char *text) {
    cr_assert_float_eq(number_at(json_output(cross(name, text), 0), "paths.0.length"),
                       6 + 2 * sqrt(2), 1e-9, "%s", text);
}

Test(readers, a_map_is_read_however_it_was_saved) {
    const char *const texts[] = {
        "\xef\xbb\xbf" WALLED_MAP "\n\n",
        "type octile\r\nheight 4\r\nwidth 7\r\nmap\r\n..@..@.\r\n..@..@@\r\n..@....\r\n.......",
        "type octile\rheight 4\rwidth 7\rmap\r..@..@.\r..@..@@\r..@....\r.......\r\x1a",
        ("\nTYPE\tOctile\n Width  7 \nHEIGHT\t4\nMap\n\n..@..@. \n\n..@..@@\t\n  "
         "..@....\n.......\n")};
    for (size_t i = 0; i < COUNT(texts); i++) assert_walled("M.MAP", texts[i]);
    for (saved_encoding encoding = 0; encoding < SAVED_ENCODINGS; encoding++) {
        scratch_saved("m.map", WALLED_MAP, encoding);
        assert_walled("m.map", NULL);
    }
}

Test(readers, ground_and_swamp_pass_and_the_other_terrain_does_not) {
    for (const char *letter = ".GS@OTWgsotw"; *letter; letter++) {
        const char *map = formatted("type octile\nheight 1\nwidth 5\nmap\n..%c..\n", *letter);
        cr_assert_str_eq(string_at(json_output(cross("m.map", map), 0), "paths.0.status"),
                         strchr(".GSgs", *letter) ? "complete" : "unreachable", "%c", *letter);
    }
}

Test(readers, a_faulty_map_is_refused_at_its_line) {
    const refusal faults[] = {
        {"", "m.map: the file ends before the line 'map'"},
        {"type hex\n", "m.map:1: expected 'type octile'"},
        {"height 2\nmap\n", "m.map:2: expected the width before 'map'"},
        {"height 2\nheight 3\n", "m.map:2: the height is given twice"},
        {"height 2.5\n", "m.map:1: expected a height of 1 to 8192 cells, got '2.5'"},
        {"width 4294967301\n", "m.map:1: expected a width"},
        {"height 2\r\nwidth 5\r\nmap\r\n\r\n.....\r\n....\r\n", "m.map:6: the row has 4 cells"},
        {"height 1\nwidth 5\nmap\n......\n", "m.map:4: the row has 6 cells, but the width is 5"},
        {"height 1\nwidth 5\nmap\n..#..\n", "m.map:4: expected one of . G S @ O T W at x = 2"},
        {"height 8192\nwidth 5\nmap\n.....\n", "m.map:4: the file ends after 1 of its 8192 rows"},
        {"height 1\nwidth 5\nmap\n.....\n.....\n", "m.map:5: there are more rows"},
        {"\x1f\x8b\x08", "a compressed file"}};
    for (size_t i = 0; i < COUNT(faults); i++)
        assert_refused(cross("m.map", faults[i].text), 2, faults[i].message);
    scratch_bytes("m.map", "height 1\nwi\0th", 14);
    assert_refused(cross("m.map", NULL), 2, "m.map:2: expected text");
    assert_refused(cross("absent.map", NULL), 2, "absent.map: cannot read");
}

Test(readers, a_scen_is_read_however_it_was_saved) {
    const char *const texts[] = {
        "version 1\n" SCEN_ROWS("\t", "\n"),
        "\xef\xbb\xbfVERSION 1.0\r\n\r\n" SCEN_ROWS("  ", " \r\n\r\n"),
        "version 1;;;;;;;;\n" SCEN_ROWS(";", "\n;;;;;;;;\n"), SCEN_ROWS(",", "\n"),
        ("version 1\n0\tC:\\my maps\\W.MAP\t7\t4\t0\t1\t4\t2\t5,8\n"
         "\"1\" \"my maps/w.map\" \"7\" \"4\" \"3\" \"0\" \"6\" \"3\" \"4.8\"")};
    for (size_t i = 0; i < COUNT(texts); i++) assert_read("Q.SCEN", texts[i]);
    scratch_saved("queries", texts[0], SAVED_UTF16_LE_MARKED);
    assert_read("queries", NULL);
}

Test(readers, a_faulty_scen_is_refused_at_its_line) {
    const refusal faults[] = {
        {"\n", "q.scen: the file is empty"},
        {"version 2\n", "q.scen:1: expected 'version 1'"},
        {"version 1\n0 w.map 4 7 0 0 1 1 1\n", "q.scen:2: the row is for a map of 4 x 7, but"},
        {"version 1\n0 w.map 7 4 0 0 1 1\n", "q.scen:2: expected 9 fields"},
        {"version 1\n0 w.map 7 7 4 0 0 1 1 1\n", "q.scen:2: expected 9 fields"},
        {"version 1\n0 w.map 7 4 0.5 0 1 1 1\n", "a whole number as the start x, got '0.5'"},
        {"version 1\n" SCEN_ROWS(" ", "\n") "0 w.map 7 4 0 0 7 1 1\n",
         "q.scen:4: the goal (7, 1) is off the map, which runs from (0, 0) to (6, 3)"}};
    for (size_t i = 0; i < COUNT(faults); i++)
        assert_refused(ask("q.scen", faults[i].text), 2, faults[i].message);
}

Test(readers, a_csv_is_read_however_it_was_saved) {
    const char *const texts[] = {
        "0,1,4,2\n3,0,6,3",
        "\xef\xbb\xbfstart_x,start_y,goal_x,goal_y\r\n\r\n0, 1, 4, 2\r\n,,,\r\n3 ,0 ,6 ,3\r\n",
        "sep=;\nStart X (m);Start Y (m);Goal X (m);Goal Y (m)\n0,0;1,0;4;2\n3;0;6;3,00\n",
        "Routes, second try\n\nid\tgx\tgy\tsx\tsy\n\t4\t2\t0\t1\nb\t6\t3\t3\t0\n",
        "# from_x from_z to_x to_z\n0   1 4e0 +2\n# a remark\n3\t0  6.0 3\n",
        ("\"note\",\"start_x\",\"start_y\",\"goal_x\",\"goal_y\"\n"
         "\"a, \"\"b\"\"\n1,1,1,1\",\"0\",\"1\",\"4\",\"2\"\n,3,0,6,3\n"),
        "start_x,start_y,start_z,goal_x,goal_y,goal_z\n0,2,1,4,0,2\n3,1,0,6,1,3\n",
        (HEADER "0,1,4,2\n" HEADER "3,0,6,3\n")};
    for (size_t i = 0; i < COUNT(texts); i++) assert_read("Q.CSV", texts[i]);
    scratch_saved("q.csv", texts[3], SAVED_UTF16_BE_MARKED);
    assert_read("q.csv", NULL);
    cr_assert_eq(count_at(json_output(ask("q.csv", HEADER), 0), "paths"), 0);
}

Test(readers, a_faulty_csv_is_refused_at_its_line) {
    const refusal faults[] = {
        {"a,b,c,d\n0,1,4,2\n", "q.csv:1: expected start_x,start_y,goal_x,goal_y as names or"},
        {"0,1,4,Z\n0,1,4,2\n", "q.csv:1: expected start_x"},
        {"start_x,start_y,goal_x\n", "q.csv:1: the header has no column goal_y"},
        {"start_x,start_y,start_z,goal_x,goal_y\n", "no column goal_z"},
        {"start_x,from_x,start_y,goal_x,goal_y\n", "the same coordinate of the start"},
        {HEADER "0,1,4\n", "q.csv:2: expected a number as goal_y, in column 4, got ''"},
        {HEADER "\n0,nan,4,2\n", "q.csv:3: expected a number as start_y"},
        {HEADER "0,5,1,4,2\n", "q.csv:2: the row has 5 cells, but the header has 4"},
        {HEADER "0,1,4,\"2\n", "q.csv:2: a quote is never closed"},
        {HEADER "0,\"1\"1,4,2\n", "q.csv:2: text follows a closing quote"},
        {"sx,sy,gx,gy,note\n0,1,4,2,\"a\nb\"\n-1,1,4,2,\n", "q.csv:4: the start (-1, 1) is off"},
        {HEADER "1e300,1,4,2\n", "q.csv:2: the start has a coordinate beyond"},
        {"0;1;4;2\n1,024;1;4;2\n", "q.csv:2: '1,024' could mean two things"}};
    for (size_t i = 0; i < COUNT(faults); i++)
        assert_refused(ask("q.csv", faults[i].text), 2, faults[i].message);
    json_output(ask("q.csv", "0,5;1;4;2\n1,024;1;4;2\n"), 0);
}

Test(readers, what_may_be_a_mix_up_is_a_warning) {
    const refusal doubts[] = {
        {"0,0,1,3,0,2\n", "warning: q:1: with no header, the first 4 of the 6 columns"},
        {"0,1,4,2\n#N/A,1,4,2\n", "warning: q:2: the row starts with #, so it is skipped"},
        {"sx,sy,gx,gy,length\n0,1,4,2\n", "warning: q:2: the row has 4 cells and the header 5"},
        {"version 1\n0 maze.map 7 4 0 0 1 1 1\n",
         "warning: q:2: the row names the map 'maze.map'"}};
    for (size_t i = 0; i < COUNT(doubts); i++) {
        program_result result = ask("q", doubts[i].text);
        cr_assert_eq(count_at(json_output(result, 0), "paths"), 1);
        assert_contains(result.err, doubts[i].message);
    }
}
