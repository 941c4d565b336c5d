/* map.tmx in the forms that Tiled saves, its objects, and what it may not hold. */
#include <stdio.h>
#include <string.h>

#include "carts.h"

#define SHEET "<image source='sprites.png' width='128' height='128'/>"
#define TILESET                                                                                    \
    "<tileset firstgid='1' tilewidth='8' tileheight='8' columns='16'>" SHEET "</tileset>"
#define LAYER(data) "<layer name='ground' width='3' height='2'>" data "</layer>"
#define CSV(cells) LAYER("<data encoding='csv'>" cells "</data>")
#define BASE64(packing, text)                                                                      \
    LAYER("<data encoding='base64' compression='" packing "'>\n " text "\n</data>")

/* The inside starts on line 3. */
static Play *with_map(const char *code, const char *inside)
{
    Buffer map = {0};
    buffer_printf(&map,
                  "<?xml version='1.0' encoding='UTF-8'?>\n<map orientation='orthogonal' "
                  "tilewidth='8' tileheight='8'>\n%s\n</map>\n",
                  inside);
    Play *play = shared_play();
    play_file(play, "main.lua", code);
    play_file(play, "map.tmx", map.data);
    play_file(play, "art/sheet.tsx",
              "<tileset tilewidth='8' tileheight='8' columns='16'>" SHEET
              "<tile id='5' type='coin'/></tileset>");
    buffer_free(&map);
    return play;
}

static void every_form_gives_the_same_tiles(void **state)
{
    (void)state;
    static const char *const forms[] = {
        TILESET CSV("\n2,0,201,\n0,4,0\n"),
        (TILESET BASE64("", "AgAAAAAAAADJAAAAAAAAAAQAAAAAAAAA")),
        (TILESET BASE64("zlib", "eJxjYoCAk1CaBUoDAAz4ANA=")),
        (TILESET BASE64("gzip", "H4sIAAAAAAACA2NigICTUJoFSgMABR1IURgAAAA=")),
        (TILESET LAYER(
            "<data><tile gid='2'/><tile/><tile gid='201'/><tile/><tile gid='4'/><tile/></data>")),
        ("<tileset firstgid='11' source='art/sheet.tsx'/>" CSV("12,0,211,0,14,0")),
        (TILESET CSV("9,0,201,0,9,0") "<group>" CSV("2,0,0,0,4,0") "</group>"),
        (TILESET LAYER(
            "<data encoding='csv'><chunk x='0' y='0' width='3' height='1'>2,0,201</chunk>"
            "<chunk x='-1' y='1' width='3' height='1'>0,0,4</chunk></data>")),
    };
    const uint8_t wanted[MEM_FLAGS - MEM_MAP] = {1, 0, 200, [MAP_COLUMNS + 1] = 3};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Play *play = with_map("cls()", forms[i]);
        assert_memory_equal(load_cart(play, "main.lua")->rom + MEM_MAP, wanted, sizeof wanted);
        assert_string_equal(buffer_text(&play->notices), "");
    }
}

static void what_cannot_be_used_says_what_to_do(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {TILESET CSV("0,0,0,0,2147483650,0"),
         "map.tmx:3: the tile at 1, 1 in the layer 'ground' is flipped"},
        {TILESET BASE64("zstd", "AAAA"), "set Tile Layer Format to CSV"},
        {TILESET BASE64("zlib", "AAAA"), "there should be 3 by 2 numbers"},
        {TILESET CSV("1,2,3"), "there should be 3 by 2 numbers"},
        {TILESET CSV("300,0,0,0,0,0"), "lies below the 128 pixels"},
        {"<tileset firstgid='1' source='gone.tsx'/>" CSV("1,0,0,0,0,0"), "cannot read gone.tsx"},
        {TILESET "<layer width='99999' height='99999'><data encoding='csv'/></layer>",
         "4,194,304 cells"},
        {TILESET "<layer offsetx='1024' width='1' height='1'><data encoding='csv'>1</data></layer>",
         "beyond the map's"},
        {"<objectgroup><object id='7' rotation='45'/></objectgroup>", "object 7 is rotated"},
        {"<layer>", "map.tmx:4: this is not whole, well-formed XML"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(with_map("cls()", cases[i][0]), "main.lua", cases[i][1]);
    assert_bytes_refused("map.tmx", text_span("<?xml version='1.0'?><map tilewidth='8'/>"),
                         "a file of the Tiled map editor");
    assert_bytes_refused("map.tmj", text_span("{ \"tilewidth\":8 }"),
                         "a file of the Tiled map editor");
}

static void a_carts_own_map_still_serves(void **state)
{
    (void)state;
    Play *play = with_map("cls()", TILESET CSV("2,0,0,0,0,0"));
    play_file(play, "map.csv", "7\n");
    assert_int_equal(load_cart(play, "main.lua")->rom[MEM_MAP], 7);
    assert_contains(buffer_text(&play->notices), "to use these, delete map.csv");

    play = with_map("cls()", TILESET CSV("2147483650,0,0,0,0,0"));
    play_file(play, "assets.p8", "__map__\n09\n");
    assert_int_equal(load_cart(play, "main.lua")->rom[MEM_MAP], 9);
    assert_contains(buffer_text(&play->notices), "the map in assets.p8 is used instead");
}

static const char objects[] =
    "<tileset firstgid='1' source='art/sheet.tsx'/><objectgroup name='things' offsetx='100'>"
    "<object id='1' name='d&#x2665;r' class='exit' x='16' y='8.5' width='8' height='4'><properties>"
    "<property name='to' type='int' value='2'/><property name='shut' type='bool' value='true'/>"
    "<property name='sign' value='a &lt; b'/></properties></object>"
    "<object id='2' gid='6' x='0' y='24' width='8' height='8'/>"
    "<object id='3' x='1' y='1'><polyline points='0,0 10,-4'/></object></objectgroup>";

static void assert_map_prints(const char *code, const char *printed)
{
    static const char *const first_lines[] = {"", CART_PICO8_LINE};
    for (size_t i = 0; i < COUNT_OF(first_lines); i++) {
        char cart[1024];
        snprintf(cart, sizeof cart, "%s\n%s", first_lines[i], code);
        Play *play = with_map(cart, objects);
        assert_true(play_load(play, "main.lua") && play_frames(play, 2));
        assert_string_equal(buffer_text(&play->printed), printed);
    }
}

static void objects_are_boxes_with_their_properties(void **state)
{
    (void)state;
    assert_map_prints("for o in all(mapobjects()) do printh(o.name .. '/' .. o.type .. ' ' .. o.x "
                      ".. ' ' .. o.y .. ' ' .. o.w .. ' ' .. o.h) end",
                      "d\xe2\x99\xa5r/exit 116 8.5 8 4\n/coin 100 16 8 8\n/ 101 -3 10 4\n");
    assert_map_prints(
        "o = mapobjects()[1] printh(o.to + 1) printh(o.shut) printh(o.sign .. o.layer) "
        "printh(mapobjects('coin')[1].sprite) printh(mapobjects()[3].points[2].x) "
        "printh(boxhit({x = 120, y = 9, w = 1, h = 1}, mapobjects()).id)",
        "3\ntrue\na < bthings\n5\n111\n1\n");
}

static void objects_are_new_each_time_and_outlast_run(void **state)
{
    (void)state;
    assert_map_prints(
        "mapobjects()[1].x = 0 printh(mapobjects()[1].x) if stat(6) == '' then run('again') end",
        "116\n116\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_tiles),
        cmocka_unit_test(what_cannot_be_used_says_what_to_do),
        cmocka_unit_test(a_carts_own_map_still_serves),
        cmocka_unit_test(objects_are_boxes_with_their_properties),
        cmocka_unit_test(objects_are_new_each_time_and_outlast_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
