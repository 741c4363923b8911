// The header is C++ too: its names link, its enums have their size, and a lambda can be a callback.
#include <backstop.h>

#include <vector>

static_assert(sizeof(bsResult) == 4 && sizeof(bsBodyType) == 4, "an enum has the size that it has in C");

int main() {
    bsWorldDef def = bsDefaultWorldDef();
    size_t size = 0;
    bsWorldSize(&def, &size);
    std::vector<char> memory(size);
    bsWorld *world = nullptr;
    bsCreateWorld(&def, memory.data(), memory.size(), &world);

    bsBodyDef bodyDef = bsDefaultBodyDef();
    bodyDef.type = BS_BODY_DYNAMIC;
    bsBodyId body = {};
    bsCreateBody(world, &bodyDef, &body);
    bsShapeDef shapeDef = bsDefaultShapeDef();
    bsGeometry circle = bsMakeCircle({0, 0}, 1);
    bsCreateShape(world, body, &shapeDef, &circle, nullptr);

    int found = 0;
    auto count = [](const bsParty *, void *context) { return ++*static_cast<int *>(context) > 0; };
    return bsWorld_OverlapPoint(world, {0.5f, 0}, bsDefaultQueryFilter(), count, &found) == BS_OK && found == 1 ? 0 : 1;
}
