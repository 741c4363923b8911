/* Backstop: a 2D rigid-body engine with no heap, in which nothing passes through a wall. The manual is docs/c.md.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Lengths are in the world's units, times in seconds, and angles in radians that turn x towards y.
 * A pointer may be null only where its call says so, or where it leads to a count of 0. A `context` is only passed on.
 * Leave every `reserved` and `cookie` as it is. */

#ifndef BACKSTOP_H
#define BACKSTOP_H

/* Made from c/src by c/header, with cbindgen. Do not edit. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Leaves a number to the engine, in the fields that say they take it.
#define BS_AUTO (-1.0f)

// For bsWorld_SetWorkBudget: no limit.
#define BS_NO_BUDGET 4294967295

// The most corners of a convex polygon.
#define BS_MAX_CORNERS 8

// The most points of an outline.
#define BS_MAX_OUTLINE_POINTS 1024

// How a body moves.
enum bsBodyType
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
    // It never moves.
    BS_BODY_STATIC = 0,
    // It moves at its velocity, and yields to nothing.
    BS_BODY_KINEMATIC = 1,
    // Forces and contacts move it.
    BS_BODY_DYNAMIC = 2,
};
#ifndef __cplusplus
typedef uint32_t bsBodyType;
#endif // __cplusplus

// What happened. Later versions may add types, which a game should skip.
enum bsEventType
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
    // No event is waiting.
    BS_EVENT_NONE = 0,
    // Two shapes began to touch.
    BS_EVENT_BEGAN = 1,
    // They parted, or one was destroyed or switched off.
    BS_EVENT_ENDED = 2,
    // They struck each other, harder than they would by resting.
    BS_EVENT_HIT = 3,
    // `b` entered the sensor `a`.
    BS_EVENT_ENTERED = 4,
    // `b` left the sensor `a`, or one was destroyed or switched off.
    BS_EVENT_LEFT = 5,
    // A joint between `a` and `b` broke, and has been destroyed.
    BS_EVENT_BROKE = 6,
    // The hook broke the last solid shape of a dynamic body, which has been disabled. Both sides name that shape.
    BS_EVENT_DESTROYED = 7,
};
#ifndef __cplusplus
typedef uint32_t bsEventType;
#endif // __cplusplus

// What a geometry's `points` mean.
enum bsGeometryType
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
    // The first point is the centre.
    BS_GEOMETRY_CIRCLE = 0,
    // The first two points are the centres of the ends.
    BS_GEOMETRY_CAPSULE = 1,
    // The first two points are the ends.
    BS_GEOMETRY_SEGMENT = 2,
    // The first point is half the width and half the height.
    BS_GEOMETRY_BOX = 3,
    // The first `count` points are the corners, wound either way.
    BS_GEOMETRY_POLYGON = 4,
};
#ifndef __cplusplus
typedef uint32_t bsGeometryType;
#endif // __cplusplus

// The kinds of joint. Each has a bsMake function, which says what it does.
enum bsJointType
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
    BS_JOINT_REVOLUTE = 0,
    BS_JOINT_WELD = 1,
    BS_JOINT_PRISMATIC = 2,
    BS_JOINT_WHEEL = 3,
    BS_JOINT_ROD = 4,
    BS_JOINT_ROPE = 5,
    BS_JOINT_SPRING = 6,
    BS_JOINT_TARGET = 7,
    BS_JOINT_GEAR = 8,
    BS_JOINT_PULLEY = 9,
};
#ifndef __cplusplus
typedef uint32_t bsJointType;
#endif // __cplusplus

// How the friction or the restitution of two shapes makes that of their contact.
enum bsMix
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
    BS_MIX_GEOMETRIC_MEAN = 0,
    BS_MIX_MAX = 1,
    BS_MIX_MIN = 2,
    BS_MIX_AVERAGE = 3,
    BS_MIX_PRODUCT = 4,
};
#ifndef __cplusplus
typedef uint32_t bsMix;
#endif // __cplusplus

// The bits of a report's `overflow`: the capacities that a step can run out of.
enum bsOverflow
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
    BS_OVERFLOW_CONTACTS = 1,
    BS_OVERFLOW_PAIRS = 2,
    BS_OVERFLOW_EVENTS = 4,
    BS_OVERFLOW_EDITS = 8,
    BS_OVERFLOW_RECORDS = 16,
    // One that this version has no name for.
    BS_OVERFLOW_OTHER = 32,
};
#ifndef __cplusplus
typedef uint32_t bsOverflow;
#endif // __cplusplus

// What is to happen at an impact.
enum bsResponseType
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
    // Collide as the materials say.
    BS_RESPONSE_BOUNCE = 0,
    // Ignore each other until they are found apart.
    BS_RESPONSE_PASS = 1,
    // The striker stops dead.
    BS_RESPONSE_STOP = 2,
    // The striker leaves at the response's `velocity`, less any part of it that goes into the obstacle.
    BS_RESPONSE_LEAVE = 3,
    // The striker bounces, and the obstacle is gone: a shape is switched off, and a tile is emptied.
    BS_RESPONSE_BREAK = 4,
    // The obstacle is gone, and the striker goes on, less an impulse of at most the response's `strength`.
    BS_RESPONSE_BREAK_THROUGH = 5,
};
#ifndef __cplusplus
typedef uint32_t bsResponseType;
#endif // __cplusplus

// What a call returns. A call that is refused changes nothing, and writes no answer unless it says so.
// bsResultMessage gives each code's meaning. Later versions may add codes.
enum bsResult
#ifdef __cplusplus
  : uint32_t
#endif // __cplusplus
 {
    BS_OK = 0,
    BS_ERROR_NULL = 1,
    BS_ERROR_MISALIGNED = 2,
    BS_ERROR_SHORT_MEMORY = 3,
    BS_ERROR_BUFFER_TOO_SMALL = 4,
    BS_ERROR_BAD_ENUM = 5,
    BS_ERROR_BAD_BOOL = 6,
    BS_ERROR_BAD_DEFINITION = 7,
    BS_ERROR_BAD_CAPACITY = 8,
    BS_ERROR_NOT_A_WORLD = 9,
    BS_ERROR_NOT_A_TILE_MAP = 10,
    BS_ERROR_LOCKED = 11,
    BS_ERROR_BAD_RESPONSE = 12,
    BS_ERROR_EVENTS_OFF = 13,
    BS_ERROR_NOT_RECORDING = 14,
    BS_ERROR_OTHER = 15,
    BS_ERROR_NOT_FINITE = 20,
    BS_ERROR_TOO_SMALL = 21,
    BS_ERROR_TOO_LARGE = 22,
    BS_ERROR_STALE_HANDLE = 30,
    BS_ERROR_WRONG_BODY_TYPE = 31,
    BS_ERROR_WRONG_SHAPE_TYPE = 32,
    BS_ERROR_WRONG_JOINT_TYPE = 33,
    BS_ERROR_SAME_BODY = 34,
    BS_ERROR_NOT_A_MOVER = 35,
    BS_ERROR_CONCAVE = 40,
    BS_ERROR_FLAT = 41,
    BS_ERROR_TOO_MANY_CORNERS = 42,
    BS_ERROR_CROSSES_ITSELF = 43,
    BS_ERROR_TOO_MANY_POINTS = 44,
    BS_ERROR_RAGGED_MAP = 45,
    BS_ERROR_LONG_LEGEND = 46,
    BS_ERROR_OUTSIDE_MAP = 47,
    BS_ERROR_NOT_A_SNAPSHOT = 50,
    BS_ERROR_WRONG_CAPACITIES = 51,
    BS_ERROR_NOT_A_SAVE = 52,
    BS_ERROR_SAVE_CUT_SHORT = 53,
    BS_ERROR_SAVE_DAMAGED = 54,
    BS_ERROR_SAVE_TOO_NEW = 55,
    BS_ERROR_MISSING_MAP = 56,
    BS_ERROR_TOO_MANY_MAPS = 57,
    BS_ERROR_FULL_BODIES = 100,
    BS_ERROR_FULL_SHAPES = 101,
    BS_ERROR_FULL_CONTACTS = 102,
    BS_ERROR_FULL_JOINTS = 103,
    BS_ERROR_FULL_EVENTS = 104,
    BS_ERROR_FULL_TERRAINS = 105,
    BS_ERROR_FULL_EDITS = 106,
    BS_ERROR_FULL_CORNERS = 107,
    BS_ERROR_FULL_PAIRS = 108,
    BS_ERROR_FULL_RECORDS = 109,
    BS_ERROR_FULL_TERRAIN_BYTES = 110,
    BS_ERROR_FULL_MOVERS = 111,
};
#ifndef __cplusplus
typedef uint32_t bsResult;
#endif // __cplusplus

// A tile map, which any number of worlds may use. It lies in the game's memory, and cannot be moved or copied.
typedef struct bsTileMap bsTileMap;

// A world. It lies in the game's memory, and cannot be moved or copied. One thread at a time may use it.
typedef struct bsWorld bsWorld;

// A point or a direction.
typedef struct bsVec2 {
    float x;
    float y;
} bsVec2;

// A rotation, as a cosine and a sine. Positive angles turn x towards y.
typedef struct bsRot {
    float c;
    float s;
} bsRot;

// A rotation `q` about the origin, and then a translation `p`.
typedef struct bsTransform {
    struct bsVec2 p;
    struct bsRot q;
} bsTransform;

// How many of each thing a world has room for. There must be a body, a shape and a contact. `corners`, `pairs` and
// `terrainBytes` may be up to 1,000,000, and the others up to 32,000.
typedef struct bsCapacities {
    // Static bodies and movers count too.
    uint32_t bodies;
    // A chain takes one for each segment, and an outline one for each piece.
    uint32_t shapes;
    // Pairs of shapes that touch while awake: about three for each body in a pile.
    uint32_t contacts;
    uint32_t joints;
    // Events that wait, and one more for each touch that is watched or sensed.
    uint32_t events;
    // Tile maps and long chains.
    uint32_t terrains;
    // Changed cells of the tile maps that are read in place.
    uint32_t edits;
    // In all: a circle takes 1, a capsule 2 and a box 4. With 0, there are four for each shape.
    uint32_t corners;
    // Pairs of shapes that are near each other. With 0, there are three for each contact.
    uint32_t pairs;
    // Contacts that bsWorld_RecordContacts keeps.
    uint32_t records;
    // The data of long chains, and of tile maps that are copied.
    uint32_t terrainBytes;
    uint32_t movers;
    uint32_t reserved[4];
} bsCapacities;

// A world to be made. Start with bsDefaultWorldDef.
typedef struct bsWorldDef {
    // By default: 64 bodies, 96 shapes, 192 contacts, and none of what is optional.
    struct bsCapacities capacities;
    // In units a second squared; (0, -10) by default.
    struct bsVec2 gravity;
    // How many of the game's units of length make a metre, from 0.001 to 10,000; 1 by default. It scales every
    // tolerance and limit, but not `gravity`.
    float unitsPerMeter;
    // True by default.
    bool enableSleep;
    uint32_t reserved[7];
    uint32_t cookie;
} bsWorldDef;

// Names a body in a world. It goes stale when the body is destroyed, and stays so until its slot has been used 65,536
// more times. Zero names nothing. Two handles are the same if their `bits` are.
typedef struct bsBodyId {
    uint32_t bits;
} bsBodyId;

// How many bodies something happened to, and the first four of them.
typedef struct bsBodyList {
    uint32_t count;
    struct bsBodyId first[4];
} bsBodyList;

// What a step did, and whatever ran out.
typedef struct bsReport {
    // The capacities to raise, as bits of bsOverflow; 0 if everything fitted.
    uint32_t overflow;
    // Bodies that ran out of impacts or of work, and lost the rest of the step.
    struct bsBodyList held;
    // Bodies caught between things that cannot yield.
    struct bsBodyList squeezed;
    // Bodies whose speed or spin was past its limit, and was reduced.
    struct bsBodyList clamped;
    // Bodies that left the world's range, and were disabled.
    struct bsBodyList escaped;
    // Bodies that were awake.
    uint32_t awake;
    // Contacts that the step began with.
    uint32_t contacts;
    // Impacts that were solved in the middle of the step.
    uint32_t impacts;
    // All that the step did, in a unit that is the same on every target.
    uint32_t work;
    // The seconds that the whole world lost, because holding bodies was not enough.
    float timeLost;
    // The work budget ran out.
    bool outOfWork;
    uint32_t reserved[8];
} bsReport;

// How a world behaves. Start with bsWorld_GetSettings.
typedef struct bsSettings {
    struct bsVec2 gravity;
    // Set it before there are shapes.
    float unitsPerMeter;
    // The overlap that is left alone; BS_AUTO is 5 mm.
    float slop;
    // The share of the overlap beyond the slop that a step corrects, from 0 to 1; 0.2 by default.
    float correction;
    // The most overlap that a step counts; BS_AUTO is 0.2 m.
    float maxOverlap;
    // The impacts that a body may have in a step before it is held, up to 255; 64 by default.
    uint32_t impactBudget;
    // The most parts that `enableSubstep` cuts a step into, from 1 to 255; 8 by default.
    uint32_t maxSubsteps;
    // The geometric mean by default.
    bsMix frictionMix;
    // The greater by default.
    bsMix restitutionMix;
    bool enableSleep;
    // The four strategies, which are on by default. It is `enableSweep` that keeps bodies from passing through walls.
    bool enableSubstep;
    bool enableSweep;
    bool enableSpeculative;
    bool enableDepenetration;
    // Whether two dynamic bodies that are not bullets are kept from passing through each other; true by default.
    bool sweepOrdinaryPairs;
    uint32_t reserved[7];
    uint32_t cookie;
} bsSettings;

// Names a shape, as a bsBodyId does a body.
typedef struct bsShapeId {
    uint32_t bits;
} bsShapeId;

// Names a joint, as a bsBodyId does a body.
typedef struct bsJointId {
    uint32_t bits;
} bsJointId;

// A body to be made. Start with bsDefaultBodyDef.
typedef struct bsBodyDef {
    bsBodyType type;
    // Where its origin is: within 2,048 m of the world's on each axis.
    struct bsVec2 position;
    // In radians.
    float angle;
    struct bsVec2 linearVelocity;
    float angularVelocity;
    // The share of the world's gravity that it feels; 1 by default.
    float gravityScale;
    // The rates, a second, at which its velocities die away.
    float linearDamping;
    float angularDamping;
    // A steady deceleration, as a floor gives in a game seen from above.
    float groundFriction;
    // The speed that each step brings it down to; 0 for none.
    float speedCap;
    // A number of the game's own, such as an index, which events and queries hand back.
    uint32_t tag;
    // It meets other dynamic bodies at the exact time of impact. No body needs this to be stopped by a wall.
    bool isBullet;
    // Contacts and forces do not turn it.
    bool fixedRotation;
    // True by default.
    bool enableSleep;
    uint32_t reserved[7];
    uint32_t cookie;
} bsBodyDef;

// All about a body. The fields that a bsBodyDef also has mean the same.
typedef struct bsBodyState {
    bsBodyType type;
    struct bsTransform transform;
    // The centre of mass in the world.
    struct bsVec2 center;
    // The centre of mass in the body's frame.
    struct bsVec2 localCenter;
    struct bsVec2 linearVelocity;
    float angularVelocity;
    // 0 unless it is dynamic.
    float mass;
    // About the centre of mass; 0 if nothing turns it.
    float inertia;
    float gravityScale;
    float linearDamping;
    float angularDamping;
    float groundFriction;
    float speedCap;
    uint32_t tag;
    // It is not static, disabled or asleep.
    bool isAwake;
    // It has been neither disabled nor lost out of range.
    bool isEnabled;
    bool isBullet;
    bool fixedRotation;
    bool enableSleep;
    // It is among the last report's `held`.
    bool wasHeld;
    // It is among the last report's `squeezed`.
    bool wasSqueezed;
    uint32_t reserved[8];
} bsBodyState;

// A convex outline. Start with one of the bsMake functions. The call that uses it checks it. A shape must be at least
// 2 mm thick, and on a body that moves, at most 200 m across.
typedef struct bsGeometry {
    bsGeometryType type;
    struct bsVec2 points[BS_MAX_CORNERS];
    uint32_t count;
    // That of a circle or a capsule. It grows any other on every side, which rounds its corners.
    float radius;
    // The whole is turned by `angle` radians about the origin, and then moved by `offset`.
    struct bsVec2 offset;
    float angle;
    uint32_t reserved[3];
    uint32_t cookie;
} bsGeometry;

// Which shapes collide. Two do if each one's category meets the other's mask, and they share no group.
typedef struct bsFilter {
    // The categories that the shape is in; 1 by default.
    uint16_t categoryBits;
    // The categories that it collides with; all by default.
    uint16_t maskBits;
    // Shapes that share a group other than 0 never collide.
    uint16_t group;
} bsFilter;

// All about a shape but its outline. Start with bsDefaultShapeDef.
typedef struct bsShapeDef {
    // Mass for a unit of area; 1 by default.
    float density;
    // From 0 to 1,000; 0.6 by default.
    float friction;
    // The share of the approach speed that a bounce gives back, up to 10 for a bumper; 0 by default.
    float restitution;
    // For a round shape, the torque against rolling as a share of the load times the radius.
    float rollingResistance;
    // The speed at which its surface runs round it, as a conveyor's does. With y up, positive takes the top to the right.
    float tangentSpeed;
    // Unless this is zero, the shape is solid only to what comes from the side that it points to, in the body's frame.
    struct bsVec2 oneWay;
    // A number of the game's own, which events and queries hand back. With 0, they give the body's.
    uint32_t tag;
    struct bsFilter filter;
    // It pushes nothing and has no mass, but reports what enters and leaves it, however fast. This and the next three
    // need bsWorld_EnableEvents.
    bool isSensor;
    // It is a sensor that senses other sensors too, as a hit box does.
    bool sensesSensors;
    // Its contacts and hits make events.
    bool enableEvents;
    // The hook of bsWorld_StepWithHook has a say when it meets something.
    bool enableHook;
    uint32_t reserved[7];
    uint32_t cookie;
} bsShapeDef;

// All about a shape but its outline. The fields that a bsShapeDef also has mean the same.
typedef struct bsShapeState {
    struct bsBodyId body;
    float density;
    float friction;
    float restitution;
    float rollingResistance;
    float tangentSpeed;
    struct bsVec2 oneWay;
    // The shape's tag, or if that is 0, the body's.
    uint32_t tag;
    struct bsFilter filter;
    bool isSensor;
    bool sensesSensors;
    bool enableEvents;
    bool enableHook;
    // It has been neither switched off nor broken.
    bool isEnabled;
    // It is a tile map or a long chain.
    bool isTerrain;
    uint32_t reserved[8];
} bsShapeState;

// Is given each piece of a shape, and returns whether to go on.
typedef bool (*bsPieceCallback)(const struct bsGeometry *piece, void *context);

// A joint to be made. Start with one of the bsMake functions, which fills in the fields up to `maxForce`. Points and
// axes are given in the world, with the bodies where they stand, and angles and slides are measured from there. An
// option that the type does not take is refused.
typedef struct bsJointDef {
    bsJointType type;
    struct bsBodyId bodyA;
    struct bsBodyId bodyB;
    struct bsVec2 anchorA;
    // Only a rod, a rope, a spring and a pulley have a second anchor.
    struct bsVec2 anchorB;
    struct bsVec2 axis;
    struct bsVec2 groundAnchorA;
    struct bsVec2 groundAnchorB;
    struct bsJointId jointA;
    struct bsJointId jointB;
    float ratio;
    float maxForce;
    // With `enableLimit`: the range of the angle in radians, which is less than a full turn, or of the slide.
    float lowerLimit;
    float upperLimit;
    // With `enableMotor`: the speed that it aims at, and its greatest torque or force.
    float motorSpeed;
    float maxMotorForce;
    // With `enableWinch`: the speed at which it lets a rod or a rope out, and its greatest force.
    float winchSpeed;
    float maxWinchForce;
    // With `enableBreak`: the force and the torque beyond which it breaks.
    float breakForce;
    float breakTorque;
    // The length of a rod, a rope, a spring or a pulley. BS_AUTO, the default, is what its ends give it.
    float length;
    // The natural frequency of the spring of a wheel, a spring or a target, and its damping ratio: 4 and 0.7 by default.
    float hertz;
    float dampingRatio;
    // Unless it is BS_AUTO, the default, the spring has this force for each unit of stretch and `springDamping` for each
    // unit a second, in place of `hertz` and `dampingRatio`.
    float stiffness;
    float springDamping;
    // The dry friction and the viscous damping against the motion that the joint leaves free.
    float friction;
    float damping;
    bool enableLimit;
    bool enableMotor;
    bool enableWinch;
    bool enableBreak;
    // The two bodies collide with each other.
    bool collideConnected;
    uint32_t reserved[7];
    uint32_t cookie;
} bsJointDef;

// A joint as the last step left it. The fields that a bsJointDef also has mean the same, and are 0, or BS_AUTO where
// they take it, if the joint does not have them.
typedef struct bsJointState {
    bsJointType type;
    struct bsBodyId bodyA;
    struct bsBodyId bodyB;
    // Where it holds each body, in the world. A target's first is the point that it drags towards.
    struct bsVec2 anchorA;
    struct bsVec2 anchorB;
    struct bsVec2 axis;
    // How far the second body has turned against the first, in radians.
    float angle;
    // How far it has moved along its axis; the length that a pulley's ends take up; or how far apart the anchors are.
    float extension;
    // The mean force and torque that it put on the second body, in the last step in which that was awake.
    struct bsVec2 force;
    float torque;
    float ratio;
    float maxForce;
    float lowerLimit;
    float upperLimit;
    float motorSpeed;
    float maxMotorForce;
    float winchSpeed;
    float maxWinchForce;
    float breakForce;
    float breakTorque;
    float length;
    float hertz;
    float dampingRatio;
    float stiffness;
    float springDamping;
    float friction;
    float damping;
    bool enableLimit;
    bool enableMotor;
    bool enableWinch;
    bool enableBreak;
    bool collideConnected;
    uint32_t reserved[8];
} bsJointState;

// One side of an event, an impact or a contact; or what a query has found.
typedef struct bsParty {
    struct bsBodyId body;
    struct bsShapeId shape;
    // Which segment of a chain. In a tile map, the column is the low 16 bits and the row the high 16. Otherwise 0.
    uint32_t piece;
    // The shape's tag, or if that is 0, the body's.
    uint32_t tag;
} bsParty;

// Something that happened to a sensor, to a shape with `enableEvents`, or to a joint that broke.
typedef struct bsEvent {
    bsEventType type;
    // In seconds from the start of its step.
    float time;
    // The sensor; or in a contact, the side that is not dynamic, if there is one.
    struct bsParty a;
    struct bsParty b;
    // For a hit: where it was, the unit normal from `a` to `b`, and the speed of approach and the impulse along that.
    struct bsVec2 point;
    struct bsVec2 normal;
    float speed;
    float impulse;
    // The joint that broke.
    struct bsJointId joint;
    uint32_t reserved[4];
} bsEvent;

// The moment at which a shape with `enableHook` meets another.
typedef struct bsImpact {
    // The dynamic side. Of two, it is the hooked one, and of two hooked ones the faster.
    struct bsParty striker;
    struct bsParty obstacle;
    // In seconds from the start of the step.
    float time;
    struct bsVec2 point;
    // The obstacle's outward unit normal.
    struct bsVec2 normal;
    // The striker's velocity.
    struct bsVec2 velocity;
    // The speed of approach along the normal.
    float speed;
    // The impulse that a bounce would take, if nothing else held either body.
    float impulse;
    struct bsTransform obstacleTransform;
    struct bsVec2 obstacleLinearVelocity;
    float obstacleAngularVelocity;
    uint32_t reserved[4];
} bsImpact;

// The hook's answer. It comes filled in as a bounce.
typedef struct bsResponse {
    bsResponseType type;
    struct bsVec2 velocity;
    float strength;
    uint32_t reserved[4];
} bsResponse;

// Decides an impact. The world is in mid-step, so a call on it gets BS_ERROR_LOCKED. It must return: no `longjmp`, and
// no exception.
typedef void (*bsHook)(const struct bsImpact *impact, struct bsResponse *response, void *context);

// One of the points at which two shapes touch.
typedef struct bsContactPoint {
    struct bsVec2 point;
    // The distance between the surfaces; negative in overlap.
    float gap;
    // Along the normal.
    float impulse;
} bsContactPoint;

// What two shapes did to each other at one moment of the last step.
typedef struct bsContact {
    struct bsParty a;
    struct bsParty b;
    // The unit normal from `a` to `b`.
    struct bsVec2 normal;
    // In seconds from the start of the step.
    float time;
    // The speed of approach along the normal.
    float speed;
    // The whole impulse on `b`, friction included; and that over the length of the step.
    struct bsVec2 impulse;
    struct bsVec2 force;
    struct bsContactPoint points[2];
    uint32_t pointCount;
    // The impulses are those of the load that the bodies fell asleep under.
    bool isAsleep;
    uint32_t reserved[4];
} bsContact;

// Is given each contact, and returns whether to go on.
typedef bool (*bsContactCallback)(const struct bsContact *contact, void *context);

// Which shapes a query finds. Start with bsDefaultQueryFilter.
typedef struct bsQueryFilter {
    // A body to leave out, such as the one that looks or shoots.
    struct bsBodyId ignoredBody;
    // Unless this is 0, the default, it finds only shapes whose mask meets these categories.
    uint16_t categoryBits;
    // It finds only shapes in one of these categories; all by default.
    uint16_t maskBits;
    // It leaves out the shapes of this group, unless that is 0.
    uint16_t group;
    // True by default.
    bool findSolids;
    // False by default.
    bool findSensors;
    // True by default.
    bool findOneWay;
    uint32_t reserved[2];
    uint32_t cookie;
} bsQueryFilter;

// Where a ray or a cast shape meets something.
typedef struct bsHit {
    struct bsParty party;
    // The share of the translation that is free: 0 if it starts inside or touching, and 1 if nothing is hit.
    float fraction;
    struct bsVec2 point;
    // The obstacle's outward unit normal.
    struct bsVec2 normal;
    // Whether anything is hit.
    bool hit;
    uint32_t reserved[4];
} bsHit;

// Is given each hit, and returns whether to go on. Like every callback, it may read the world, but a call that changes
// the world gets BS_ERROR_LOCKED. It must return: no `longjmp`, and no exception.
typedef bool (*bsHitCallback)(const struct bsHit *hit, void *context);

// Is given each thing that is found, and returns whether to go on.
typedef bool (*bsOverlapCallback)(const struct bsParty *party, void *context);

// Something that a body touches.
typedef struct bsTouch {
    struct bsParty own;
    struct bsParty other;
    struct bsVec2 point;
    // The other's outward unit normal: up, for a floor.
    struct bsVec2 normal;
    // The distance between the surfaces; negative in overlap.
    float gap;
    uint32_t reserved[4];
} bsTouch;

// Is given each touch, and returns whether to go on.
typedef bool (*bsTouchCallback)(const struct bsTouch *touch, void *context);

// A push away from a point, in proportion to the width that each shape shows to it. Start with bsMakeExplosion.
typedef struct bsExplosionDef {
    struct bsVec2 position;
    float radius;
    // A negative one pulls.
    float impulsePerLength;
    // The distance beyond the radius over which it fades to nothing; 0 by default.
    float falloff;
    // Which shapes it strikes.
    struct bsQueryFilter filter;
    // Which shapes give cover, if `enableCover` is true, as it is by default.
    struct bsQueryFilter cover;
    bool enableCover;
    uint32_t reserved[3];
    uint32_t cookie;
} bsExplosionDef;

// What an explosion does to one shape, or one piece of it.
typedef struct bsBlast {
    struct bsParty party;
    // From the centre to the nearest point of the piece.
    float distance;
    // How much of its width is within reach and not covered.
    float width;
    // Its length is a fair measure of damage.
    struct bsVec2 impulse;
    struct bsVec2 point;
    uint32_t reserved[4];
} bsBlast;

// Is given each blast, and returns whether to go on.
typedef bool (*bsBlastCallback)(const struct bsBlast *blast, void *context);

// What stands in each cell that has a certain value. Start with one of the bsMake functions.
typedef struct bsTile {
    // A convex polygon of 3 or 4 corners, or a line between 2. As the player sees it, (0, 0) is the cell's bottom left
    // corner and (1, 1) its top right.
    struct bsVec2 corners[4];
    uint32_t count;
    // BS_AUTO, the default, is that of the map's shape.
    float friction;
    float restitution;
    // The speed at which its top runs to the right, as a conveyor's does.
    float tangentSpeed;
    // The value of its cells.
    uint8_t value;
    // It is solid only to what comes from above.
    bool isOneWay;
    uint32_t reserved[3];
    uint32_t cookie;
} bsTile;

// A grid with a byte for each cell. Start with bsDefaultTileMapDef. The first cell has a corner at the body's origin, and
// the columns run along x.
typedef struct bsTileMapDef {
    // Row after row. They are read in place, so they may lie in flash, and must not change while the map is in use.
    const uint8_t *cells;
    // Up to 255 kinds of tile, which are copied. A cell whose value none of them has is empty.
    const struct bsTile *tiles;
    uint32_t tileCount;
    // Each from 1 to 65,535.
    uint32_t columns;
    uint32_t rows;
    // (1, 1) by default.
    struct bsVec2 cellSize;
    // The value that a broken cell takes, which is always empty. With -1, the default, it is the lowest that no tile has.
    int32_t blank;
    // The first row is the top one, as in text and in Tiled's exports. The map then hangs below the body's origin.
    bool rowsDown;
    // The game's y axis points down. A game in screen coordinates wants both this and `rowsDown`.
    bool yDown;
    uint32_t reserved[6];
    uint32_t cookie;
} bsTileMapDef;

// A place in a tile map, counted from 0 in the order of its cells.
typedef struct bsCell {
    int32_t column;
    int32_t row;
} bsCell;

// A mover's movement settings. Start with bsDefaultGait.
typedef struct bsGait {
    // Away from the ground; (0, 1) by default. Zero is for a game seen from above, in which everything is a wall.
    struct bsVec2 up;
    // The steepest slope that is ground, in radians up to 1.5; 50 degrees by default.
    float maxSlope;
    // The highest step that it walks up; BS_AUTO is 0.25 m.
    float stepHeight;
    // The deepest step that it walks down without leaving the ground; BS_AUTO is 0.25 m.
    float snapDistance;
    // The share of the world's gravity that it feels; 1 by default.
    float gravityScale;
    // By default it is so great as to be no limit.
    float maxFallSpeed;
    // The greatest force with which it pushes dynamic bodies. By default it pushes anything that is free to move.
    float pushForce;
    // The categories that stop it; all by default. It shoves dynamic bodies of the others aside.
    uint16_t blockedBy;
    uint32_t reserved[7];
    uint32_t cookie;
} bsGait;

// Something that a mover stands on or has run into. It is all zeros if there is nothing.
typedef struct bsSurface {
    struct bsParty party;
    // Its outward unit normal.
    struct bsVec2 normal;
    bool isOneWay;
    uint32_t reserved[2];
} bsSurface;

// A mover after its last move.
typedef struct bsMoverState {
    struct bsShapeId shape;
    // Its body gets here in the step that follows the move.
    struct bsVec2 position;
    // Without that of what it rides.
    struct bsVec2 velocity;
    struct bsSurface ground;
    struct bsSurface wall;
    struct bsSurface ceiling;
    bool onGround;
    bool onWall;
    bool onCeiling;
    // The move left it no room, as between a platform and a wall.
    bool isCrushed;
    uint32_t reserved[8];
} bsMoverState;

// What goes into a save. Start with bsDefaultSaveDef.
typedef struct bsSaveDef {
    // Bytes of the game's own, which go under the same checksum; none by default.
    const void *data;
    size_t dataSize;
    // With the contacts, as by default, a loaded world runs on in the same bits. Without them the save is smaller.
    bool withCache;
    uint32_t reserved[6];
    uint32_t cookie;
} bsSaveDef;

// What a save holds.
typedef struct bsSaveInfo {
    // The game's own bytes, where they lie within the save, with no alignment.
    const void *data;
    size_t dataSize;
    // How many bytes the save takes.
    size_t size;
    // What a world needs to load it.
    struct bsCapacities usage;
    uint32_t reserved[8];
} bsSaveInfo;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// What a result means, in English. The text is never null, and lasts for ever.
const char *bsResultMessage(bsResult result);

// Takes a point from a body's frame to the world.
struct bsVec2 bsTransformPoint(struct bsTransform transform, struct bsVec2 point);

// The definition of a small world, in metres and with y up.
struct bsWorldDef bsDefaultWorldDef(void);

// How many bytes a world needs. It differs between targets, and between versions.
bsResult bsWorldSize(const struct bsWorldDef *def, size_t *size);

// Makes an empty world in `size` bytes of memory that is aligned as a pointer is. The memory may hold anything, and is
// the world's from then on. It is all that the world ever uses, besides the stack.
bsResult bsCreateWorld(const struct bsWorldDef *def, void *memory, size_t size, struct bsWorld **world);

// Ends a world, so that later calls on it are refused. There is nothing to free: a game may also just reuse the memory.
bsResult bsDestroyWorld(struct bsWorld *world);

// Empties a world, so that every handle goes stale. It keeps its settings, but has no work budget and records no contacts.
bsResult bsWorld_Clear(struct bsWorld *world);

// Makes a point the world's origin, by subtracting it from every position, those of movers included.
bsResult bsWorld_ShiftOrigin(struct bsWorld *world, struct bsVec2 origin);

// Advances the world by `dt` seconds, which is 0 or from 0.00001 to 0.25. Whatever runs out is in the report, and is no
// error. `report` may be null.
bsResult bsWorld_Step(struct bsWorld *world, float dt, struct bsReport *report);

// The settings in force.
bsResult bsWorld_GetSettings(const struct bsWorld *world, struct bsSettings *settings);

// Changes the settings, and wakes every body if they differ.
bsResult bsWorld_SetSettings(struct bsWorld *world, const struct bsSettings *settings);

// Changes gravity, and wakes every body if it differs.
bsResult bsWorld_SetGravity(struct bsWorld *world, struct bsVec2 gravity);

// Caps a step's `work` at a floor plus `budget`; or with BS_NO_BUDGET, not at all. A step that runs out loses accuracy
// and time, and lets nothing through a wall.
bsResult bsWorld_SetWorkBudget(struct bsWorld *world, uint32_t budget);

// A hash of everything in the world, for telling whether two machines have drifted apart. The same calls give the same
// hash on every target, from C or from Rust. It may change between versions.
bsResult bsWorld_GetHash(const struct bsWorld *world, uint64_t *hash);

// The most of each capacity that the world has needed at once; or for `movers`, how many there are now. Play the
// busiest level in a roomy world, and size the real one from this.
bsResult bsWorld_GetUsage(const struct bsWorld *world, struct bsCapacities *usage);

// Lists every body, and sets `count` to how many there are. If that is over `capacity`, the array is filled and the
// result is BS_ERROR_BUFFER_TOO_SMALL. With a null array and a capacity of 0, it only counts.
bsResult bsWorld_GetBodies(const struct bsWorld *world, struct bsBodyId *bodies, size_t capacity, size_t *count);

// Lists every shape, as bsWorld_GetBodies does bodies.
bsResult bsWorld_GetShapes(const struct bsWorld *world, struct bsShapeId *shapes, size_t capacity, size_t *count);

// Lists every joint, as bsWorld_GetBodies does bodies.
bsResult bsWorld_GetJoints(const struct bsWorld *world, struct bsJointId *joints, size_t capacity, size_t *count);

// Describes the last error of a call on this world. Unlike bsResultMessage, it names the number that was wrong: "the
// friction is NaN or infinite". The text ends with a zero, and is cut to fit `size` bytes. A hook may call this.
bsResult bsWorld_GetLastError(const struct bsWorld *world, char *text, size_t size);

// The definition of a static body at the origin.
struct bsBodyDef bsDefaultBodyDef(void);

// Makes a body with no shape yet. A dynamic one gets its mass from its shapes. `body` may be null.
bsResult bsCreateBody(struct bsWorld *world, const struct bsBodyDef *def, struct bsBodyId *body);

// Destroys a body or a mover with its shapes and joints, and wakes what it held up.
bsResult bsDestroyBody(struct bsWorld *world, struct bsBodyId body);

// Puts a body's origin at `position`, turned by `angle` radians, without sweeping it there.
bsResult bsBody_SetTransform(struct bsWorld *world, struct bsBodyId body, struct bsVec2 position, float angle);

// Gives a body the velocity that takes it to a pose in one step of `dt` seconds. It is how a kinematic body follows an
// animation. The body keeps that velocity, so call it before every step.
bsResult bsBody_SetTargetTransform(struct bsWorld *world,
                                   struct bsBodyId body,
                                   struct bsVec2 position,
                                   float angle,
                                   float dt);

// Sets the velocity of the centre of mass of a body that is not static, up to 10 km/s.
bsResult bsBody_SetLinearVelocity(struct bsWorld *world, struct bsBodyId body, struct bsVec2 velocity);

// Sets the angular velocity of a body that is not static, in radians a second.
bsResult bsBody_SetAngularVelocity(struct bsWorld *world, struct bsBodyId body, float velocity);

// Pushes on a dynamic body at a point in the world, throughout the next step. Every push wakes the body.
bsResult bsBody_ApplyForce(struct bsWorld *world, struct bsBodyId body, struct bsVec2 force, struct bsVec2 point);

// Pushes on a dynamic body's centre of mass throughout the next step.
bsResult bsBody_ApplyForceToCenter(struct bsWorld *world, struct bsBodyId body, struct bsVec2 force);

// Turns a dynamic body throughout the next step.
bsResult bsBody_ApplyTorque(struct bsWorld *world, struct bsBodyId body, float torque);

// Strikes a dynamic body at a point in the world.
bsResult bsBody_ApplyLinearImpulse(struct bsWorld *world,
                                   struct bsBodyId body,
                                   struct bsVec2 impulse,
                                   struct bsVec2 point);

// Changes a dynamic body's momentum at once.
bsResult bsBody_ApplyLinearImpulseToCenter(struct bsWorld *world, struct bsBodyId body, struct bsVec2 impulse);

// Changes a dynamic body's angular momentum at once.
bsResult bsBody_ApplyAngularImpulse(struct bsWorld *world, struct bsBodyId body, float impulse);

// Stops a point of a dynamic body from sliding across `heading`, as a tyre does in a game seen from above. Both are given
// in the world. It spends at most `maxImpulse`. `slip`, which may be null, gets the sideways speed that is left.
bsResult bsBody_ApplyGrip(struct bsWorld *world,
                          struct bsBodyId body,
                          struct bsVec2 point,
                          struct bsVec2 heading,
                          float maxImpulse,
                          float *slip);

// Makes a body static, kinematic or dynamic.
bsResult bsBody_SetType(struct bsWorld *world, struct bsBodyId body, bsBodyType type);

// Takes a body out of the simulation, or puts it back. It keeps its handles, its pose and its velocity.
bsResult bsBody_SetEnabled(struct bsWorld *world, struct bsBodyId body, bool enabled);

// Wakes a body; or stops a dynamic one and puts it to sleep, with all that is jointed to it.
bsResult bsBody_SetAwake(struct bsWorld *world, struct bsBodyId body, bool awake);

// Changes a body's `enableSleep`.
bsResult bsBody_EnableSleep(struct bsWorld *world, struct bsBodyId body, bool enable);

// Changes a body's `isBullet`.
bsResult bsBody_SetBullet(struct bsWorld *world, struct bsBodyId body, bool bullet);

// Changes a body's `fixedRotation`. Fixing it stops its spin.
bsResult bsBody_SetFixedRotation(struct bsWorld *world, struct bsBodyId body, bool fixed);

// Changes a body's `gravityScale`.
bsResult bsBody_SetGravityScale(struct bsWorld *world, struct bsBodyId body, float scale);

// Changes a body's `linearDamping` and `angularDamping`.
bsResult bsBody_SetDamping(struct bsWorld *world, struct bsBodyId body, float linear, float angular);

// Changes a body's `groundFriction`.
bsResult bsBody_SetGroundFriction(struct bsWorld *world, struct bsBodyId body, float deceleration);

// Changes a body's `speedCap`.
bsResult bsBody_SetSpeedCap(struct bsWorld *world, struct bsBodyId body, float speedCap);

// Changes a body's `tag`.
bsResult bsBody_SetTag(struct bsWorld *world, struct bsBodyId body, uint32_t tag);

// Gives a dynamic body a mass, a centre in its own frame, and an inertia about that. With an inertia of 0 nothing turns it.
bsResult bsBody_SetMassData(struct bsWorld *world,
                            struct bsBodyId body,
                            float mass,
                            struct bsVec2 center,
                            float inertia);

// Gives a dynamic body the mass of its shapes again.
bsResult bsBody_ApplyMassFromShapes(struct bsWorld *world, struct bsBodyId body);

// Whether a handle names a body in this world. It is false too if the world cannot be read. It sets no last error.
bool bsBody_IsValid(const struct bsWorld *world, struct bsBodyId body);

// All about a body.
bsResult bsBody_GetState(const struct bsWorld *world, struct bsBodyId body, struct bsBodyState *state);

// Where a body's origin is.
bsResult bsBody_GetPosition(const struct bsWorld *world, struct bsBodyId body, struct bsVec2 *position);

// How a body is turned, in radians from -pi to pi. It costs an arctangent, which bsBody_GetTransform does not.
bsResult bsBody_GetAngle(const struct bsWorld *world, struct bsBodyId body, float *angle);

// Where a body's origin is, and how it is turned.
bsResult bsBody_GetTransform(const struct bsWorld *world, struct bsBodyId body, struct bsTransform *transform);

// A body's transform a fraction of the way through the last step, from 0 to 1, for drawing between steps.
bsResult bsBody_GetTransformAt(const struct bsWorld *world,
                               struct bsBodyId body,
                               float fraction,
                               struct bsTransform *transform);

// The velocity of a body's centre of mass.
bsResult bsBody_GetLinearVelocity(const struct bsWorld *world, struct bsBodyId body, struct bsVec2 *velocity);

// A body's angular velocity, in radians a second.
bsResult bsBody_GetAngularVelocity(const struct bsWorld *world, struct bsBodyId body, float *velocity);

// The velocity of the part of a body that is at a point in the world.
bsResult bsBody_GetWorldPointVelocity(const struct bsWorld *world,
                                      struct bsBodyId body,
                                      struct bsVec2 point,
                                      struct bsVec2 *velocity);

// Lists a body's shapes, as bsWorld_GetBodies does bodies.
bsResult bsBody_GetShapes(const struct bsWorld *world,
                          struct bsBodyId body,
                          struct bsShapeId *shapes,
                          size_t capacity,
                          size_t *count);

// Lists a body's joints, as bsWorld_GetBodies does bodies.
bsResult bsBody_GetJoints(const struct bsWorld *world,
                          struct bsBodyId body,
                          struct bsJointId *joints,
                          size_t capacity,
                          size_t *count);

// A circle.
struct bsGeometry bsMakeCircle(struct bsVec2 center, float radius);

// Everything within `radius` of the line from `a` to `b`.
struct bsGeometry bsMakeCapsule(struct bsVec2 a, struct bsVec2 b, float radius);

// A line with no thickness, solid from both sides.
struct bsGeometry bsMakeSegment(struct bsVec2 a, struct bsVec2 b);

// A box about the origin, from half its width and half its height.
struct bsGeometry bsMakeBox(float halfWidth, float halfHeight);

// A box about `center`, turned by `angle` radians.
struct bsGeometry bsMakeOffsetBox(float halfWidth, float halfHeight, struct bsVec2 center, float angle);

// A convex polygon of up to 8 corners, wound either way. For any other, see bsCreateOutlineShape.
bsResult bsMakePolygon(const struct bsVec2 *points, size_t count, struct bsGeometry *polygon);

// The convex hull of any number of loose points, if it has at most 8 corners.
bsResult bsMakeHull(const struct bsVec2 *points, size_t count, struct bsGeometry *polygon);

// The definition of a solid shape that collides with everything.
struct bsShapeDef bsDefaultShapeDef(void);

// Adds a convex shape to a body, in that body's frame. `shape` may be null, here and in every call that makes one.
bsResult bsCreateShape(struct bsWorld *world,
                       struct bsBodyId body,
                       const struct bsShapeDef *def,
                       const struct bsGeometry *geometry,
                       struct bsShapeId *shape);

// Adds segments joined end to end, solid from both sides, with no bumps at the joins. A loop is hollow. The points are
// copied, and each segment takes one of `shapes`: for a level, see bsCreateLongChainShape.
bsResult bsCreateChainShape(struct bsWorld *world,
                            struct bsBodyId body,
                            const struct bsShapeDef *def,
                            const struct bsVec2 *points,
                            size_t count,
                            bool isLoop,
                            struct bsShapeId *shape);

// How many bytes of scratch bsCreateOutlineShape needs for this many points.
bsResult bsOutlineScratchSize(size_t count, size_t *size);

// Adds the solid inside of any outline that does not cross itself. It is cut into convex pieces, which share one handle
// and each take one of `shapes`. The scratch is aligned as a pointer is, and is free again when the call returns.
bsResult bsCreateOutlineShape(struct bsWorld *world,
                              struct bsBodyId body,
                              const struct bsShapeDef *def,
                              const struct bsVec2 *points,
                              size_t count,
                              void *scratch,
                              size_t scratchSize,
                              struct bsShapeId *shape);

// Destroys a shape of any kind, and wakes what it held up.
bsResult bsDestroyShape(struct bsWorld *world, struct bsShapeId shape);

// Puts another convex shape in the place of one, under the same handle. It is how a mover crouches.
bsResult bsShape_Replace(struct bsWorld *world,
                         struct bsShapeId shape,
                         const struct bsShapeDef *def,
                         const struct bsGeometry *geometry);

// Switches a shape off, so that nothing meets or finds it, or on again. Its mass stays.
bsResult bsShape_SetEnabled(struct bsWorld *world, struct bsShapeId shape, bool enabled);

// Changes what a shape collides with.
bsResult bsShape_SetFilter(struct bsWorld *world, struct bsShapeId shape, struct bsFilter filter);

// Changes a shape's `friction` and `restitution`.
bsResult bsShape_SetMaterial(struct bsWorld *world, struct bsShapeId shape, float friction, float restitution);

// Changes a shape's `density`, and with it the mass of its body.
bsResult bsShape_SetDensity(struct bsWorld *world, struct bsShapeId shape, float density);

// Whether a handle names a shape, as bsBody_IsValid says of a body.
bool bsShape_IsValid(const struct bsWorld *world, struct bsShapeId shape);

// All about a shape but its outline.
bsResult bsShape_GetState(const struct bsWorld *world, struct bsShapeId shape, struct bsShapeState *state);

// Visits a shape's convex pieces, for drawing: one for a convex shape, several for a chain or an outline, and none for a
// terrain. Each is `count` points in the body's frame and a `radius`. A box comes as a polygon, and none has an offset.
bsResult bsShape_ForEachPiece(const struct bsWorld *world,
                              struct bsShapeId shape,
                              bsPieceCallback callback,
                              void *context);

// A hinge. It takes limits and a motor.
struct bsJointDef bsMakeRevoluteJoint(struct bsBodyId a, struct bsBodyId b, struct bsVec2 anchor);

// Holds two bodies together as one.
struct bsJointDef bsMakeWeldJoint(struct bsBodyId a, struct bsBodyId b, struct bsVec2 anchor);

// Lets `b` slide along an axis fixed in `a`, without turning. It takes limits and a motor.
struct bsJointDef bsMakePrismaticJoint(struct bsBodyId a, struct bsBodyId b, struct bsVec2 anchor, struct bsVec2 axis);

// Lets a wheel turn about `hub`, and ride on a spring along an axis fixed in the chassis. It takes limits on the ride,
// and a motor on the wheel.
struct bsJointDef bsMakeWheelJoint(struct bsBodyId chassis,
                                   struct bsBodyId wheel,
                                   struct bsVec2 hub,
                                   struct bsVec2 axis);

// Keeps a point on each body a fixed length apart. It takes a winch.
struct bsJointDef bsMakeRodJoint(struct bsBodyId a, struct bsBodyId b, struct bsVec2 anchorA, struct bsVec2 anchorB);

// Keeps a point on each body at most a length apart. It takes a winch.
struct bsJointDef bsMakeRopeJoint(struct bsBodyId a, struct bsBodyId b, struct bsVec2 anchorA, struct bsVec2 anchorB);

// Draws a point on each body towards a length apart.
struct bsJointDef bsMakeSpringJoint(struct bsBodyId a, struct bsBodyId b, struct bsVec2 anchorA, struct bsVec2 anchorB);

// A mouse joint: a spring drags the point `grip` of a body towards bsJoint_SetTarget's, with at most `maxForce` on each
// axis. The body is the joint's second.
struct bsJointDef bsMakeTargetJoint(struct bsBodyId body, struct bsVec2 grip, float maxForce);

// Couples two revolute or prismatic joints: it holds the first's travel plus `ratio` times the second's at what it is now.
struct bsJointDef bsMakeGearJoint(struct bsJointId a,
                                  struct bsJointId b,
                                  float ratio);

// A rope from a point on `a`, over two points that are fixed in the world, to a point on `b`. It keeps its first stretch
// plus `ratio` times its second to at most a length.
struct bsJointDef bsMakePulleyJoint(struct bsBodyId a,
                                    struct bsBodyId b,
                                    struct bsVec2 anchorA,
                                    struct bsVec2 anchorB,
                                    struct bsVec2 groundAnchorA,
                                    struct bsVec2 groundAnchorB,
                                    float ratio);

// Makes a joint, and wakes its bodies. `joint` may be null.
bsResult bsCreateJoint(struct bsWorld *world, const struct bsJointDef *def, struct bsJointId *joint);

// Destroys a joint, with any gear that couples it, and wakes its bodies.
bsResult bsDestroyJoint(struct bsWorld *world, struct bsJointId joint);

// Gives a joint a motor, or changes it. With a `maxForce` of 0 it runs free.
bsResult bsJoint_SetMotor(struct bsWorld *world, struct bsJointId joint, float speed, float maxForce);

// Gives a joint limits, or takes them away.
bsResult bsJoint_SetLimits(struct bsWorld *world, struct bsJointId joint, bool enable, float lower, float upper);

// Changes the `length` of a rod, a rope, a spring or a pulley.
bsResult bsJoint_SetLength(struct bsWorld *world, struct bsJointId joint, float length);

// Gives a rod or a rope a winch, or takes it away.
bsResult bsJoint_SetWinch(struct bsWorld *world, struct bsJointId joint, bool enable, float speed, float maxForce);

// Changes the spring of a wheel, a spring or a target, by its frequency and damping ratio.
bsResult bsJoint_SetSpring(struct bsWorld *world, struct bsJointId joint, float hertz, float dampingRatio);

// Changes the spring of a wheel, a spring or a target, by its `stiffness` and `springDamping`.
bsResult bsJoint_SetStiffness(struct bsWorld *world, struct bsJointId joint, float stiffness, float damping);

// Changes a joint's `friction`.
bsResult bsJoint_SetFriction(struct bsWorld *world, struct bsJointId joint, float friction);

// Changes a joint's `damping`.
bsResult bsJoint_SetDamping(struct bsWorld *world, struct bsJointId joint, float damping);

// Gives a joint a force and a torque beyond which it breaks, or makes it unbreakable.
bsResult bsJoint_SetBreak(struct bsWorld *world, struct bsJointId joint, bool enable, float force, float torque);

// Changes the `ratio` of a gear or a pulley.
bsResult bsJoint_SetRatio(struct bsWorld *world, struct bsJointId joint, float ratio);

// Moves the point in the world that a target joint drags towards.
bsResult bsJoint_SetTarget(struct bsWorld *world, struct bsJointId joint, struct bsVec2 target);

// Changes the `maxForce` of a target joint.
bsResult bsJoint_SetMaxForce(struct bsWorld *world, struct bsJointId joint, float maxForce);

// Changes whether a joint lets its two bodies collide.
bsResult bsJoint_SetCollideConnected(struct bsWorld *world, struct bsJointId joint, bool collide);

// Whether a handle names a joint, as bsBody_IsValid says of a body. One that has broken does not.
bool bsJoint_IsValid(const struct bsWorld *world, struct bsJointId joint);

// A joint's pose, load and options.
bsResult bsJoint_GetState(const struct bsWorld *world, struct bsJointId joint, struct bsJointState *state);

// Lets the world's shapes be sensors, make events and use the hook. Call it once, on a world that has room for `events`.
// A game that never calls it links none of their code.
bsResult bsWorld_EnableEvents(struct bsWorld *world);

// Takes the oldest event; or if none is left, gives one of BS_EVENT_NONE. Events wait over any number of steps until they
// are taken, and a game may change the world in answer to each.
bsResult bsWorld_NextEvent(struct bsWorld *world,
                           struct bsEvent *event);

// A bsWorld_Step in which `hook` decides what happens whenever a shape with `enableHook` meets another. A response that
// is not valid counts as a bounce: the step is taken, the report is written, and the result is BS_ERROR_BAD_RESPONSE.
bsResult bsWorld_StepWithHook(struct bsWorld *world, float dt, bsHook hook, void *context, struct bsReport *report);

// Starts or stops recording every contact, from the next step on. Each takes one of `records`.
bsResult bsWorld_RecordContacts(struct bsWorld *world, bool record);

// Visits every recorded contact of the last step, those of sleeping bodies included.
bsResult bsWorld_ForEachContact(const struct bsWorld *world, bsContactCallback callback, void *context);

// Visits the recorded contacts of one body, which is `b` in each.
bsResult bsBody_ForEachContact(const struct bsWorld *world,
                               struct bsBodyId body,
                               bsContactCallback callback,
                               void *context);

// The force that squeezed a body from opposite sides in the last step, by the recorded contacts.
bsResult bsBody_GetCrushingLoad(const struct bsWorld *world, struct bsBodyId body, float *load);

// The filter that finds every solid shape, and no sensor.
struct bsQueryFilter bsDefaultQueryFilter(void);

// The first thing on the line from `origin` to `origin + translation`. A one-way shape is hit only on its top.
bsResult bsWorld_CastRayClosest(const struct bsWorld *world,
                                struct bsVec2 origin,
                                struct bsVec2 translation,
                                struct bsQueryFilter filter,
                                struct bsHit *hit);

// Visits everything that a ray enters, nearest first. Each tile, and each segment of a chain, is a hit.
bsResult bsWorld_CastRay(const struct bsWorld *world,
                         struct bsVec2 origin,
                         struct bsVec2 translation,
                         struct bsQueryFilter filter,
                         bsHitCallback callback,
                         void *context);

// The first thing that a geometry meets as it moves from a position and an angle by `translation`, without turning.
bsResult bsWorld_CastShapeClosest(const struct bsWorld *world,
                                  const struct bsGeometry *geometry,
                                  struct bsVec2 position,
                                  float angle,
                                  struct bsVec2 translation,
                                  struct bsQueryFilter filter,
                                  struct bsHit *hit);

// Visits everything that holds a point.
bsResult bsWorld_OverlapPoint(const struct bsWorld *world,
                              struct bsVec2 point,
                              struct bsQueryFilter filter,
                              bsOverlapCallback callback,
                              void *context);

// Visits everything that a geometry at a position and an angle overlaps or touches.
bsResult bsWorld_OverlapShape(const struct bsWorld *world,
                              const struct bsGeometry *geometry,
                              struct bsVec2 position,
                              float angle,
                              struct bsQueryFilter filter,
                              bsOverlapCallback callback,
                              void *context);

// Visits what a body's solid shapes touch now, to within 5 mm, whether it is awake or not.
bsResult bsBody_ForEachTouch(const struct bsWorld *world,
                             struct bsBodyId body,
                             struct bsQueryFilter filter,
                             bsTouchCallback callback,
                             void *context);

// An explosion that gives everything within `radius` this impulse for each unit of its exposed width.
struct bsExplosionDef bsMakeExplosion(struct bsVec2 position, float radius, float impulsePerLength);

// Sets off an explosion, which pushes and wakes the dynamic bodies that it strikes.
bsResult bsWorld_Explode(struct bsWorld *world, const struct bsExplosionDef *def);

// Visits what an explosion would strike, static shapes included. It changes nothing.
bsResult bsWorld_ForEachBlast(const struct bsWorld *world,
                              const struct bsExplosionDef *def,
                              bsBlastCallback callback,
                              void *context);

// A tile that fills its cell.
struct bsTile bsMakeSolidTile(uint8_t value);

// Ground whose top runs between these heights at the cell's left and right edges, each from 0 to 1.
struct bsTile bsMakeSlopeTile(uint8_t value, float left, float right);

// A one-way platform along the top of its cell.
struct bsTile bsMakePlatformTile(uint8_t value);

// The definition of a map with no cells yet, whose rows run upwards.
struct bsTileMapDef bsDefaultTileMapDef(void);

// How many bytes a tile map needs. That depends on its kinds of tile, and not on its cells.
bsResult bsTileMapSize(const struct bsTileMapDef *def, size_t *size);

// Makes a tile map in `size` bytes of memory that is aligned as a pointer is. Its sizes and materials are checked when it
// is added to a world. There is nothing to free.
bsResult bsCreateTileMap(const struct bsTileMapDef *def,
                         void *memory,
                         size_t size,
                         struct bsTileMap **map);

// Adds a tile map to a static body, in that body's frame. It takes one of `terrains` and one of `shapes`, and is read in
// place: the map and its cells must outlast the shape, and any snapshot that holds it. A terrain cannot be a sensor, and
// has no `rollingResistance` or `tangentSpeed`.
bsResult bsCreateTileMapShape(struct bsWorld *world,
                              struct bsBodyId body,
                              const struct bsShapeDef *def,
                              const struct bsTileMap *map,
                              struct bsShapeId *shape);

// As bsCreateTileMapShape, but the world copies the map, which may then be dropped. It takes about 280 of `terrainBytes`,
// 48 more for each kind of tile, and 1 for each cell. Changing its cells takes no `edits`.
bsResult bsCreateTileMapCopyShape(struct bsWorld *world,
                                  struct bsBodyId body,
                                  const struct bsShapeDef *def,
                                  const struct bsTileMap *map,
                                  struct bsShapeId *shape);

// Adds a chain of any length to a static body, as a terrain. The points are copied, and take about 12 of `terrainBytes`
// each.
bsResult bsCreateLongChainShape(struct bsWorld *world,
                                struct bsBodyId body,
                                const struct bsShapeDef *def,
                                const struct bsVec2 *points,
                                size_t count,
                                bool isLoop,
                                struct bsShapeId *shape);

// The cell that a party's `piece` names.
struct bsCell bsCellOfPiece(uint32_t piece);

// The value of a cell, with any change that has been made to it.
bsResult bsShape_GetTile(const struct bsWorld *world, struct bsShapeId map, struct bsCell cell, uint8_t *value);

// Changes a cell, and wakes what is near it. The game's cells are never written to: in a map that is read in place, the
// change takes one of `edits` until the cell is set back.
bsResult bsShape_SetTile(struct bsWorld *world, struct bsShapeId map, struct bsCell cell, uint8_t value);

// The cell that holds a point in the world; or if none does, BS_ERROR_OUTSIDE_MAP.
bsResult bsShape_GetCellAt(const struct bsWorld *world, struct bsShapeId map, struct bsVec2 point, struct bsCell *cell);

// The gait for a game seen from the side, with y up.
struct bsGait bsDefaultGait(void);

// Makes a character that the game steers: a kinematic body with one convex shape, which never turns. It takes one of
// `movers`, and is named by its body, so bsDestroyBody destroys it.
bsResult bsCreateMover(struct bsWorld *world,
                       struct bsVec2 position,
                       const struct bsShapeDef *def,
                       const struct bsGeometry *geometry,
                       const struct bsGait *gait,
                       struct bsBodyId *mover);

// Works out a mover's move for the coming step, gravity included. Call it once before every step, with the same `dt`,
// after setting the velocities of platforms.
bsResult bsMover_Advance(struct bsWorld *world, struct bsBodyId mover, float dt);

// Sets a mover's level speed over whatever it rides, positive towards +x. It keeps that until a wall stops it.
bsResult bsMover_Walk(struct bsWorld *world, struct bsBodyId mover, float speed);

// Sets a mover's upward speed, whether or not it is on the ground.
bsResult bsMover_Jump(struct bsWorld *world, struct bsBodyId mover, float speed);

// Sets a mover's whole velocity.
bsResult bsMover_SetVelocity(struct bsWorld *world, struct bsBodyId mover, struct bsVec2 velocity);

// Makes a mover's next move drop through the one-way platform that it stands on, if it stands on one.
bsResult bsMover_DropThrough(struct bsWorld *world, struct bsBodyId mover);

// Puts a mover at rest at `position`, without sweeping it there. bsBody_SetTransform has no lasting effect on one.
bsResult bsMover_Teleport(struct bsWorld *world, struct bsBodyId mover, struct bsVec2 position);

// Presses on the dynamic body that a mover stands on with the weight of `mass`, throughout the next step. Otherwise a
// mover weighs nothing.
bsResult bsMover_WeighDown(struct bsWorld *world, struct bsBodyId mover, float mass);

// Changes a mover's movement settings.
bsResult bsMover_SetGait(struct bsWorld *world, struct bsBodyId mover, const struct bsGait *gait);

// A mover after its last move.
bsResult bsMover_GetState(const struct bsWorld *world, struct bsBodyId mover, struct bsMoverState *state);

// A mover's movement settings.
bsResult bsMover_GetGait(const struct bsWorld *world, struct bsBodyId mover, struct bsGait *gait);

// The definition of a save that holds the whole world, and nothing else.
struct bsSaveDef bsDefaultSaveDef(void);

// How many bytes bsWorld_Save would write now.
bsResult bsWorld_GetSaveSize(const struct bsWorld *world, const struct bsSaveDef *def, size_t *size);

// Writes a world with its movers, and sets `size` to the bytes written. They load on any target, from C or from Rust, in
// this version and every later one. A tile map that is read in place is named, and not copied.
bsResult bsWorld_Save(const struct bsWorld *world,
                      const struct bsSaveDef *def,
                      void *buffer,
                      size_t capacity,
                      size_t *size);

// Checks the save that these bytes start with, and says what it holds. Any bytes that follow it are ignored.
bsResult bsReadSave(const void *bytes, size_t size, struct bsSaveInfo *info);

// Replaces all that a world holds with a saved world, whose handles are then valid again. `maps` must include each tile
// map that it read in place, of which there may be 16. `exact`, which may be null, says whether the world runs on in the
// same bits, as it does if the save has its cache and is from this version.
bsResult bsWorld_Load(struct bsWorld *world,
                      const void *bytes,
                      size_t size,
                      struct bsTileMap *const *maps,
                      size_t mapCount,
                      bool *exact);

// How many bytes a snapshot of this world takes. It depends only on the capacities.
bsResult bsWorld_GetSnapshotSize(const struct bsWorld *world, size_t *size);

// Copies a world's state, with its movers, into memory that is aligned as a pointer is. It is as quick as `memcpy`, and
// is for rollback. A snapshot may be moved, but it holds addresses: for a file or a network, use bsWorld_Save.
bsResult bsWorld_Snapshot(const struct bsWorld *world, void *memory, size_t size);

// Goes back to an unchanged snapshot of this world, or of one with the same capacities. The same calls then give the
// same bits, and the same handles.
bsResult bsWorld_Restore(struct bsWorld *world, const void *memory, size_t size);

#ifdef __cplusplus
} // extern "C"
#endif // __cplusplus

#endif /* BACKSTOP_H */
