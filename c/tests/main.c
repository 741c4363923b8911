// Runs every test.
#include <stdio.h>
#include <stdlib.h>

#include "test.h"

enum { RUBBISH = 0xa5, GUARD = 32 };

static struct {
    const char *name;
    void (*run)(void);
} tests[128];
static size_t test_count;
static const char *running;
static int failures;

static void *arena[(1 << 19) / sizeof(void *)];
static size_t used, ends[128], end_count;

void add_test(const char *name, void (*run)(void)) {
    if (test_count == COUNT(tests)) abort();
    tests[test_count].name = name;
    tests[test_count++].run = run;
}

void fail(const char *file, int line, const char *what) {
    printf("%s:%d: %s: %s\n", file, line, running, what);
    failures++;
}

void gives(bsResult expected, bsResult result, const char *file, int line) {
    if (result != expected) fail(file, line, bsResultMessage(result));
}

void near(float value, float expected, float tolerance, const char *file, int line) {
    if (fabsf(value - expected) <= tolerance) return;
    char text[64];
    snprintf(text, sizeof text, "%g is not near %g", (double)value, (double)expected);
    fail(file, line, text);
}

void *take_memory(size_t size) {
    unsigned char *start = (unsigned char *)arena + used;
    if (used + size + GUARD > sizeof arena || end_count == COUNT(ends)) abort();
    memset(start, RUBBISH, size + GUARD);
    ends[end_count++] = used + size;
    used += (size + GUARD + sizeof(void *)) / sizeof(void *) * sizeof(void *);
    return start;
}

int main(void) {
    for (size_t test = 0; test < test_count; test++) {
        running = tests[test].name;
        used = test % 8 * sizeof(void *);
        end_count = 0;
        world = make_world(roomy());
        tests[test].run();
        for (size_t end = 0; end < end_count; end++) {
            for (size_t byte = 0; byte < GUARD; byte++) CHECK(((unsigned char *)arena)[ends[end] + byte] == RUBBISH);
        }
    }
    printf("%u tests, %d failures\n", (unsigned)test_count, failures);
    return test_count == 0 || failures != 0;
}
