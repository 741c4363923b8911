/* The records that pack.py writes. A Scene is followed by its bodies, each followed by its shapes, each followed by its
 * points. Then come the joints, and for each step a count and that many commands. */
#pragma once
#include <stdint.h>

/* Reads the next record, or the next `count` of them, and moves the cursor past. */
#define TAKE_MANY(cursor, Type, count) ((const Type *)((cursor) += sizeof(Type) * (count)) - (count))
#define TAKE(cursor, Type) TAKE_MANY(cursor, Type, 1)

/* A one-way shape is solid where the contact normal is within this angle of its direction, in radians. */
#define ONE_WAY_ANGLE 0.3f

enum { STATIC, KINEMATIC, DYNAMIC };
enum { CIRCLE, CAPSULE, POLYGON, SEGMENT, CHAIN };
enum { REVOLUTE, WELD, PRISMATIC, WHEEL, ROD, ROPE, SPRING };

typedef struct {
    int32_t present;
    b2Vec2 value;
} Optional;

typedef struct {
    int32_t steps, record_every, sleep, has_sensors;
    int32_t static_bodies, moving_bodies, static_shapes, moving_shapes, joints, contacts;
    float dt;
    b2Vec2 gravity;
} Scene;

typedef struct {
    int32_t type, bullet, fixed_rotation, group, shapes;
    b2Vec2 position;
    float angle;
    b2Vec2 velocity;
    float spin;
} Body;

typedef struct {
    int32_t kind, loop, sensor, points;
    float radius, density, friction, restitution;
    Optional one_way;
} Shape;

typedef struct {
    int32_t kind, a, b;
    b2Vec2 anchor_a, anchor_b, axis;
    float length, hertz, damping_ratio;
    Optional limits; /* low, high */
    Optional motor;  /* speed, greatest force */
} Joint;

typedef struct {
    int32_t body;
    b2Vec2 velocity;
    float spin;
} Command;
