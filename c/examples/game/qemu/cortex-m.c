// Starts a Cortex-M in QEMU, in place of a device's own system.
#include <stdint.h>
#include <stdlib.h>

void _start(void);

static void reset(void) {
#ifdef __ARM_FP
    *(volatile uint32_t *)0xE000ED88 |= 0xFu << 20; // CPACR: switches the FPU on.
    __asm__ volatile("dsb\n isb");
#endif
    _start();
}

static void fault(void) { _Exit(2); }

// The top of the stack, and the handlers for a reset, an NMI and a hard fault.
__attribute__((section(".vectors"))) void (*const vectors[])(void) = {(void (*)(void))0x20400000, reset, fault, fault};
