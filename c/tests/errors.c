// The mistakes that a game can make, and the answer to each.
#include "test.h"

TEST(null_pointers_are_refused) {
    bsWorldDef def = roomy();
    bsBodyDef body = bsDefaultBodyDef();
    bsShapeDef shape = bsDefaultShapeDef();
    bsBodyId crate = add_crate(V(0, 0));
    bsWorld *other;
    size_t size;
    GIVES(BS_ERROR_NULL, bsWorldSize(NULL, &size));
    GIVES(BS_ERROR_NULL, bsWorldSize(&def, NULL));
    GIVES(BS_ERROR_NULL, bsCreateWorld(&def, NULL, 1 << 16, &other));
    GIVES(BS_ERROR_NULL, bsCreateWorld(&def, take_memory(1 << 16), 1 << 16, NULL));
    GIVES(BS_ERROR_NULL, bsWorld_Step(NULL, DT, NULL));
    GIVES(BS_ERROR_NULL, bsCreateBody(NULL, &body, NULL));
    CHECK(!bsBody_IsValid(NULL, crate));
    REFUSED(BS_ERROR_NULL, bsCreateBody(world, NULL, NULL));
    REFUSED(BS_ERROR_NULL, bsCreateShape(world, crate, &shape, NULL, NULL));
    REFUSED(BS_ERROR_NULL, bsCreateChainShape(world, crate, &shape, NULL, 2, false, NULL));
    REFUSED(BS_ERROR_NULL, bsBody_GetPosition(world, crate, NULL));
    REFUSED(BS_ERROR_NULL, bsWorld_NextEvent(world, NULL));
    REFUSED(BS_ERROR_NULL, bsWorld_GetBodies(world, NULL, 1, &size));
    REFUSED(BS_ERROR_NULL, bsWorld_StepWithHook(world, DT, NULL, NULL, NULL));
    REFUSED(BS_ERROR_NULL, bsWorld_OverlapPoint(world, V(9, 9), bsDefaultQueryFilter(), NULL, NULL));
    REFUSED(BS_ERROR_NULL, bsCreateTileMapShape(world, crate, &shape, NULL, NULL));
    REFUSED(BS_ERROR_NULL, bsWorld_Restore(world, NULL, 0));
}

TEST(short_or_misaligned_memory_is_refused_and_left_alone) {
    bsWorldDef def = roomy();
    size_t size;
    OK(bsWorldSize(&def, &size));
    char *memory = take_memory(size + 1), *before = take_memory(size + 1);
    bsWorld *other = NULL;
    GIVES(BS_ERROR_SHORT_MEMORY, bsCreateWorld(&def, memory, size - 1, &other));
    GIVES(BS_ERROR_SHORT_MEMORY, bsCreateWorld(&def, memory, 0, &other));
    GIVES(BS_ERROR_MISALIGNED, bsCreateWorld(&def, memory + 1, size, &other));
    def.unitsPerMeter = 0;
    GIVES(BS_ERROR_TOO_SMALL, bsCreateWorld(&def, memory, size, &other));
    CHECK(other == NULL && memcmp(memory, before, size + 1) == 0);

    bsBodyDef body = bsDefaultBodyDef();
    void *odd = memory + 1;
    REFUSED(BS_ERROR_MISALIGNED, bsCreateBody(world, &body, odd));
    REFUSED(BS_ERROR_MISALIGNED, bsCreateBody(world, odd, NULL));
    GIVES(BS_ERROR_MISALIGNED, bsWorld_Step(odd, DT, NULL));
}

TEST(capacities_past_their_limits_are_refused) {
    bsCapacities bad[] = {
        {.bodies = 0, .shapes = 1, .contacts = 1},
        {.bodies = 1, .shapes = 1, .contacts = 0},
        {.bodies = 32001, .shapes = 1, .contacts = 1},
        {.bodies = 1, .shapes = UINT32_MAX, .contacts = 1},
        {.bodies = 1, .shapes = 1, .contacts = 1, .movers = UINT32_MAX},
        {.bodies = 1, .shapes = 1, .contacts = 1, .terrainBytes = 1000001},
    };
    for (size_t i = 0; i < COUNT(bad); i++) {
        bsWorldDef def = bsDefaultWorldDef();
        def.capacities = bad[i];
        size_t size;
        GIVES(BS_ERROR_BAD_CAPACITY, bsWorldSize(&def, &size));
    }
}

TEST(only_a_world_in_its_place_is_taken_for_one) {
    void *copy = take_memory(256);
    GIVES(BS_ERROR_NOT_A_WORLD, bsWorld_Step(copy, DT, NULL));
    memcpy(copy, world, 256);
    GIVES(BS_ERROR_NOT_A_WORLD, bsWorld_Step(copy, DT, NULL));
    bsShapeDef def = bsDefaultShapeDef();
    GIVES(BS_ERROR_NOT_A_TILE_MAP, bsCreateTileMapShape(world, add_floor(), &def, (void *)world, NULL));
    OK(bsDestroyWorld(world));
    GIVES(BS_ERROR_NOT_A_WORLD, bsWorld_Step(world, DT, NULL));
    GIVES(BS_ERROR_NOT_A_WORLD, bsDestroyWorld(world));
}

TEST(stale_handles_are_refused_even_when_their_slot_is_reused) {
    bsBodyId anchor = add_floor(), old = add_body(BS_BODY_DYNAMIC, V(0, 5));
    bsShapeId shape = add_shape(old, bsDefaultShapeDef(), bsMakeBox(1, 1));
    bsJointDef weld = bsMakeWeldJoint(anchor, old, V(0, 5));
    bsJointId joint;
    OK(bsCreateJoint(world, &weld, &joint));
    CHECK(bsBody_IsValid(world, old) && bsShape_IsValid(world, shape) && bsJoint_IsValid(world, joint));
    OK(bsDestroyBody(world, old));
    add_crate(V(0, 5));
    CHECK(!bsBody_IsValid(world, old) && !bsShape_IsValid(world, shape) && !bsJoint_IsValid(world, joint));
    REFUSED(BS_ERROR_STALE_HANDLE, bsDestroyBody(world, old));
    REFUSED(BS_ERROR_STALE_HANDLE, bsDestroyShape(world, shape));
    REFUSED(BS_ERROR_STALE_HANDLE, bsDestroyJoint(world, joint));
    REFUSED(BS_ERROR_STALE_HANDLE, bsMover_Walk(world, old, 1));
    REFUSED(BS_ERROR_STALE_HANDLE, bsBody_SetTag(world, (bsBodyId){0}, 1));
    REFUSED(BS_ERROR_STALE_HANDLE, bsBody_SetTag(world, (bsBodyId){UINT32_MAX}, 1));
}

TEST(bad_enums_bools_and_definitions_are_refused) {
    bsBodyId crate = add_crate(V(0, 0));
    bsBodyDef body = bsDefaultBodyDef();
    body.type = 3;
    REFUSED(BS_ERROR_BAD_ENUM, bsCreateBody(world, &body, NULL));
    REFUSED(BS_ERROR_BAD_ENUM, bsBody_SetType(world, crate, UINT32_MAX));
    body = bsDefaultBodyDef();
    memset(&body.isBullet, 2, 1);
    REFUSED(BS_ERROR_BAD_BOOL, bsCreateBody(world, &body, NULL));
    REFUSED(BS_ERROR_BAD_DEFINITION, bsCreateBody(world, &(bsBodyDef){.type = BS_BODY_DYNAMIC}, NULL));

    bsShapeDef shape = bsDefaultShapeDef();
    bsGeometry box = bsMakeBox(1, 1);
    REFUSED(BS_ERROR_BAD_DEFINITION, bsCreateShape(world, crate, &(bsShapeDef){.density = 1}, &box, NULL));
    box.type = 5;
    REFUSED(BS_ERROR_BAD_ENUM, bsCreateShape(world, crate, &shape, &box, NULL));

    bsJointDef joint = bsMakeWeldJoint(add_floor(), crate, V(0, 0));
    joint.type = 10;
    REFUSED(BS_ERROR_BAD_ENUM, bsCreateJoint(world, &joint, NULL));
    bsHit hit;
    REFUSED(BS_ERROR_BAD_DEFINITION, bsWorld_CastRayClosest(world, V(0, 0), V(1, 0), (bsQueryFilter){.maskBits = 1}, &hit));
}

// Every float of a definition, in turn, is made NaN and then infinite.
#define EACH_FLOAT_IS_CHECKED(def, first, last, call)                                                                  \
    for (char *at = (char *)&def.first; at < (char *)&def.last + sizeof def.last; at += sizeof(float)) {               \
        const float bad[] = {NAN, -INFINITY};                                                                          \
        float good;                                                                                                    \
        memcpy(&good, at, sizeof good);                                                                                \
        for (int i = 0; i < 2; i++) {                                                                                  \
            memcpy(at, &bad[i], sizeof good);                                                                          \
            REFUSED(BS_ERROR_NOT_FINITE, call);                                                                        \
        }                                                                                                              \
        memcpy(at, &good, sizeof good);                                                                                \
    }                                                                                                                  \
    OK(call)

TEST(numbers_that_are_not_finite_are_refused) {
    bsBodyId floor = add_floor(), crate = add_crate(V(0, 5)), mover = add_mover(V(5, 5), bsDefaultGait());
    bsBodyDef body = bsDefaultBodyDef();
    EACH_FLOAT_IS_CHECKED(body, position, speedCap, bsCreateBody(world, &body, NULL));
    bsShapeDef shape = bsDefaultShapeDef();
    bsGeometry box = bsMakeBox(1, 1);
    EACH_FLOAT_IS_CHECKED(shape, density, oneWay, bsCreateShape(world, crate, &shape, &box, NULL));
    EACH_FLOAT_IS_CHECKED(box, points[0], points[0], bsCreateShape(world, crate, &shape, &box, NULL));
    EACH_FLOAT_IS_CHECKED(box, radius, angle, bsCreateShape(world, crate, &shape, &box, NULL));
    bsGait gait = bsDefaultGait();
    EACH_FLOAT_IS_CHECKED(gait, up, pushForce, bsMover_SetGait(world, mover, &gait));
    bsSettings settings;
    OK(bsWorld_GetSettings(world, &settings));
    EACH_FLOAT_IS_CHECKED(settings, gravity, maxOverlap, bsWorld_SetSettings(world, &settings));
    bsExplosionDef blast = bsMakeExplosion(V(0, 9), 1, 1);
    EACH_FLOAT_IS_CHECKED(blast, position, falloff, bsWorld_Explode(world, &blast));
    bsJointDef joint = bsMakeSpringJoint(floor, crate, V(0, 0), V(0, 5));
    joint.enableBreak = true;
    EACH_FLOAT_IS_CHECKED(joint, anchorA, anchorB, bsCreateJoint(world, &joint, NULL));
    EACH_FLOAT_IS_CHECKED(joint, breakForce, stiffness, bsCreateJoint(world, &joint, NULL));

    bsVec2 velocity;
    bsTransform transform;
    bsHit hit;
    REFUSED(BS_ERROR_NOT_FINITE, bsWorld_Step(world, NAN, NULL));
    REFUSED(BS_ERROR_NOT_FINITE, bsWorld_ShiftOrigin(world, V(NAN, 0)));
    REFUSED(BS_ERROR_NOT_FINITE, bsBody_SetTransform(world, crate, V(0, 0), NAN));
    REFUSED(BS_ERROR_NOT_FINITE, bsBody_GetTransformAt(world, crate, NAN, &transform));
    REFUSED(BS_ERROR_NOT_FINITE, bsBody_GetWorldPointVelocity(world, crate, V(0, NAN), &velocity));
    REFUSED(BS_ERROR_NOT_FINITE, bsWorld_CastShapeClosest(world, &box, V(0, 0), NAN, V(1, 0), bsDefaultQueryFilter(), &hit));
    REFUSED(BS_ERROR_NOT_FINITE, bsMover_Walk(world, mover, NAN));
    REFUSED(BS_ERROR_NOT_FINITE, bsMover_Jump(world, mover, INFINITY));
    REFUSED(BS_ERROR_NOT_FINITE, bsMover_SetVelocity(world, mover, V(NAN, 0)));
    OK(bsMover_Advance(world, mover, DT));
}

TEST(a_negative_count_is_refused) {
    bsShapeDef def = bsDefaultShapeDef();
    bsVec2 points[] = {{0, 0}, {1, 0}};
    bsBodyId floor = add_floor();
    REFUSED(BS_ERROR_TOO_LARGE, bsCreateChainShape(world, floor, &def, points, (size_t)-1, false, NULL));
}

TEST(messages_name_the_cause) {
    CHECK(strcmp(bsResultMessage(BS_ERROR_FULL_JOINTS), "the world is full: raise capacities.joints") == 0);
    CHECK(strstr(bsResultMessage(9999), "not a result") != NULL);

    char *text = take_memory(64), *small = take_memory(8);
    OK(bsWorld_GetLastError(world, text, 64));
    CHECK(strcmp(text, "no error") == 0);
    bsShapeId wall = add_wall(0, bsDefaultShapeDef());
    GIVES(BS_ERROR_NOT_FINITE, bsShape_SetMaterial(world, wall, NAN, 0));
    step(1);
    OK(bsWorld_GetLastError(world, text, 64));
    CHECK(strcmp(text, "the friction is NaN or infinite") == 0);
    OK(bsWorld_GetLastError(world, small, 8));
    CHECK(strcmp(small, "the fri") == 0);
    GIVES(BS_ERROR_BUFFER_TOO_SMALL, bsWorld_GetLastError(world, small, 0));
}

static void meddling_hook(const bsImpact *impact, bsResponse *response, void *calls) {
    bsVec2 position;
    char text[80];
    (void)response;
    ++*(int *)calls;
    GIVES(BS_ERROR_LOCKED, bsDestroyBody(world, impact->obstacle.body));
    GIVES(BS_ERROR_LOCKED, bsBody_GetPosition(world, impact->striker.body, &position));
    GIVES(BS_ERROR_LOCKED, bsWorld_Step(world, DT, NULL));
    GIVES(BS_ERROR_LOCKED, bsDestroyWorld(world));
    OK(bsWorld_GetLastError(world, text, sizeof text));
    CHECK(strcmp(text, bsResultMessage(BS_ERROR_LOCKED)) == 0);
}

TEST(a_hook_cannot_call_into_its_world) {
    OK(bsWorld_EnableEvents(world));
    bsShapeDef hooked = bsDefaultShapeDef();
    hooked.enableHook = true;
    bsShapeId wall = add_wall(1, bsDefaultShapeDef());
    add_ball(V(0, 0), V(100, 0), hooked);
    int calls = 0;
    OK(bsWorld_StepWithHook(world, DT, meddling_hook, &calls, NULL));
    CHECK(calls == 1);
    OK(bsDestroyShape(world, wall));
}

static bool meddling_callback(const bsParty *party, void *other) {
    bsHit hit;
    OK(bsWorld_CastRayClosest(world, V(-5, 0), V(9, 0), bsDefaultQueryFilter(), &hit));
    CHECK(hit.party.body.bits == party->body.bits);
    GIVES(BS_ERROR_LOCKED, bsDestroyBody(world, party->body));
    GIVES(BS_ERROR_LOCKED, bsWorld_Clear(world));
    OK(bsWorld_SetGravity(other, V(0, -7)));
    return true;
}

TEST(a_callback_may_read_its_world_and_change_another) {
    bsBodyId crate = add_crate(V(0, 0));
    bsWorld *other = make_world(roomy());
    OK(bsWorld_OverlapPoint(world, V(0, 0), bsDefaultQueryFilter(), meddling_callback, other));
    bsSettings settings;
    OK(bsWorld_GetSettings(other, &settings));
    CHECK(settings.gravity.y == -7);
    OK(bsDestroyBody(world, crate));
}
