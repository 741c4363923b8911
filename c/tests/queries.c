// Queries and explosions.
#include "test.h"

typedef struct {
    int count, limit;
    uint32_t tags[4];
} Found;

static bool find_party(const bsParty *party, void *context) {
    Found *found = context;
    found->tags[found->count++] = party->tag;
    return found->count < found->limit;
}

static bool find_hit(const bsHit *hit, void *found) { return find_party(&hit->party, found); }

// At x = 2, 4 and 6, each with that as its tag and with a category of its own.
static void add_walls(void) {
    for (int i = 3; i > 0; i--) {
        bsShapeDef def = bsDefaultShapeDef();
        def.tag = (uint32_t)(2 * i);
        def.filter.categoryBits = (uint16_t)(1 << i);
        add_wall((float)(2 * i), def);
    }
}

static bsHit ray(bsQueryFilter filter) {
    bsHit hit = {0};
    OK(bsWorld_CastRayClosest(world, V(0, 0), V(10, 0), filter, &hit));
    return hit;
}

TEST(a_ray_finds_the_nearest_that_its_filter_admits) {
    bsQueryFilter filter = bsDefaultQueryFilter();
    CHECK(!ray(filter).hit && ray(filter).fraction == 1);
    add_walls();
    bsHit hit = ray(filter);
    CHECK(hit.hit && hit.party.tag == 2 && hit.normal.x == -1);
    NEAR(hit.fraction, 0.19f, 1e-5f);
    NEAR(hit.point.x, 1.9f, 1e-4f);
    filter.ignoredBody = hit.party.body;
    CHECK(ray(filter).party.tag == 4);
    filter.maskBits = 8;
    CHECK(ray(filter).party.tag == 6);
    filter.findSolids = false;
    CHECK(!ray(filter).hit);
}

TEST(a_ray_visits_in_order_until_it_is_told_to_stop) {
    add_walls();
    Found all = {.limit = 4}, two = {.limit = 2};
    OK(bsWorld_CastRay(world, V(0, 0), V(10, 0), bsDefaultQueryFilter(), find_hit, &all));
    OK(bsWorld_CastRay(world, V(0, 0), V(10, 0), bsDefaultQueryFilter(), find_hit, &two));
    CHECK(all.count == 3 && all.tags[0] == 2 && all.tags[1] == 4 && all.tags[2] == 6 && two.count == 2);
}

TEST(a_geometry_is_cast_and_overlapped_at_its_angle) {
    add_walls();
    const float quarter_turn = 1.5707964f;
    bsGeometry plank = bsMakeBox(0.1f, 1.5f);
    bsHit hit;
    OK(bsWorld_CastShapeClosest(world, &plank, V(0, 0), quarter_turn, V(1, 0), bsDefaultQueryFilter(), &hit));
    NEAR(hit.fraction, 0.4f, 0.01f);
    Found upright = {.limit = 4}, level = upright, point = upright;
    OK(bsWorld_OverlapShape(world, &plank, V(3, 0), 0, bsDefaultQueryFilter(), find_party, &upright));
    OK(bsWorld_OverlapShape(world, &plank, V(3, 0), quarter_turn, bsDefaultQueryFilter(), find_party, &level));
    OK(bsWorld_OverlapPoint(world, V(6, 1), bsDefaultQueryFilter(), find_party, &point));
    CHECK(upright.count == 0 && level.count == 2 && point.count == 1 && point.tags[0] == 6);
}

static bool keep_touch(const bsTouch *touch, void *kept) {
    *(bsTouch *)kept = *touch;
    return true;
}

TEST(a_crate_touches_its_floor) {
    bsBodyId floor = add_floor(), crate = add_crate(V(0, 0.5f));
    bsTouch touch = {0};
    OK(bsBody_ForEachTouch(world, crate, bsDefaultQueryFilter(), keep_touch, &touch));
    CHECK(touch.own.body.bits == crate.bits && touch.other.body.bits == floor.bits && touch.normal.y == 1);
}

static bool add_impulse(const bsBlast *blast, void *sum) {
    if (blast->party.tag == 0) *(float *)sum += blast->impulse.x;
    return true;
}

TEST(an_explosion_pushes_what_has_no_cover) {
    add_walls();
    bsBodyId open = add_crate(V(-3, 0)), covered = add_crate(V(3, 0));
    bsExplosionDef def = bsMakeExplosion(V(0, 0), 5, 2);
    float foreseen = 0;
    OK(bsWorld_ForEachBlast(world, &def, add_impulse, &foreseen));
    OK(bsWorld_Explode(world, &def));
    NEAR(foreseen, -2, 0.01f);
    NEAR(state_of(open).linearVelocity.x, -2, 0.01f);
    CHECK(state_of(covered).linearVelocity.x == 0);
    def.enableCover = false;
    OK(bsWorld_Explode(world, &def));
    NEAR(state_of(covered).linearVelocity.x, 2, 0.01f);
}
