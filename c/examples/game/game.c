// The game itself. game.rs is the same in Rust, and must end with the same hash.
#include "game.h"

#include <backstop.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DT (1.0f / 60)
enum { MAP_COLUMNS = 32, FRAMES_PER_TURN = 10 };

// It is read in place, so on a chip it stays in flash.
static const char level[] = "#                       B      #"
                            "#                       B      #"
                            "#                       B      #"
                            "#                       B      #"
                            "#           ====        B      #"
                            "#                       B      #"
                            "#    /####              B      #"
                            "################################";

static void *world_memory[32768 / sizeof(void *)], *map_memory[1536 / sizeof(void *)];
static uint8_t checkpoint[4096];
static bsWorld *world;
static bsTileMap *map;
static bsShapeId map_shape;
static bsBodyId hero;
// What the world does not hold, and so is saved beside it.
static struct {
    uint32_t coins, bricks;
    bsBodyId stone;
} progress;

static void check(bsResult result) {
    if (result != BS_OK) {
        fprintf(stderr, "backstop: %s\n", bsResultMessage(result));
        exit(1);
    }
}

// A body's tag is the letter that it is drawn with.
static bsBodyId add(bsBodyType type, bsVec2 position, char letter, bsShapeDef shape, bsGeometry geometry) {
    bsBodyDef def = bsDefaultBodyDef();
    def.type = type;
    def.position = position;
    def.tag = (uint32_t)letter;
    bsBodyId body;
    check(bsCreateBody(world, &def, &body));
    check(bsCreateShape(world, body, &shape, &geometry, NULL));
    return body;
}

static bsBodyId add_level(void) {
    bsTile tiles[] = {bsMakeSolidTile('#'), bsMakeSolidTile('B'), bsMakeSlopeTile('/', 0, 1), bsMakePlatformTile('=')};
    bsTileMapDef def = bsDefaultTileMapDef();
    def.cells = (const uint8_t *)level;
    def.columns = MAP_COLUMNS;
    def.rows = GAME_ROWS;
    def.tiles = tiles;
    def.tileCount = 4;
    def.rowsDown = true;
    check(bsCreateTileMap(&def, map_memory, sizeof map_memory, &map));

    bsBodyDef body = bsDefaultBodyDef();
    body.position.y = GAME_ROWS;
    bsShapeDef surface = bsDefaultShapeDef();
    bsBodyId ground;
    check(bsCreateBody(world, &body, &ground));
    check(bsCreateTileMapShape(world, ground, &surface, map, &map_shape));
    return ground;
}

void game_start(void) {
    bsWorldDef def = bsDefaultWorldDef();
    def.capacities = (bsCapacities){
        .bodies = 12, .shapes = 12, .contacts = 24, .joints = 1, .events = 16, .terrains = 1, .edits = 8, .movers = 1};
    check(bsCreateWorld(&def, world_memory, sizeof world_memory, &world));
    check(bsWorld_EnableEvents(world));
    bsBodyId ground = add_level();

    const bsVec2 origin = {0, 0}, coins[GAME_COINS] = {{8.25f, 2.5f}, {14.25f, 4.5f}, {28.25f, 1.5f}};
    bsShapeDef solid = bsDefaultShapeDef(), sensor = solid;
    sensor.isSensor = true;
    for (int coin = 0; coin < GAME_COINS; coin++) {
        add(BS_BODY_STATIC, coins[coin], '$', sensor, bsMakeCircle(origin, 0.3f));
    }
    add(BS_BODY_DYNAMIC, (bsVec2){26.5f, 1.5f}, 'X', solid, bsMakeBox(0.4f, 0.4f));
    bsBodyId lamp = add(BS_BODY_DYNAMIC, (bsVec2){22, 7}, 'O', solid, bsMakeCircle(origin, 0.6f));
    bsJointDef rope = bsMakeRopeJoint(ground, lamp, (bsVec2){20, 8}, (bsVec2){22, 7});
    check(bsCreateJoint(world, &rope, NULL));

    bsGeometry capsule = bsMakeCapsule((bsVec2){0, -0.2f}, (bsVec2){0, 0.2f}, 0.3f);
    bsGait gait = bsDefaultGait();
    solid.tag = '@';
    check(bsCreateMover(world, (bsVec2){2.5f, 1.5f}, &solid, &capsule, &gait, &hero));
}

// A fast stone breaks the brick that it hits.
static void break_bricks(const bsImpact *impact, bsResponse *response, void *context) {
    bsCell cell = bsCellOfPiece(impact->obstacle.piece);
    bool is_brick = impact->obstacle.shape.bits == map_shape.bits && level[cell.row * MAP_COLUMNS + cell.column] == 'B';
    if (is_brick && impact->speed > 20) {
        response->type = BS_RESPONSE_BREAK;
        ++*(uint32_t *)context;
    }
}

static void throw_stone(bsVec2 from) {
    bsQueryFilter filter = bsDefaultQueryFilter();
    filter.ignoredBody = hero;
    bsHit ahead;
    check(bsWorld_CastRayClosest(world, from, (bsVec2){0.7f, 0}, filter, &ahead));
    if (ahead.hit) return; // There is no room for it.

    if (bsBody_IsValid(world, progress.stone)) check(bsDestroyBody(world, progress.stone));
    bsShapeDef shape = bsDefaultShapeDef();
    shape.enableHook = true;
    from.x += 0.5f;
    progress.stone = add(BS_BODY_DYNAMIC, from, '*', shape, bsMakeCircle((bsVec2){0, 0}, 0.1f));
    check(bsBody_SetLinearVelocity(world, progress.stone, (bsVec2){200, 0}));
}

static void save(void) {
    bsSaveDef def = bsDefaultSaveDef();
    def.data = &progress;
    def.dataSize = sizeof progress;
    size_t size;
    check(bsWorld_Save(world, &def, checkpoint, sizeof checkpoint, &size));
}

static void load(void) {
    bsSaveInfo info;
    if (bsReadSave(checkpoint, sizeof checkpoint, &info) != BS_OK) return; // Nothing has been saved.
    check(bsWorld_Load(world, checkpoint, sizeof checkpoint, &map, 1, NULL));
    memcpy(&progress, info.data, sizeof progress);
}

static void take_coins(void) {
    bsEvent event;
    while (bsWorld_NextEvent(world, &event) == BS_OK && event.type != BS_EVENT_NONE) {
        if (event.type == BS_EVENT_ENTERED && event.b.body.bits == hero.bits) {
            check(bsDestroyBody(world, event.a.body));
            progress.coins++;
        }
    }
}

void game_turn(char key) {
    bsMoverState state;
    check(bsMover_GetState(world, hero, &state));
    if (key == 'f') throw_stone(state.position);
    if (key == 's') save();
    if (key == 'l') load();
    if (key == 'w' && state.onGround) check(bsMover_Jump(world, hero, 8));
    check(bsMover_Walk(world, hero, key == 'd' ? 6.0f : key == 'a' ? -6.0f : 0.0f));
    for (int frame = 0; frame < FRAMES_PER_TURN; frame++) {
        bsReport report;
        check(bsMover_Advance(world, hero, DT));
        check(bsWorld_StepWithHook(world, DT, break_bricks, &progress.bricks, &report));
        if (report.overflow) fprintf(stderr, "raise the capacities 0x%x\n", (unsigned)report.overflow);
        take_coins();
    }
}

// The map has no tag, so this skips it.
static bool paint(const bsParty *party, void *letter) {
    if (party->tag != 0) *(char *)letter = (char)party->tag;
    return true;
}

void game_draw(int row, char text[GAME_COLUMNS + 1]) {
    bsQueryFilter filter = bsDefaultQueryFilter();
    filter.findSensors = true;
    bsGeometry pixel = bsMakeBox(0.2f, 0.45f);
    for (int column = 0; column < GAME_COLUMNS; column++) {
        uint8_t tile;
        check(bsShape_GetTile(world, map_shape, (bsCell){column / 2, row}, &tile));
        text[column] = tile != 0 ? (char)tile : ' '; // A broken brick is 0.
        bsVec2 center = {(float)column / 2 + 0.25f, (float)(GAME_ROWS - row) - 0.5f};
        check(bsWorld_OverlapShape(world, &pixel, center, 0, filter, paint, &text[column]));
    }
    text[GAME_COLUMNS] = '\0';
}

uint32_t game_coins(void) { return progress.coins; }

uint32_t game_bricks(void) { return progress.bricks; }

uint64_t game_hash(void) {
    uint64_t hash;
    check(bsWorld_GetHash(world, &hash));
    return hash;
}
