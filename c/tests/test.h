// What the tests share. Each starts with a fresh `world` that has room for a little of everything, and no gravity.
#ifndef TEST_H
#define TEST_H

#include <backstop.h>
#include <math.h>
#include <string.h>

#define DT (1.0f / 60)
#define V(x, y) ((bsVec2){(x), (y)})
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define TEST(name)                                                                                                     \
    static void name(void);                                                                                            \
    __attribute__((constructor)) static void add_##name(void) { add_test(#name, name); }                               \
    static void name(void)
#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define GIVES(code, call) gives(code, call, __FILE__, __LINE__)
#define OK(call) GIVES(BS_OK, call)
#define NEAR(value, expected, tolerance) near(value, expected, tolerance, __FILE__, __LINE__)
// The call gives this error, and leaves the world as it was.
#define REFUSED(code, call)                                                                                            \
    do {                                                                                                               \
        uint64_t before_ = hash_of(world);                                                                             \
        GIVES(code, call);                                                                                             \
        CHECK(hash_of(world) == before_);                                                                              \
    } while (0)

void add_test(const char *name, void (*run)(void));
void fail(const char *file, int line, const char *what);
void gives(bsResult expected, bsResult result, const char *file, int line);
void near(float value, float expected, float tolerance, const char *file, int line);

extern bsWorld *world;

// Memory that is full of rubbish, is aligned only as a pointer is, and lasts until the test ends. A write past it fails the test.
void *take_memory(size_t size);
bsWorldDef roomy(void);
bsWorld *make_world(bsWorldDef def);
uint64_t hash_of(const bsWorld *of);
void step(int count);

bsBodyId add_body(bsBodyType type, bsVec2 position);
bsShapeId add_shape(bsBodyId body, bsShapeDef def, bsGeometry geometry);
// A dynamic box of 1 m and 1 kg.
bsBodyId add_crate(bsVec2 position);
// A dynamic ball 20 cm across.
bsBodyId add_ball(bsVec2 position, bsVec2 velocity, bsShapeDef def);
// A static box whose top is at y = 0.
bsBodyId add_floor(void);
// A static box, 20 cm thick and 4 m high, about (x, 0).
bsShapeId add_wall(float x, bsShapeDef def);
// Four rows of eight cells, top first, with tiles '#', '/' and '='. Its body belongs at (0, 4).
bsTileMap *make_map(const char *cells);
bsBodyId add_mover(bsVec2 position, bsGait gait);
bsBodyState state_of(bsBodyId body);

#endif
