// Movers.
#include "test.h"

static bsMoverState run(bsBodyId mover, int steps) {
    while (steps-- > 0) {
        OK(bsMover_Advance(world, mover, DT));
        step(1);
    }
    bsMoverState state = {0};
    OK(bsMover_GetState(world, mover, &state));
    return state;
}

TEST(a_mover_walks_to_a_wall_and_jumps) {
    OK(bsWorld_SetGravity(world, V(0, -10)));
    bsBodyId floor = add_floor(), mover = add_mover(V(0, 0.5f), bsDefaultGait());
    bsShapeId wall = add_wall(2, bsDefaultShapeDef());
    OK(bsMover_Walk(world, mover, 3));
    bsMoverState state = run(mover, 20);
    NEAR(state.position.x, 1, 0.01f);
    CHECK(state.onGround && state.ground.party.body.bits == floor.bits && state.ground.normal.y == 1 && !state.onWall);
    run(mover, 20);
    OK(bsMover_Walk(world, mover, 3));
    state = run(mover, 1);
    NEAR(state.position.x, 1.65f, 0.02f);
    CHECK(state.onWall && state.wall.party.shape.bits == wall.bits);
    OK(bsMover_Jump(world, mover, 5));
    state = run(mover, 30);
    NEAR(state.position.y, 0.5f + 1.25f, 0.06f);
    CHECK(!state.onGround);
}

TEST(a_mover_drops_through_a_platform_and_is_teleported) {
    OK(bsWorld_SetGravity(world, V(0, -10)));
    add_floor();
    bsShapeDef platform = bsDefaultShapeDef();
    platform.oneWay = V(0, 1);
    add_shape(add_body(BS_BODY_STATIC, V(0, 1)), platform, bsMakeSegment(V(-2, 0), V(2, 0)));
    bsBodyId mover = add_mover(V(0, 1.6f), bsDefaultGait());
    CHECK(run(mover, 20).ground.isOneWay);
    OK(bsMover_DropThrough(world, mover));
    NEAR(run(mover, 40).position.y, 0.5f, 0.02f);
    OK(bsMover_Teleport(world, mover, V(9, 0.5f)));
    NEAR(run(mover, 1).position.x, 9, 1e-4f);
}

TEST(a_mover_weighs_on_what_it_stands_on) {
    OK(bsWorld_SetGravity(world, V(0, -10)));
    bsBodyId crate = add_crate(V(0, 0.5f)), mover = add_mover(V(0, 1.5f), bsDefaultGait());
    bsJointDef def = bsMakePrismaticJoint(add_body(BS_BODY_STATIC, V(0, 0)), crate, V(0, 0.5f), V(1, 0));
    bsJointId rail;
    OK(bsCreateJoint(world, &def, &rail));
    run(mover, 5);
    OK(bsMover_WeighDown(world, mover, 4));
    run(mover, 1);
    bsJointState state;
    OK(bsJoint_GetState(world, rail, &state));
    NEAR(state.force.y, 50, 0.5f);
}

TEST(movers_are_kept_apart_and_go_with_their_bodies) {
    bsGait gait = bsDefaultGait(), got;
    bsBodyId first = add_mover(V(0, 0), gait), second = add_mover(V(5, 0), gait), crate = add_crate(V(9, 9));
    gait.up = V(0, 0);
    gait.stepHeight = 0.5f;
    OK(bsMover_SetGait(world, second, &gait));
    OK(bsMover_SetVelocity(world, second, V(0, -6)));
    OK(bsDestroyBody(world, first));
    add_mover(V(0, 0), gait);
    OK(bsMover_GetGait(world, second, &got));
    CHECK(got.up.y == 0 && got.stepHeight == 0.5f && got.snapDistance == BS_AUTO);
    NEAR(run(second, 10).position.y, -1, 1e-4f);
    REFUSED(BS_ERROR_NOT_A_MOVER, bsMover_Walk(world, crate, 1));
}
