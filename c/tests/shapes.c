// Shapes and their geometry.
#include "test.h"

static float mass_of(bsGeometry geometry) {
    bsBodyId body = add_body(BS_BODY_DYNAMIC, V(0, 0));
    add_shape(body, bsDefaultShapeDef(), geometry);
    return state_of(body).mass;
}

TEST(each_geometry_has_its_area) {
    const float pi = 3.1415927f;
    bsVec2 corners[] = {{0, 0}, {4, 0}, {0, 3}, {1, 1}};
    bsGeometry triangle, hull, rounded = bsMakeBox(1, 1);
    OK(bsMakePolygon(corners, 3, &triangle));
    OK(bsMakeHull(corners, 4, &hull));
    rounded.radius = 0.5f;
    NEAR(mass_of(bsMakeCircle(V(1, 1), 2)), 4 * pi, 1e-4f);
    NEAR(mass_of(bsMakeCapsule(V(0, 0), V(3, 0), 1)), 6 + pi, 1e-4f);
    NEAR(mass_of(bsMakeOffsetBox(2, 3, V(1, 1), 1)), 24, 1e-4f);
    NEAR(mass_of(triangle), 6, 1e-4f);
    NEAR(mass_of(hull), 6, 1e-4f);
    NEAR(mass_of(rounded), 8 + pi / 4, 1e-3f);
}

TEST(bad_geometry_is_named) {
    bsVec2 dart[] = {{0, 0}, {4, 0}, {1, 1}, {0, 3}}, many[9] = {{0, 0}};
    bsGeometry polygon, negative = bsMakeBox(-1, 1);
    GIVES(BS_ERROR_CONCAVE, bsMakePolygon(dart, 4, &polygon));
    GIVES(BS_ERROR_FLAT, bsMakePolygon(dart, 2, &polygon));
    GIVES(BS_ERROR_TOO_MANY_CORNERS, bsMakePolygon(many, 9, &polygon));
    OK(bsMakePolygon(dart, 3, &polygon));
    polygon.count = 9;
    bsShapeDef def = bsDefaultShapeDef();
    bsBodyId floor = add_floor();
    REFUSED(BS_ERROR_TOO_MANY_CORNERS, bsCreateShape(world, floor, &def, &polygon, NULL));
    REFUSED(BS_ERROR_TOO_SMALL, bsCreateShape(world, floor, &def, &negative, NULL));
}

TEST(a_shape_has_what_its_definition_says_and_can_be_changed) {
    bsShapeDef def = bsDefaultShapeDef();
    def.density = 2;
    def.friction = 3;
    def.restitution = 4;
    def.rollingResistance = 5;
    def.tangentSpeed = 6;
    def.oneWay = V(0, 7);
    def.tag = 8;
    def.filter = (bsFilter){9, 10, 11};
    bsBodyId body = add_body(BS_BODY_DYNAMIC, V(0, 0));
    bsShapeId shape = add_shape(body, def, bsMakeBox(1, 1));
    bsShapeState state;
    OK(bsShape_GetState(world, shape, &state));
    CHECK(state.body.bits == body.bits && state.density == 2 && state.friction == 3 && state.restitution == 4);
    CHECK(state.rollingResistance == 5 && state.tangentSpeed == 6 && state.oneWay.y == 1 && state.tag == 8);
    CHECK(state.filter.categoryBits == 9 && state.filter.maskBits == 10 && state.filter.group == 11 && state.isEnabled);

    bsGeometry smaller = bsMakeBox(0.5f, 0.5f);
    OK(bsShape_Replace(world, shape, &def, &smaller));
    OK(bsShape_SetDensity(world, shape, 3));
    OK(bsShape_SetMaterial(world, shape, 0.25f, 0.5f));
    OK(bsShape_SetFilter(world, shape, (bsFilter){1, 2, 3}));
    OK(bsShape_SetEnabled(world, shape, false));
    OK(bsShape_GetState(world, shape, &state));
    CHECK(state.friction == 0.25f && state.restitution == 0.5f && state.filter.group == 3 && !state.isEnabled);
    CHECK(state_of(body).mass == 3);
}

static bool count_piece(const bsGeometry *piece, void *counts) {
    ((int *)counts)[piece->type]++;
    return true;
}

TEST(chains_and_outlines_are_one_shape_of_many_pieces) {
    bsVec2 ell[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, bow[] = {{0, 0}, {2, 2}, {2, 0}, {0, 2}};
    bsShapeDef def = bsDefaultShapeDef();
    bsBodyId floor = add_floor(), body = add_body(BS_BODY_DYNAMIC, V(0, 5));
    bsShapeId shapes[4];
    size_t size;
    OK(bsOutlineScratchSize(6, &size));
    void *scratch = take_memory(size);
    REFUSED(BS_ERROR_SHORT_MEMORY, bsCreateOutlineShape(world, body, &def, ell, 6, scratch, size - 1, NULL));
    REFUSED(BS_ERROR_CROSSES_ITSELF, bsCreateOutlineShape(world, body, &def, bow, 4, scratch, size, NULL));
    OK(bsCreateOutlineShape(world, body, &def, ell, 6, scratch, size, &shapes[0]));
    NEAR(state_of(body).mass, 3, 1e-5f);
    GIVES(BS_ERROR_TOO_MANY_POINTS, bsOutlineScratchSize(BS_MAX_OUTLINE_POINTS + 1, &size));

    OK(bsCreateChainShape(world, floor, &def, ell, 6, true, &shapes[1]));
    shapes[2] = add_shape(floor, def, bsMakeSegment(V(0, 0), V(1, 0)));
    shapes[3] = add_shape(floor, def, bsMakeCircle(V(0, 0), 1));
    int counts[5] = {0};
    for (int i = 0; i < 4; i++) OK(bsShape_ForEachPiece(world, shapes[i], count_piece, counts));
    CHECK(counts[BS_GEOMETRY_POLYGON] == 2 && counts[BS_GEOMETRY_SEGMENT] == 7 && counts[BS_GEOMETRY_CIRCLE] == 1);
}
