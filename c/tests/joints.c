// Joints.
#include "test.h"

static bsJointId add_joint(bsJointDef def) {
    bsJointId joint = {0};
    OK(bsCreateJoint(world, &def, &joint));
    return joint;
}

static bsJointState joint_state(bsJointId joint) {
    bsJointState state = {0};
    OK(bsJoint_GetState(world, joint, &state));
    return state;
}

TEST(each_joint_that_can_holds_a_crate_up) {
    OK(bsWorld_SetGravity(world, V(0, -10)));
    bsBodyId sky = add_body(BS_BODY_STATIC, V(0, 0)), crate = add_crate(V(0, 0));
    bsJointDef defs[] = {
        bsMakeRevoluteJoint(sky, crate, V(0, 2)),         bsMakeWeldJoint(sky, crate, V(0, 2)),
        bsMakePrismaticJoint(sky, crate, V(0, 0), V(1, 0)), bsMakeWheelJoint(sky, crate, V(0, 0), V(0, 1)),
        bsMakeRodJoint(sky, crate, V(0, 2), V(0, 0)),     bsMakeRopeJoint(sky, crate, V(0, 2), V(0, 0)),
        bsMakeSpringJoint(sky, crate, V(0, 2), V(0, 0)),  bsMakeTargetJoint(crate, V(0, 0), 100),
    };
    for (bsJointType type = 0; type < COUNT(defs); type++) {
        OK(bsBody_SetTransform(world, crate, V(0, 0), 0));
        bsJointId joint = add_joint(defs[type]);
        step(60);
        bsJointState state = joint_state(joint);
        CHECK(state.type == type && state.bodyB.bits == crate.bits);
        NEAR(state.force.y, 10, 0.1f);
        // A spring of 4 Hz sags by g / (8 pi)^2.
        NEAR(state_of(crate).transform.p.y, state.hertz == 4 ? -0.01583f : 0, 1e-3f);
        OK(bsDestroyJoint(world, joint));
    }
}

TEST(a_motor_turns_a_gear_until_it_meets_its_limit) {
    bsBodyId frame = add_body(BS_BODY_STATIC, V(0, 0)), driver = add_crate(V(0, 0)), driven = add_crate(V(5, 0));
    bsJointDef def = bsMakeRevoluteJoint(frame, driver, V(0, 0));
    def.enableMotor = def.enableLimit = true;
    def.motorSpeed = 2;
    def.maxMotorForce = 100;
    def.lowerLimit = -0.5f;
    def.upperLimit = 1;
    bsJointId first = add_joint(def), second = add_joint(bsMakeRevoluteJoint(frame, driven, V(5, 0)));
    bsJointId gear = add_joint(bsMakeGearJoint(first, second, 2));
    step(15);
    NEAR(state_of(driven).angularVelocity, -1, 0.01f);
    step(45);
    NEAR(joint_state(first).angle, 1, 0.01f);
    OK(bsJoint_SetRatio(world, gear, 4));
    OK(bsJoint_SetMotor(world, first, -3, 50));
    OK(bsJoint_SetLimits(world, first, false, 0, 0));
    step(40);
    NEAR(state_of(driven).angularVelocity, 0.75f, 0.01f);
    bsJointState state = joint_state(first);
    CHECK(state.enableMotor && state.motorSpeed == -3 && state.maxMotorForce == 50 && !state.enableLimit);
}

TEST(a_pulley_accelerates_as_atwood_says) {
    OK(bsWorld_SetGravity(world, V(0, -10)));
    bsBodyId heavy = add_crate(V(0, 0)), light = add_crate(V(5, 0));
    OK(bsBody_SetMassData(world, heavy, 3, V(0, 0), 1));
    add_joint(bsMakePulleyJoint(heavy, light, V(0, 0), V(5, 0), V(0, 9), V(5, 9), 1));
    step(30);
    NEAR(state_of(light).linearVelocity.y, 2.5f, 0.02f);
}

TEST(a_joints_options_are_read_back) {
    bsBodyId floor = add_floor(), crate = add_crate(V(0, 5));
    bsJointDef def = bsMakeRopeJoint(floor, crate, V(0, 9), V(0, 5));
    def.length = 6;
    def.enableWinch = def.enableBreak = def.collideConnected = true;
    def.winchSpeed = 1;
    def.maxWinchForce = 2;
    def.breakForce = 3;
    def.breakTorque = 4;
    def.friction = 7;
    def.damping = 8;
    bsJointId rope = add_joint(def);
    bsJointState state = joint_state(rope);
    CHECK(state.length == 6 && state.winchSpeed == 1 && state.maxWinchForce == 2 && state.breakForce == 3);
    CHECK(state.breakTorque == 4 && state.friction == 7 && state.damping == 8 && state.collideConnected);
    CHECK(state.extension == 4 && state.anchorA.y == 9 && state.anchorB.y == 5);
    OK(bsJoint_SetWinch(world, rope, false, 0, 0));
    OK(bsJoint_SetLength(world, rope, 5));
    OK(bsJoint_SetBreak(world, rope, true, 30, 40));
    OK(bsJoint_SetFriction(world, rope, 70));
    OK(bsJoint_SetDamping(world, rope, 80));
    OK(bsJoint_SetCollideConnected(world, rope, false));
    state = joint_state(rope);
    CHECK(!state.enableWinch && state.length == 5 && state.breakTorque == 40 && state.friction == 70);
    CHECK(state.damping == 80 && !state.collideConnected);

    def = bsMakeTargetJoint(crate, V(0, 5), 1);
    def.stiffness = 9;
    def.springDamping = 10;
    bsJointId mouse = add_joint(def);
    CHECK(joint_state(mouse).stiffness == 9 && joint_state(mouse).springDamping == 10);
    OK(bsJoint_SetStiffness(world, mouse, 11, 12));
    CHECK(joint_state(mouse).stiffness == 11);
    OK(bsJoint_SetSpring(world, mouse, 2, 1));
    OK(bsJoint_SetTarget(world, mouse, V(3, 4)));
    OK(bsJoint_SetMaxForce(world, mouse, 5));
    state = joint_state(mouse);
    CHECK(state.hertz == 2 && state.stiffness == BS_AUTO && state.anchorA.x == 3 && state.maxForce == 5);
}

TEST(an_option_that_a_joint_does_not_take_is_refused) {
    bsBodyId floor = add_floor(), crate = add_crate(V(0, 5));
    bsJointDef motor = bsMakeWeldJoint(floor, crate, V(0, 0)), spring = motor, same = bsMakeWeldJoint(crate, crate, V(0, 0));
    motor.enableMotor = true;
    spring.hertz = 5;
    REFUSED(BS_ERROR_WRONG_JOINT_TYPE, bsCreateJoint(world, &motor, NULL));
    REFUSED(BS_ERROR_WRONG_JOINT_TYPE, bsCreateJoint(world, &spring, NULL));
    REFUSED(BS_ERROR_SAME_BODY, bsCreateJoint(world, &same, NULL));
}
