/* What lies between an adapter and the machine that it runs on: desktop.c, or chip.c. */
#pragma once
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Writes the tag and the value as five bytes.
 *
 *   t  the time of a step, in nanoseconds or in ticks     c  the ticks in two million instructions
 *   f  x, y, cos, sin, vx, vy and spin of a body          a  the allocations in a step
 *   v  a sensor's body, then the body that entered it     h  the peak of the live heap
 *   k  the most contacts                                  e  the extent of the heap
 *   z  the end of a scene                                 s  the depth of the stack */
void emit(char tag, uint32_t value);

/* These two enclose the call that is timed. */
void begin_step(void);
void end_step(void);

/* The adapter's part. Firmware never tears its world down, so `tear_down` stays out of its flash. */
void play(const char *packed_scene);
void tear_down(void);

static inline void emit_state(float x, float y, float cos, float sin, float vx, float vy, float spin) {
    union {
        float real[7];
        uint32_t bits[7];
    } state = {{x, y, cos, sin, vx, vy, spin}};
    for (int i = 0; i < 7; i++) emit('f', state.bits[i]);
}

#ifdef __cplusplus
}
#endif
