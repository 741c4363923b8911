// Events, the hook and recorded contacts.
#include "test.h"

static bsEvent next_event(void) {
    bsEvent event = {0};
    OK(bsWorld_NextEvent(world, &event));
    return event;
}

TEST(a_sensor_needs_events_to_be_enabled) {
    bsShapeDef def = bsDefaultShapeDef();
    bsGeometry box = bsMakeBox(1, 1);
    bsBodyId floor = add_floor();
    def.isSensor = true;
    REFUSED(BS_ERROR_EVENTS_OFF, bsCreateShape(world, floor, &def, &box, NULL));
    OK(bsWorld_EnableEvents(world));
    OK(bsCreateShape(world, floor, &def, &box, NULL));
}

TEST(a_fast_ball_crosses_a_sensor_and_hits_a_wall_on_time) {
    OK(bsWorld_EnableEvents(world));
    bsShapeDef sensor = bsDefaultShapeDef(), loud = sensor;
    sensor.isSensor = true;
    sensor.tag = 7;
    loud.enableEvents = true;
    add_wall(2, sensor);
    bsShapeId wall = add_wall(5.2f, loud);
    bsBodyId ball = add_ball(V(0, 0), V(600, 0), bsDefaultShapeDef());
    step(1);
    bsEvent entered = next_event(), left = next_event(), began = next_event(), hit = next_event();
    CHECK(entered.type == BS_EVENT_ENTERED && entered.a.tag == 7 && entered.b.body.bits == ball.bits);
    CHECK(left.type == BS_EVENT_LEFT && began.type == BS_EVENT_BEGAN && hit.type == BS_EVENT_HIT);
    CHECK(hit.a.shape.bits == wall.bits && hit.normal.x == -1);
    NEAR(entered.time, 1.8f / 600, 1e-4f);
    NEAR(hit.time, 5.0f / 600, 1e-4f);
    NEAR(hit.point.x, 5.1f, 0.01f);
    NEAR(hit.speed, 600, 0.1f);
    NEAR(hit.impulse, 600 * state_of(ball).mass, 0.1f);
    CHECK(next_event().type == BS_EVENT_NONE);
    OK(bsDestroyShape(world, wall));
    CHECK(next_event().type == BS_EVENT_ENDED);
}

TEST(an_overloaded_joint_breaks_with_an_event) {
    OK(bsWorld_SetGravity(world, V(0, -10)));
    bsJointDef def = bsMakeWeldJoint(add_floor(), add_crate(V(0, 5)), V(0, 5));
    def.enableBreak = true;
    def.breakForce = def.breakTorque = 5;
    bsJointId joint;
    OK(bsCreateJoint(world, &def, &joint));
    step(2);
    bsEvent event = next_event();
    CHECK(event.type == BS_EVENT_BROKE && event.joint.bits == joint.bits && !bsJoint_IsValid(world, joint));
}

static void answer(const bsImpact *impact, bsResponse *response, void *with) {
    CHECK(response->type == BS_RESPONSE_BOUNCE && impact->striker.tag == 7 && impact->normal.x == -1);
    CHECK(impact->obstacleTransform.p.x == 1 && impact->velocity.x == 60);
    NEAR(impact->time, 0.8f / 60, 2e-4f);
    *response = *(bsResponse *)with;
}

TEST(each_response_does_what_it_says_and_a_bad_one_bounces) {
    const float mass = 0.031415927f;
    struct {
        bsResponse response;
        float speed;
        bool wall_stands;
        bsResult result;
    } cases[] = {
        {{.type = BS_RESPONSE_BOUNCE}, -30, true, BS_OK},
        {{.type = BS_RESPONSE_PASS}, 60, true, BS_OK},
        {{.type = BS_RESPONSE_STOP}, 0, true, BS_OK},
        {{.type = BS_RESPONSE_LEAVE, .velocity = {-5, 0}}, -5, true, BS_OK},
        {{.type = BS_RESPONSE_BREAK}, -30, false, BS_OK},
        {{.type = BS_RESPONSE_BREAK_THROUGH, .strength = 20 * mass}, 40, false, BS_OK},
        {{.type = 6}, -30, true, BS_ERROR_BAD_RESPONSE},
        {{.type = BS_RESPONSE_LEAVE, .velocity = {NAN, 0}}, -30, true, BS_ERROR_BAD_RESPONSE},
        {{.type = BS_RESPONSE_BREAK_THROUGH, .strength = -1}, -30, true, BS_ERROR_BAD_RESPONSE},
    };
    OK(bsWorld_EnableEvents(world));
    bsShapeDef hooked = bsDefaultShapeDef();
    hooked.enableHook = true;
    hooked.restitution = 0.5f;
    hooked.tag = 7;
    for (size_t i = 0; i < COUNT(cases); i++) {
        OK(bsWorld_Clear(world));
        bsShapeId wall = add_wall(1, bsDefaultShapeDef());
        bsBodyId ball = add_ball(V(0, 0), V(60, 0), hooked);
        bsReport report = {0};
        GIVES(cases[i].result, bsWorld_StepWithHook(world, DT, answer, &cases[i].response, &report));
        bsShapeState state;
        OK(bsShape_GetState(world, wall, &state));
        NEAR(state_of(ball).linearVelocity.x, cases[i].speed, 0.05f);
        CHECK(state.isEnabled == cases[i].wall_stands && report.awake == 1);
    }
}

static bool add_force(const bsContact *contact, void *sum) {
    CHECK(contact->pointCount == 2);
    *(float *)sum += fabsf(contact->force.y);
    return true;
}

TEST(recorded_contacts_bear_the_weight_of_a_stack) {
    OK(bsWorld_SetGravity(world, V(0, -10)));
    add_floor();
    bsBodyId bottom = add_crate(V(0, 0.5f)), top = add_crate(V(0, 1.5f));
    float all = 0, on_top = 0, crushing;
    REFUSED(BS_ERROR_NOT_RECORDING, bsWorld_ForEachContact(world, add_force, &all));
    OK(bsWorld_RecordContacts(world, true));
    step(20);
    OK(bsWorld_ForEachContact(world, add_force, &all));
    OK(bsBody_ForEachContact(world, top, add_force, &on_top));
    OK(bsBody_GetCrushingLoad(world, bottom, &crushing));
    NEAR(all, 30, 0.5f);
    NEAR(on_top, 10, 0.2f);
    NEAR(crushing, 10, 0.2f);
}
