// Box2D 2.4, with 8 velocity and 3 position iterations and no cap on speed or rotation.

#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "board.h"
#include "scene.h"

// A body's user data is its index. A one-way fixture's points at its direction.
struct Listener : b2ContactListener {
    void BeginContact(b2Contact* contact) override {
        b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
        if (b->IsSensor()) std::swap(a, b);
        if (!a->IsSensor()) return;
        emit('v', a->GetBody()->GetUserData().pointer);
        emit('v', b->GetBody()->GetUserData().pointer);
    }

    void PreSolve(b2Contact* contact, const b2Manifold*) override {
        for (auto [fixture, sign] : {std::pair{contact->GetFixtureA(), 1.f}, {contact->GetFixtureB(), -1.f}}) {
            auto side = reinterpret_cast<const b2Vec2*>(fixture->GetUserData().pointer);
            if (!side) continue;
            b2WorldManifold manifold;
            contact->GetWorldManifold(&manifold);
            b2Vec2 up = fixture->GetBody()->GetWorldVector(*side);
            if (sign * b2Dot(manifold.normal, up) <= std::cos(ONE_WAY_ANGLE)) contact->SetEnabled(false);
        }
    }
};

// Box2D wraps a polygon in a skin. This moves the edges in by as much, or by half the way to
// the centre if that is less, so that the outline stays where the scene puts it.
static b2PolygonShape inset(b2PolygonShape polygon) {
    int n = polygon.m_count;
    float depth = b2_polygonRadius;
    for (int i = 0; i < n; ++i)
        depth = std::min(depth, b2Dot(polygon.m_normals[i], polygon.m_vertices[i] - polygon.m_centroid) / 2);
    for (int i = 0; i < n; ++i) {
        b2Vec2 before = polygon.m_normals[(i + n - 1) % n], after = polygon.m_normals[i];
        polygon.m_vertices[i] -= depth / (1 + b2Dot(before, after)) * (before + after);
    }
    return polygon;
}

// Adds the shape's fixtures, and its mass (with inertia about the origin) to `total`.
static void add_shape(b2Body* body, const Shape& shape, const b2Vec2* p, int group, b2MassData& total) {
    b2FixtureDef def;
    def.friction = shape.friction;
    def.restitution = shape.restitution;
    def.isSensor = shape.sensor;
    def.filter.groupIndex = -group;
    if (shape.one_way.present) def.userData.pointer = reinterpret_cast<uintptr_t>(&shape.one_way.value);
    float density = shape.density, r = shape.radius;
    int n = shape.points;
    b2MassData mass{};
    auto add = [&](const b2Shape& geometry) {
        def.shape = &geometry;
        body->CreateFixture(&def);
        geometry.ComputeMass(&mass, density);
    };
    auto add_circle = [&](b2Vec2 center) {
        b2CircleShape circle;
        circle.m_p = center;
        circle.m_radius = r;
        add(circle);
    };

    if (shape.kind == CIRCLE) {
        add_circle(p[0]);
    } else if (shape.kind == POLYGON) {
        b2PolygonShape polygon;
        polygon.Set(p, n);
        add(inset(polygon));
        polygon.ComputeMass(&mass, density);
    } else if (shape.kind == SEGMENT) {
        b2EdgeShape edge;
        edge.SetTwoSided(p[0], p[1]);
        add(edge);
    } else if (shape.kind == CHAIN) {
        // Box2D's chains are open on the right.
        std::vector<b2Vec2> points(p, p + n);
        std::reverse(points.begin(), points.end());
        b2ChainShape chain;
        if (shape.loop)
            chain.CreateLoop(points.data(), n);
        else
            chain.CreateChain(points.data(), n, 2 * points[0] - points[1], 2 * points[n - 1] - points[n - 2]);
        add(chain);
    } else {
        // A capsule: a box and two circles, with the true mass.
        b2Vec2 a = p[0], b = p[1];
        float length = b2Distance(a, b);
        b2Vec2 center = 0.5f * (a + b);
        b2PolygonShape box;
        box.SetAsBox(length / 2, r, center, std::atan2(b.y - a.y, b.x - a.x));
        add(inset(box));
        add_circle(a);
        add_circle(b);
        float middle = density * 2 * r * length, caps = density * b2_pi * r * r;
        float inertia = middle * (length * length + 4 * r * r) / 12 +
                        caps * (r * r / 2 + length * length / 4 + 4 * r * length / (3 * b2_pi));
        mass = {middle + caps, center, inertia + (middle + caps) * center.LengthSquared()};
    }
    if (mass.mass == 0) return;
    total.center = 1 / (total.mass + mass.mass) * (total.mass * total.center + mass.mass * mass.center);
    total.mass += mass.mass;
    total.I += mass.I;
}

static void set_motion(b2Body* body, b2Vec2 velocity, float spin) {
    body->SetAwake(true);
    body->SetLinearVelocity(velocity);
    body->SetAngularVelocity(spin);
}

static b2Body* add_body(b2World& world, const char*& cursor, uintptr_t index) {
    const Body& source = *TAKE(cursor, Body);
    b2BodyDef def;
    def.type = source.type == STATIC ? b2_staticBody : source.type == KINEMATIC ? b2_kinematicBody : b2_dynamicBody;
    def.position = source.position;
    def.angle = source.angle;
    def.bullet = source.bullet;
    def.fixedRotation = source.fixed_rotation;
    def.userData.pointer = index;
    b2Body* body = world.CreateBody(&def);
    b2MassData mass{0, {0, 0}, 0};
    for (int i = 0; i < source.shapes; ++i) {
        const Shape& shape = *TAKE(cursor, Shape);
        add_shape(body, shape, TAKE_MANY(cursor, b2Vec2, shape.points), source.group, mass);
    }
    body->SetMassData(&mass);
    set_motion(body, source.velocity, source.spin);
    return body;
}

static void add_joint(b2World& world, const Joint& joint, const std::vector<b2Body*>& bodies) {
    b2Body *a = bodies[joint.a], *b = bodies[joint.b];
    auto drive = [&](auto& def, float& low, float& high, float& most) {
        def.enableLimit = joint.limits.present, low = joint.limits.value.x, high = joint.limits.value.y;
        def.enableMotor = joint.motor.present, def.motorSpeed = joint.motor.value.x, most = joint.motor.value.y;
        world.CreateJoint(&def);
    };
    if (joint.kind == REVOLUTE) {
        b2RevoluteJointDef def;
        def.Initialize(a, b, joint.anchor_a);
        drive(def, def.lowerAngle, def.upperAngle, def.maxMotorTorque);
    } else if (joint.kind == PRISMATIC) {
        b2PrismaticJointDef def;
        def.Initialize(a, b, joint.anchor_a, joint.axis);
        drive(def, def.lowerTranslation, def.upperTranslation, def.maxMotorForce);
    } else if (joint.kind == WHEEL) {
        b2WheelJointDef def;
        def.Initialize(a, b, joint.anchor_a, joint.axis);
        b2LinearStiffness(def.stiffness, def.damping, joint.hertz, joint.damping_ratio, a, b);
        drive(def, def.lowerTranslation, def.upperTranslation, def.maxMotorTorque);
    } else if (joint.kind == WELD) {
        b2WeldJointDef def;
        def.Initialize(a, b, joint.anchor_a);
        world.CreateJoint(&def);
    } else {
        b2DistanceJointDef def;
        def.Initialize(a, b, joint.anchor_a, joint.anchor_b);
        def.length = def.minLength = def.maxLength = joint.length;
        if (joint.kind != ROD) def.minLength = 0;
        if (joint.kind == SPRING) {
            def.maxLength = FLT_MAX;
            b2LinearStiffness(def.stiffness, def.damping, joint.hertz, joint.damping_ratio, a, b);
        }
        world.CreateJoint(&def);
    }
}

static void record(const b2Body* body) {
    auto [p, q] = body->GetTransform();
    b2Vec2 v = body->GetLinearVelocity();
    emit_state(p.x, p.y, q.c, q.s, v.x, v.y, body->GetAngularVelocity());
}

void play(const char* cursor) {
    const Scene& scene = *TAKE(cursor, Scene);
    Listener listener;
    b2World world(scene.gravity);
    world.SetAllowSleeping(scene.sleep);
    world.SetContactListener(&listener);
    std::vector<b2Body*> bodies;
    for (int i = 0; i < scene.static_bodies + scene.moving_bodies; ++i) bodies.push_back(add_body(world, cursor, i));
    for (int i = 0; i < scene.joints; ++i) add_joint(world, *TAKE(cursor, Joint), bodies);
    for (int step = 1; step <= scene.steps; ++step) {
        for (int due = *TAKE(cursor, int32_t); due > 0; --due) {
            const Command& command = *TAKE(cursor, Command);
            set_motion(bodies[command.body], command.velocity, command.spin);
        }
        begin_step();
        world.Step(scene.dt, 8, 3);
        end_step();
        if (step % scene.record_every) continue;
        for (const b2Body* body : bodies)
            if (body->GetType() != b2_staticBody) record(body);
    }
}

// The world went with `play`'s frame.
void tear_down() {}
