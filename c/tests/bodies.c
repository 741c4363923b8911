// Bodies.
#include "test.h"

TEST(a_body_has_what_its_definition_says) {
    bsBodyDef def = bsDefaultBodyDef();
    def.type = BS_BODY_DYNAMIC;
    def.position = V(1, 2);
    def.angle = 0.5f;
    def.linearVelocity = V(3, 4);
    def.angularVelocity = 5;
    def.gravityScale = 6;
    def.linearDamping = 7;
    def.angularDamping = 8;
    def.groundFriction = 9;
    def.speedCap = 10;
    def.tag = 11;
    def.isBullet = true;
    def.enableSleep = false;
    bsBodyId body;
    OK(bsCreateBody(world, &def, &body));
    bsBodyState state = state_of(body);
    CHECK(state.type == BS_BODY_DYNAMIC && state.transform.p.x == 1 && state.transform.p.y == 2 && state.tag == 11);
    CHECK(state.linearVelocity.y == 4 && state.angularVelocity == 5 && state.gravityScale == 6);
    CHECK(state.linearDamping == 7 && state.angularDamping == 8 && state.groundFriction == 9 && state.speedCap == 10);
    CHECK(state.isBullet && !state.enableSleep && !state.fixedRotation && state.isAwake && state.isEnabled);

    bsVec2 position, velocity, at_point;
    bsTransform transform;
    float angle, spin;
    OK(bsBody_GetPosition(world, body, &position));
    OK(bsBody_GetAngle(world, body, &angle));
    OK(bsBody_GetTransform(world, body, &transform));
    OK(bsBody_GetLinearVelocity(world, body, &velocity));
    OK(bsBody_GetAngularVelocity(world, body, &spin));
    OK(bsBody_GetWorldPointVelocity(world, body, V(2, 2), &at_point));
    CHECK(position.y == 2 && velocity.x == 3 && spin == 5 && at_point.y == 9);
    NEAR(angle, 0.5f, 1e-6f);
    NEAR(bsTransformPoint(transform, V(1, 1)).x, 1 + 0.8775826f - 0.4794255f, 1e-5f);
    NEAR(bsTransformPoint(transform, V(1, 1)).y, 2 + 0.8775826f + 0.4794255f, 1e-5f);
}

TEST(a_body_can_be_changed) {
    bsBodyId body = add_crate(V(0, 0));
    OK(bsBody_SetGravityScale(world, body, 2));
    OK(bsBody_SetDamping(world, body, 3, 4));
    OK(bsBody_SetGroundFriction(world, body, 5));
    OK(bsBody_SetSpeedCap(world, body, 6));
    OK(bsBody_SetTag(world, body, 7));
    OK(bsBody_SetBullet(world, body, true));
    OK(bsBody_SetMassData(world, body, 8, V(0.25f, 0), 9));
    bsBodyState state = state_of(body);
    CHECK(state.gravityScale == 2 && state.linearDamping == 3 && state.angularDamping == 4 && state.groundFriction == 5);
    CHECK(state.speedCap == 6 && state.tag == 7 && state.isBullet && state.mass == 8 && state.localCenter.x == 0.25f);
    NEAR(state.inertia, 9, 1e-5f);
    OK(bsBody_ApplyMassFromShapes(world, body));
    OK(bsBody_SetFixedRotation(world, body, true));
    OK(bsBody_SetAwake(world, body, false));
    state = state_of(body);
    CHECK(state.mass == 1 && state.inertia == 0 && state.fixedRotation && !state.isAwake);
    OK(bsBody_SetAwake(world, body, true));
    CHECK(state_of(body).isAwake);
    OK(bsBody_EnableSleep(world, body, false));
    OK(bsBody_SetEnabled(world, body, false));
    OK(bsBody_SetType(world, body, BS_BODY_KINEMATIC));
    state = state_of(body);
    CHECK(!state.enableSleep && !state.isEnabled && state.type == BS_BODY_KINEMATIC);
    REFUSED(BS_ERROR_WRONG_BODY_TYPE, bsBody_ApplyTorque(world, body, 1));
}

// The crate has a mass of 1 and an inertia of 1/6.
TEST(impulses_and_forces_change_momentum) {
    bsBodyId struck = add_crate(V(0, 0)), pushed = add_crate(V(0, 5));
    OK(bsBody_ApplyLinearImpulseToCenter(world, struck, V(1, 0)));
    OK(bsBody_ApplyLinearImpulse(world, struck, V(0, 2), V(0.5f, 0)));
    OK(bsBody_ApplyAngularImpulse(world, struck, 0.5f));
    OK(bsBody_ApplyForceToCenter(world, pushed, V(60, 0)));
    OK(bsBody_ApplyForce(world, pushed, V(0, 120), V(0.5f, 5)));
    OK(bsBody_ApplyTorque(world, pushed, 30));
    step(1);
    bsBodyState states[] = {state_of(struck), state_of(pushed)};
    for (int i = 0; i < 2; i++) {
        NEAR(states[i].linearVelocity.x, 1, 1e-4f);
        NEAR(states[i].linearVelocity.y, 2, 1e-4f);
        NEAR(states[i].angularVelocity, 9, 1e-3f);
    }
}

TEST(a_kinematic_body_follows_a_target) {
    bsBodyId body = add_body(BS_BODY_KINEMATIC, V(9, 9));
    OK(bsBody_SetTransform(world, body, V(1, 0), 0));
    OK(bsBody_SetAngularVelocity(world, body, 2));
    CHECK(state_of(body).angularVelocity == 2);
    OK(bsBody_SetTargetTransform(world, body, V(2, 0), 0, DT));
    step(1);
    bsTransform halfway;
    OK(bsBody_GetTransformAt(world, body, 0.5f, &halfway));
    NEAR(halfway.p.x, 1.5f, 1e-5f);
    NEAR(state_of(body).transform.p.x, 2, 1e-5f);
}

TEST(grip_spends_its_impulse_against_a_skid) {
    bsBodyId car = add_crate(V(0, 0));
    OK(bsBody_SetLinearVelocity(world, car, V(5, 3)));
    float slip;
    OK(bsBody_ApplyGrip(world, car, V(0, 0), V(1, 0), 1, &slip));
    NEAR(fabsf(slip), 2, 1e-5f);
    NEAR(state_of(car).linearVelocity.y, 2, 1e-5f);
}
