/* Box2D 3: one thread, four sub-steps, and no cap on speed or rotation. */
#include <box2d/box2d.h>
#include <math.h>

#include "board.h"
#include "scene.h"

/* The number that Box2D's manual suggests. */
#define SUB_STEPS 4

static b2WorldId world;

static b2Rot rotation(float angle) { return (b2Rot){cosf(angle), sinf(angle)}; }

/* A one-way shape's user data is its direction. */
static bool blocks(b2ShapeId shape, b2Vec2 outwards) {
    const b2Vec2 *side = b2Shape_GetUserData(shape);
    return !side || b2Dot(outwards, b2Body_GetWorldVector(b2Shape_GetBody(shape), *side)) > cosf(ONE_WAY_ANGLE);
}

static bool pre_solve(b2ShapeId a, b2ShapeId b, b2Pos point, b2Vec2 normal, void *context) {
    return blocks(a, normal) && blocks(b, b2Neg(normal));
}

/* Box2D's chains are open on the right, and an open one uses its end points only as ghosts. */
static void add_chain(b2BodyId body, b2ShapeDef *like, const Shape *shape, const b2Vec2 *p) {
    int n = shape->points, count = 0;
    b2Vec2 reversed[n + 2];
    if (!shape->loop) reversed[count++] = b2Sub(b2MulSV(2, p[n - 1]), p[n - 2]);
    for (int i = n - 1; i >= 0; i--) reversed[count++] = p[i];
    if (!shape->loop) reversed[count++] = b2Sub(b2MulSV(2, p[0]), p[1]);
    b2ChainDef def = b2DefaultChainDef();
    def.points = reversed;
    def.count = count;
    def.materials = &like->material;
    def.materialCount = 1;
    def.filter = like->filter;
    def.isLoop = shape->loop;
    b2CreateChain(body, &def);
}

static void add_shape(b2BodyId body, const Shape *shape, const b2Vec2 *p, int group, bool has_sensors) {
    b2ShapeDef def = b2DefaultShapeDef();
    def.density = shape->density;
    def.material.friction = shape->friction;
    def.material.restitution = shape->restitution;
    def.filter.groupIndex = -group;
    def.isSensor = shape->sensor;
    def.enableSensorEvents = has_sensors;
    if (shape->one_way.present) {
        def.enablePreSolveEvents = true;
        def.userData = (void *)&shape->one_way.value;
    }
    if (shape->kind == CIRCLE) {
        b2CreateCircleShape(body, &def, &(b2Circle){p[0], shape->radius});
    } else if (shape->kind == CAPSULE) {
        b2CreateCapsuleShape(body, &def, &(b2Capsule){p[0], p[1], shape->radius});
    } else if (shape->kind == SEGMENT) {
        b2CreateSegmentShape(body, &def, &(b2Segment){p[0], p[1]});
    } else if (shape->kind == POLYGON) {
        /* The points are a hull already, and b2ComputeHull would weld a thin wall's corners. */
        b2Hull hull = {.count = shape->points};
        for (int i = 0; i < hull.count; i++) hull.points[i] = p[i];
        b2Polygon polygon = b2MakePolygon(&hull, 0);
        b2CreatePolygonShape(body, &def, &polygon);
    } else {
        add_chain(body, &def, shape, p);
    }
}

/* Not inlined, so that its frame does not count in the stack of a step. A body's user data is its index. */
__attribute__((noinline)) static b2BodyId add_body(const char **cursor, intptr_t index, bool has_sensors) {
    const Body *body = TAKE(*cursor, Body);
    b2BodyDef def = b2DefaultBodyDef();
    def.type = body->type == STATIC ? b2_staticBody : body->type == KINEMATIC ? b2_kinematicBody : b2_dynamicBody;
    def.position = body->position;
    def.rotation = rotation(body->angle);
    def.isBullet = body->bullet;
    def.motionLocks.angularZ = body->fixed_rotation;
    def.allowFastRotation = true;
    def.userData = (void *)index;
    b2BodyId id = b2CreateBody(world, &def);
    for (int i = 0; i < body->shapes; i++) {
        const Shape *shape = TAKE(*cursor, Shape);
        add_shape(id, shape, TAKE_MANY(*cursor, b2Vec2, shape->points), body->group, has_sensors);
    }
    if (body->fixed_rotation) {
        /* The motion lock alone leaves the contact solver a finite inertia. */
        b2MassData mass = b2Body_GetMassData(id);
        mass.rotationalInertia = 0;
        b2Body_SetMassData(id, mass);
    }
    /* Set last, since adding a shape moves the centre of mass. */
    b2Body_SetLinearVelocity(id, body->velocity);
    b2Body_SetAngularVelocity(id, body->spin);
    return id;
}

static b2Transform joint_frame(b2BodyId body, b2Vec2 anchor, b2Vec2 axis) {
    b2Rot q = b2Body_GetTransform(body).q;
    return (b2Transform){b2Body_GetLocalPoint(body, anchor), rotation(atan2f(axis.y, axis.x) - atan2f(q.s, q.c))};
}

/* Three kinds of joint have a limit and a motor, under names of their own. */
#define DRIVE(def, lower, upper, most)                                                                                \
    def.base = base, def.enableLimit = joint->limits.present, def.enableMotor = joint->motor.present,                 \
    def.lower = joint->limits.value.x, def.upper = joint->limits.value.y, def.motorSpeed = joint->motor.value.x,      \
    def.most = joint->motor.value.y

__attribute__((noinline)) static void add_joint(const Joint *joint, const b2BodyId *bodies) {
    b2JointDef base = b2DefaultRevoluteJointDef().base;
    base.bodyIdA = bodies[joint->a];
    base.bodyIdB = bodies[joint->b];
    base.localFrameA = joint_frame(base.bodyIdA, joint->anchor_a, joint->axis);
    base.localFrameB = joint_frame(base.bodyIdB, joint->anchor_b, joint->axis);
    if (joint->kind == REVOLUTE) {
        b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
        DRIVE(def, lowerAngle, upperAngle, maxMotorTorque);
        b2CreateRevoluteJoint(world, &def);
    } else if (joint->kind == WELD) {
        b2WeldJointDef def = b2DefaultWeldJointDef();
        def.base = base;
        b2CreateWeldJoint(world, &def);
    } else if (joint->kind == PRISMATIC) {
        b2PrismaticJointDef def = b2DefaultPrismaticJointDef();
        DRIVE(def, lowerTranslation, upperTranslation, maxMotorForce);
        b2CreatePrismaticJoint(world, &def);
    } else if (joint->kind == WHEEL) {
        b2WheelJointDef def = b2DefaultWheelJointDef();
        DRIVE(def, lowerTranslation, upperTranslation, maxMotorTorque);
        def.enableSpring = true, def.hertz = joint->hertz, def.dampingRatio = joint->damping_ratio;
        b2CreateWheelJoint(world, &def);
    } else {
        b2DistanceJointDef def = b2DefaultDistanceJointDef();
        def.base = base, def.length = joint->length, def.enableSpring = joint->kind != ROD;
        if (joint->kind == ROPE) def.enableLimit = true, def.minLength = 0, def.maxLength = joint->length;
        else def.hertz = joint->hertz, def.dampingRatio = joint->damping_ratio;
        b2CreateDistanceJoint(world, &def);
    }
}

/* Box2D would print its warnings into the trace. */
static void ignore(const char *message) {}

static void create_world(const Scene *scene) {
    b2SetLogFcn(ignore);
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = scene->gravity;
    def.enableSleep = scene->sleep;
    def.maximumLinearSpeed = 1e9f;
    def.workerCount = 1;
    def.capacity.staticShapeCount = scene->static_shapes;
    def.capacity.dynamicShapeCount = scene->moving_shapes;
    def.capacity.staticBodyCount = scene->static_bodies;
    def.capacity.dynamicBodyCount = scene->moving_bodies;
    def.capacity.contactCount = scene->contacts;
    world = b2CreateWorld(&def);
    b2World_SetPreSolveCallback(world, pre_solve, NULL);
}

static void emit_sensed(void) {
    b2SensorEvents events = b2World_GetSensorEvents(world);
    for (int i = 0; i < events.beginCount; i++) {
        emit('v', (intptr_t)b2Body_GetUserData(b2Shape_GetBody(events.beginEvents[i].sensorShapeId)));
        emit('v', (intptr_t)b2Body_GetUserData(b2Shape_GetBody(events.beginEvents[i].visitorShapeId)));
    }
}

static void record(b2BodyId body) {
    b2Transform pose = b2Body_GetTransform(body);
    b2Vec2 v = b2Body_GetLinearVelocity(body);
    emit_state(pose.p.x, pose.p.y, pose.q.c, pose.q.s, v.x, v.y, b2Body_GetAngularVelocity(body));
}

void play(const char *cursor) {
    const Scene *scene = TAKE(cursor, Scene);
    create_world(scene);
    int count = scene->static_bodies + scene->moving_bodies;
    b2BodyId bodies[count];
    for (int i = 0; i < count; i++) bodies[i] = add_body(&cursor, i, scene->has_sensors);
    for (int i = 0; i < scene->joints; i++) add_joint(TAKE(cursor, Joint), bodies);
    for (int step = 1; step <= scene->steps; step++) {
        for (int due = *TAKE(cursor, int32_t); due > 0; due--) {
            const Command *command = TAKE(cursor, Command);
            b2Body_SetAwake(bodies[command->body], true);
            b2Body_SetLinearVelocity(bodies[command->body], command->velocity);
            b2Body_SetAngularVelocity(bodies[command->body], command->spin);
        }
        begin_step();
        b2World_Step(world, scene->dt, SUB_STEPS);
        end_step();
        emit_sensed();
        for (int i = 0; i < count && step % scene->record_every == 0; i++)
            if (b2Body_GetType(bodies[i]) != b2_staticBody) record(bodies[i]);
    }
    emit('k', b2World_GetMaxCapacity(world).contactCount);
}

void tear_down(void) { b2DestroyWorld(world); }
