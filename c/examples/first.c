// A bullet at 800 m/s, which would fly 13 m in one step, stops at a wall 20 cm thick.
#include <backstop.h>
#include <stdio.h>
#include <stdlib.h>

static void check(bsResult result) {
    if (result != BS_OK) {
        fprintf(stderr, "backstop: %s\n", bsResultMessage(result));
        exit(1);
    }
}

int main(void) {
    bsWorldDef worldDef = bsDefaultWorldDef();
    size_t size;
    check(bsWorldSize(&worldDef, &size));
    void *memory = malloc(size); // or a static array
    bsWorld *world;
    check(bsCreateWorld(&worldDef, memory, size, &world));

    bsBodyId wall, bullet;
    bsBodyDef bodyDef = bsDefaultBodyDef();
    bsShapeDef shapeDef = bsDefaultShapeDef();
    bsGeometry box = bsMakeBox(0.1f, 2), circle = bsMakeCircle((bsVec2){0, 0}, 0.004f);
    bodyDef.position = (bsVec2){10, 0};
    check(bsCreateBody(world, &bodyDef, &wall));
    check(bsCreateShape(world, wall, &shapeDef, &box, NULL));

    bodyDef = bsDefaultBodyDef();
    bodyDef.type = BS_BODY_DYNAMIC;
    bodyDef.linearVelocity = (bsVec2){800, 0};
    check(bsCreateBody(world, &bodyDef, &bullet));
    check(bsCreateShape(world, bullet, &shapeDef, &circle, NULL));

    bsVec2 position;
    check(bsWorld_Step(world, 1.0f / 60, NULL));
    check(bsBody_GetPosition(world, bullet, &position));
    printf("the bullet stopped at x = %.1f\n", (double)position.x);
    free(memory);
    return 0;
}
