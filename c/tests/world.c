// A world as a whole.
#include "test.h"

TEST(the_default_world_drops_a_body_as_mechanics_says) {
    world = make_world(bsDefaultWorldDef());
    bsBodyId crate = add_crate(V(0, 0));
    step(60);
    NEAR(state_of(crate).linearVelocity.y, -10, 1e-3f);
    NEAR(state_of(crate).transform.p.y, -5, 0.1f);
}

TEST(a_full_world_names_the_capacity) {
    bsWorldDef def = roomy();
    def.capacities = (bsCapacities){.bodies = 2, .shapes = 2, .contacts = 1, .corners = 5};
    world = make_world(def);
    bsBodyId floor = add_floor(), body = add_body(BS_BODY_DYNAMIC, V(0, 5));
    bsBodyDef third = bsDefaultBodyDef();
    bsShapeDef shape = bsDefaultShapeDef();
    bsGeometry box = bsMakeBox(1, 1), circle = bsMakeCircle(V(0, 0), 1);
    bsJointDef weld = bsMakeWeldJoint(floor, body, V(0, 0));
    bsGait gait = bsDefaultGait();
    REFUSED(BS_ERROR_FULL_BODIES, bsCreateBody(world, &third, NULL));
    REFUSED(BS_ERROR_FULL_CORNERS, bsCreateShape(world, body, &shape, &box, NULL));
    OK(bsCreateShape(world, body, &shape, &circle, NULL));
    REFUSED(BS_ERROR_FULL_SHAPES, bsCreateShape(world, body, &shape, &circle, NULL));
    REFUSED(BS_ERROR_FULL_JOINTS, bsCreateJoint(world, &weld, NULL));
    REFUSED(BS_ERROR_FULL_EVENTS, bsWorld_EnableEvents(world));
    REFUSED(BS_ERROR_FULL_RECORDS, bsWorld_RecordContacts(world, true));
    REFUSED(BS_ERROR_FULL_MOVERS, bsCreateMover(world, V(0, 0), &shape, &box, &gait, NULL));
}

static uint64_t pile_up(bsCapacities capacities, uint32_t *overflow) {
    bsWorldDef def = bsDefaultWorldDef();
    def.capacities = capacities;
    world = make_world(def);
    add_floor();
    for (int i = 0; i < 5; i++) add_crate(V(0, 0.5f + (float)i));
    *overflow = 0;
    for (int i = 0; i < 20; i++) {
        bsReport report;
        OK(bsWorld_Step(world, DT, &report));
        *overflow |= report.overflow;
    }
    return hash_of(world);
}

TEST(the_usage_is_enough_and_one_contact_less_is_reported) {
    uint32_t overflow;
    uint64_t hash = pile_up(roomy().capacities, &overflow);
    bsCapacities usage;
    OK(bsWorld_GetUsage(world, &usage));
    CHECK(usage.bodies == 6 && usage.corners == 24 && usage.contacts == 5);
    CHECK(pile_up(usage, &overflow) == hash && overflow == 0);
    usage.contacts--;
    pile_up(usage, &overflow);
    CHECK(overflow == BS_OVERFLOW_CONTACTS);
}

TEST(settings_are_read_back_and_the_strategies_act) {
    bsSettings set, got;
    OK(bsWorld_GetSettings(world, &set));
    CHECK(set.slop == BS_AUTO && set.enableSweep && set.restitutionMix == BS_MIX_MAX);
    set.enableSweep = set.enableSubstep = set.enableSpeculative = false;
    set.slop = 0.01f;
    set.frictionMix = BS_MIX_PRODUCT;
    set.restitutionMix = BS_MIX_MIN;
    set.impactBudget = 7;
    OK(bsWorld_SetSettings(world, &set));
    OK(bsWorld_GetSettings(world, &got));
    CHECK(got.slop == 0.01f && got.frictionMix == BS_MIX_PRODUCT && got.restitutionMix == BS_MIX_MIN);
    CHECK(got.impactBudget == 7 && !got.enableSweep && got.enableDepenetration);
    add_wall(1, bsDefaultShapeDef());
    bsBodyId ball = add_ball(V(0, 0), V(600, 0), bsDefaultShapeDef());
    step(1);
    NEAR(state_of(ball).transform.p.x, 10, 1e-3f);

    set.maxSubsteps = 256;
    REFUSED(BS_ERROR_TOO_LARGE, bsWorld_SetSettings(world, &set));
    got.frictionMix = 5;
    REFUSED(BS_ERROR_BAD_ENUM, bsWorld_SetSettings(world, &got));
}

TEST(a_work_budget_holds_a_ball_between_its_walls) {
    bsShapeDef elastic = bsDefaultShapeDef();
    elastic.restitution = 1;
    add_wall(-1, elastic);
    add_wall(1, elastic);
    bsBodyId ball = add_ball(V(0, 0), V(5000, 0), elastic);
    bsReport report;
    OK(bsWorld_SetWorkBudget(world, 200));
    OK(bsWorld_Step(world, DT, &report));
    CHECK(report.outOfWork && report.held.count == 1 && report.held.first[0].bits == ball.bits && state_of(ball).wasHeld);
    OK(bsWorld_SetWorkBudget(world, BS_NO_BUDGET));
    OK(bsWorld_Step(world, DT, &report));
    CHECK(!report.outOfWork && report.awake == 1);
    NEAR((float)report.impacts, 5000 * DT / 1.6f, 1);
}

TEST(lists_count_and_never_write_past_their_capacity) {
    bsBodyId floor = add_floor(), crate = add_crate(V(0, 5));
    bsJointDef weld = bsMakeWeldJoint(floor, crate, V(0, 0));
    bsJointId joint, joints[1];
    OK(bsCreateJoint(world, &weld, &joint));
    bsBodyId *one = take_memory(sizeof(bsBodyId));
    bsShapeId shapes[2];
    size_t count;
    OK(bsWorld_GetBodies(world, NULL, 0, &count));
    CHECK(count == 2);
    GIVES(BS_ERROR_BUFFER_TOO_SMALL, bsWorld_GetBodies(world, one, 1, &count));
    CHECK(count == 2 && one->bits == floor.bits);
    OK(bsWorld_GetShapes(world, shapes, 2, &count));
    CHECK(count == 2);
    OK(bsBody_GetShapes(world, crate, shapes, 2, &count));
    CHECK(count == 1 && shapes[0].bits == shapes[1].bits);
    OK(bsWorld_GetJoints(world, joints, 1, &count));
    CHECK(count == 1 && joints[0].bits == joint.bits);
    OK(bsBody_GetJoints(world, crate, NULL, 0, &count));
    CHECK(count == 1);
}

TEST(clearing_keeps_the_settings_and_frees_the_movers) {
    OK(bsWorld_SetGravity(world, V(3, 0)));
    bsBodyId mover = add_mover(V(0, 0), bsDefaultGait());
    OK(bsWorld_Clear(world));
    bsSettings settings;
    bsCapacities usage;
    OK(bsWorld_GetSettings(world, &settings));
    OK(bsWorld_GetUsage(world, &usage));
    CHECK(settings.gravity.x == 3 && usage.movers == 0 && !bsBody_IsValid(world, mover));
}

TEST(shifting_the_origin_moves_bodies_and_movers) {
    bsBodyId crate = add_crate(V(100, 0)), mover = add_mover(V(103, 0), bsDefaultGait());
    OK(bsWorld_ShiftOrigin(world, V(100, 0)));
    OK(bsMover_Advance(world, mover, DT));
    step(1);
    CHECK(state_of(crate).transform.p.x == 0 && state_of(mover).transform.p.x == 3);
}
