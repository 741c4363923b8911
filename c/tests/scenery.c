// What the tests build their worlds from.
#include "test.h"

bsWorld *world;

bsWorldDef roomy(void) {
    bsWorldDef def = bsDefaultWorldDef();
    def.capacities = (bsCapacities){.bodies = 16, .shapes = 24, .contacts = 32, .joints = 8, .events = 16, .terrains = 2,
                                    .edits = 2, .records = 8, .terrainBytes = 2048, .movers = 2};
    def.gravity = V(0, 0);
    return def;
}

bsWorld *make_world(bsWorldDef def) {
    size_t size = 0;
    bsWorld *made = NULL;
    OK(bsWorldSize(&def, &size));
    OK(bsCreateWorld(&def, take_memory(size), size, &made));
    return made;
}

uint64_t hash_of(const bsWorld *of) {
    uint64_t hash = 0;
    OK(bsWorld_GetHash(of, &hash));
    return hash;
}

void step(int count) {
    while (count-- > 0) OK(bsWorld_Step(world, DT, NULL));
}

bsBodyId add_body(bsBodyType type, bsVec2 position) {
    bsBodyDef def = bsDefaultBodyDef();
    def.type = type;
    def.position = position;
    bsBodyId body = {0};
    OK(bsCreateBody(world, &def, &body));
    return body;
}

bsShapeId add_shape(bsBodyId body, bsShapeDef def, bsGeometry geometry) {
    bsShapeId shape = {0};
    OK(bsCreateShape(world, body, &def, &geometry, &shape));
    return shape;
}

bsBodyId add_crate(bsVec2 position) {
    bsBodyId body = add_body(BS_BODY_DYNAMIC, position);
    add_shape(body, bsDefaultShapeDef(), bsMakeBox(0.5f, 0.5f));
    return body;
}

bsBodyId add_ball(bsVec2 position, bsVec2 velocity, bsShapeDef def) {
    bsBodyId body = add_body(BS_BODY_DYNAMIC, position);
    add_shape(body, def, bsMakeCircle(V(0, 0), 0.1f));
    OK(bsBody_SetLinearVelocity(world, body, velocity));
    return body;
}

bsBodyId add_floor(void) {
    bsBodyId body = add_body(BS_BODY_STATIC, V(0, -1));
    add_shape(body, bsDefaultShapeDef(), bsMakeBox(50, 1));
    return body;
}

bsShapeId add_wall(float x, bsShapeDef def) { return add_shape(add_body(BS_BODY_STATIC, V(x, 0)), def, bsMakeBox(0.1f, 2)); }

bsTileMap *make_map(const char *cells) {
    bsTile tiles[] = {bsMakeSolidTile('#'), bsMakeSlopeTile('/', 0, 1), bsMakePlatformTile('=')};
    bsTileMapDef def = bsDefaultTileMapDef();
    def.cells = (const uint8_t *)cells;
    def.columns = 8;
    def.rows = 4;
    def.tiles = tiles;
    def.tileCount = COUNT(tiles);
    def.rowsDown = true;
    def.blank = ' ';
    size_t size = 0;
    bsTileMap *map = NULL;
    OK(bsTileMapSize(&def, &size));
    OK(bsCreateTileMap(&def, take_memory(size), size, &map));
    return map;
}

bsBodyId add_mover(bsVec2 position, bsGait gait) {
    bsShapeDef def = bsDefaultShapeDef();
    bsGeometry box = bsMakeBox(0.25f, 0.5f);
    bsBodyId mover = {0};
    OK(bsCreateMover(world, position, &def, &box, &gait, &mover));
    return mover;
}

bsBodyState state_of(bsBodyId body) {
    bsBodyState state = {0};
    OK(bsBody_GetState(world, body, &state));
    return state;
}
