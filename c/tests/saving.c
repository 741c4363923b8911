// Saves and snapshots.
#include "test.h"

static const char cells[] = "        "
                            "        "
                            "     /##"
                            "########";
static bsTileMap *map;
static bsBodyId mover;

// Returns the hash that the world then has.
static uint64_t play(int steps) {
    while (steps-- > 0) {
        OK(bsMover_Advance(world, mover, DT));
        step(1);
    }
    return hash_of(world);
}

static void start(void) {
    bsShapeDef def = bsDefaultShapeDef();
    OK(bsWorld_SetGravity(world, V(0, -10)));
    map = make_map(cells);
    OK(bsCreateTileMapShape(world, add_body(BS_BODY_STATIC, V(0, 4)), &def, map, NULL));
    add_crate(V(3, 1.5f));
    add_crate(V(3.2f, 3));
    mover = add_mover(V(1, 1.5f), bsDefaultGait());
    OK(bsMover_Walk(world, mover, 2));
    play(20);
}

static char *save(bsSaveDef def, size_t *size) {
    size_t needed = 0;
    OK(bsWorld_GetSaveSize(world, &def, &needed));
    char *bytes = take_memory(needed);
    GIVES(BS_ERROR_BUFFER_TOO_SMALL, bsWorld_Save(world, &def, bytes, needed - 1, size));
    OK(bsWorld_Save(world, &def, bytes, needed, size));
    CHECK(*size == needed);
    return bytes;
}

TEST(a_save_runs_on_in_the_same_bits_in_another_world) {
    start();
    bsSaveDef def = bsDefaultSaveDef();
    def.data = "level 3";
    def.dataSize = 8;
    size_t size;
    char *bytes = save(def, &size);
    uint64_t expected = play(40);

    bsSaveInfo info;
    OK(bsReadSave(bytes, size, &info));
    CHECK(info.size == size && info.dataSize == 8 && memcmp(info.data, "level 3", 8) == 0);
    CHECK(info.usage.bodies == 4 && info.usage.movers == 1);
    bsWorldDef larger = roomy();
    larger.capacities.bodies = 20;
    world = make_world(larger);
    // More maps are offered than a save may name.
    bsTileMap *maps[20] = {make_map("################################")};
    for (int i = 1; i < 20; i++) maps[i] = map;
    bool exact = false;
    OK(bsWorld_Load(world, bytes, size, maps, 20, &exact));
    CHECK(exact && play(40) == expected);
}

TEST(a_save_without_its_cache_is_smaller_and_inexact) {
    start();
    bsSaveDef def = bsDefaultSaveDef();
    size_t whole, size;
    save(def, &whole);
    def.withCache = false;
    char *bytes = save(def, &size);
    bool exact = true;
    OK(bsWorld_Load(world, bytes, size, &map, 1, &exact));
    CHECK(size < whole && !exact);
}

TEST(a_save_that_cannot_be_loaded_is_named) {
    start();
    size_t size;
    char *bytes = save(bsDefaultSaveDef(), &size);
    REFUSED(BS_ERROR_MISSING_MAP, bsWorld_Load(world, bytes, size, NULL, 0, NULL));
    REFUSED(BS_ERROR_SAVE_CUT_SHORT, bsWorld_Load(world, bytes, size - 1, &map, 1, NULL));
    REFUSED(BS_ERROR_NOT_A_SAVE, bsWorld_Load(world, cells, sizeof cells, &map, 1, NULL));
    bsWorldDef def = roomy();
    def.capacities.movers = 0;
    world = make_world(def);
    REFUSED(BS_ERROR_FULL_MOVERS, bsWorld_Load(world, bytes, size, &map, 1, NULL));
    bytes[size / 2] ^= 1;
    REFUSED(BS_ERROR_SAVE_DAMAGED, bsWorld_Load(world, bytes, size, &map, 1, NULL));
}

TEST(a_snapshot_rolls_back_the_world_and_its_movers) {
    start();
    size_t size;
    OK(bsWorld_GetSnapshotSize(world, &size));
    char *snapshot = take_memory(size), *moved = take_memory(size);
    GIVES(BS_ERROR_SHORT_MEMORY, bsWorld_Snapshot(world, snapshot, size - 1));
    GIVES(BS_ERROR_MISALIGNED, bsWorld_Snapshot(world, snapshot + 1, size));
    REFUSED(BS_ERROR_NOT_A_SNAPSHOT, bsWorld_Restore(world, snapshot, size));
    OK(bsWorld_Snapshot(world, snapshot, size));
    uint64_t expected = play(40);
    OK(bsDestroyBody(world, mover));
    REFUSED(BS_ERROR_SHORT_MEMORY, bsWorld_Restore(world, snapshot, size - 1));
    OK(bsWorld_Restore(world, snapshot, size));
    CHECK(play(40) == expected);

    memcpy(moved, snapshot, size);
    world = make_world(roomy());
    OK(bsWorld_Restore(world, moved, size));
    CHECK(play(40) == expected);
    world = make_world(bsDefaultWorldDef());
    REFUSED(BS_ERROR_WRONG_CAPACITIES, bsWorld_Restore(world, moved, size));
}
