// Tile maps and long chains.
#include "test.h"

static const char cells[] = "        "
                            "      = "
                            "  /#    "
                            "########";

// The height of the first thing below a point.
static float height_at(float x) {
    bsHit hit = {0};
    OK(bsWorld_CastRayClosest(world, V(x, 9), V(0, -20), bsDefaultQueryFilter(), &hit));
    return hit.hit ? hit.point.y : -99;
}

static void check_map(bsShapeId map) {
    NEAR(height_at(0.5f), 1, 1e-4f);
    NEAR(height_at(2.25f), 1.25f, 1e-4f);
    NEAR(height_at(6.5f), 3, 1e-4f);
    bsHit hit;
    OK(bsWorld_CastRayClosest(world, V(3.5f, 9), V(0, -20), bsDefaultQueryFilter(), &hit));
    bsCell struck = bsCellOfPiece(hit.party.piece), holding;
    OK(bsShape_GetCellAt(world, map, V(3.5f, 1.5f), &holding));
    CHECK(struck.column == 3 && struck.row == 2 && holding.column == 3 && holding.row == 2);

    uint8_t value;
    OK(bsShape_SetTile(world, map, struck, ' '));
    OK(bsShape_GetTile(world, map, struck, &value));
    CHECK(value == ' ');
    NEAR(height_at(3.5f), 1, 1e-4f);
    REFUSED(BS_ERROR_OUTSIDE_MAP, bsShape_SetTile(world, map, (bsCell){-1, 0}, '#'));
    REFUSED(BS_ERROR_OUTSIDE_MAP, bsShape_SetTile(world, map, (bsCell){65536, 0}, '#'));
    REFUSED(BS_ERROR_OUTSIDE_MAP, bsShape_GetTile(world, map, (bsCell){0, 4}, &value));
    REFUSED(BS_ERROR_OUTSIDE_MAP, bsShape_GetCellAt(world, map, V(-1, 1), &holding));
}

TEST(a_map_is_read_in_place_and_its_changes_take_edits) {
    bsShapeDef def = bsDefaultShapeDef();
    bsShapeId map;
    OK(bsCreateTileMapShape(world, add_body(BS_BODY_STATIC, V(0, 4)), &def, make_map(cells), &map));
    check_map(map);
    OK(bsShape_SetTile(world, map, (bsCell){0, 0}, '#'));
    REFUSED(BS_ERROR_FULL_EDITS, bsShape_SetTile(world, map, (bsCell){1, 0}, '#'));
}

TEST(a_copied_map_outlives_its_source) {
    char *copy = memcpy(take_memory(sizeof cells), cells, sizeof cells);
    bsTileMap *source = make_map(copy);
    bsShapeDef def = bsDefaultShapeDef();
    bsShapeId map;
    OK(bsCreateTileMapCopyShape(world, add_body(BS_BODY_STATIC, V(0, 4)), &def, source, &map));
    memset(copy, 0, sizeof cells);
    memset(source, 0, 256);
    check_map(map);
}

static void break_it(const bsImpact *impact, bsResponse *response, void *piece) {
    *(uint32_t *)piece = impact->obstacle.piece;
    response->type = BS_RESPONSE_BREAK;
}

TEST(a_hooked_map_loses_the_tile_that_is_struck) {
    bsShapeDef def = bsDefaultShapeDef();
    bsBodyId ground = add_body(BS_BODY_STATIC, V(0, 4));
    bsTileMap *source = make_map(cells);
    bsShapeId map;
    def.enableHook = true;
    REFUSED(BS_ERROR_EVENTS_OFF, bsCreateTileMapShape(world, ground, &def, source, &map));
    OK(bsWorld_EnableEvents(world));
    OK(bsCreateTileMapShape(world, ground, &def, source, &map));
    add_ball(V(4.5f, 2), V(0, -100), bsDefaultShapeDef());
    uint32_t piece = 0;
    uint8_t value;
    OK(bsWorld_StepWithHook(world, DT, break_it, &piece, NULL));
    OK(bsShape_GetTile(world, map, (bsCell){4, 3}, &value));
    CHECK(piece == (3 << 16 | 4) && value == ' ');
    def.isSensor = true;
    REFUSED(BS_ERROR_WRONG_SHAPE_TYPE, bsCreateTileMapShape(world, ground, &def, source, &map));
}

TEST(a_bad_map_is_named) {
    bsTile tile = bsMakeSolidTile('#');
    bsTileMapDef good = bsDefaultTileMapDef(), def;
    good.cells = (const uint8_t *)cells;
    good.columns = 8;
    good.rows = 4;
    good.tiles = &tile;
    good.tileCount = 1;
    size_t size;
    OK(bsTileMapSize(&good, &size));
    void *memory = take_memory(size);
    bsTileMap *map;
    GIVES(BS_ERROR_SHORT_MEMORY, bsCreateTileMap(&good, memory, size - 1, &map));
    def = good, def.rows = 0;
    GIVES(BS_ERROR_RAGGED_MAP, bsCreateTileMap(&def, memory, size, &map));
    def = good, def.cells = NULL;
    GIVES(BS_ERROR_NULL, bsCreateTileMap(&def, memory, size, &map));
    def = good, def.tileCount = 256;
    GIVES(BS_ERROR_LONG_LEGEND, bsCreateTileMap(&def, memory, size, &map));
    def = good, def.blank = 256;
    GIVES(BS_ERROR_TOO_LARGE, bsCreateTileMap(&def, memory, size, &map));
    tile.count = 5;
    GIVES(BS_ERROR_TOO_MANY_CORNERS, bsCreateTileMap(&good, memory, size, &map));

    tile = bsMakeSlopeTile('#', NAN, 1);
    OK(bsCreateTileMap(&good, memory, size, &map));
    bsShapeDef shape = bsDefaultShapeDef();
    bsBodyId floor = add_floor();
    REFUSED(BS_ERROR_NOT_FINITE, bsCreateTileMapShape(world, floor, &shape, map, NULL));
}

TEST(a_long_chain_takes_one_shape) {
    bsVec2 points[100];
    for (int i = 0; i < 100; i++) points[i] = V((float)i, (float)(i % 2));
    bsShapeDef def = bsDefaultShapeDef();
    bsBodyId ground = add_body(BS_BODY_STATIC, V(0, 0));
    OK(bsCreateLongChainShape(world, ground, &def, points, 100, false, NULL));
    NEAR(height_at(90.25f), 0.25f, 1e-3f);
    REFUSED(BS_ERROR_FULL_TERRAIN_BYTES, bsCreateLongChainShape(world, ground, &def, points, 100, false, NULL));
}
