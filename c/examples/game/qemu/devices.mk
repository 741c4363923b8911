# Each device's compiler flags, and a machine of QEMU's that runs its instructions. The game prints by semihosting.
# Needs gcc-arm-none-eabi with newlib; or for the ESP32-C3, gcc-riscv64-unknown-elf with picolibc.

qemu := -nographic -monitor none -serial none -semihosting -kernel
flags += -Wl,--gc-sections
arm := -mthumb --specs=rdimon.specs -Wl,-z,noexecstack
cortex_m := $(arm) -Wl,--section-start=.vectors=0,--undefined=vectors
CC := arm-none-eabi-gcc

ifeq ($(DEVICE),playdate)
flags += $(cortex_m) -mcpu=cortex-m7 -mfloat-abi=hard -mfpu=fpv5-sp-d16 -mword-relocations -fno-common -Wl,--emit-relocs
startup := qemu/cortex-m.c
emulator := qemu-system-arm -machine mps2-an500 $(qemu)
else ifeq ($(DEVICE),rp2040)
# This machine is a Cortex-M3, which runs the code of a Cortex-M0+.
flags += $(cortex_m) -mcpu=cortex-m0plus
startup := qemu/cortex-m.c
emulator := qemu-system-arm -machine mps2-an385 $(qemu)
else ifeq ($(DEVICE),rp2350)
# This machine is a Cortex-M7, which runs what a Cortex-M33 does but for a few instructions that the game has no use for.
flags += $(cortex_m) -mcpu=cortex-m33 -mfloat-abi=softfp
startup := qemu/cortex-m.c
emulator := qemu-system-arm -machine mps2-an500 $(qemu)
else ifeq ($(DEVICE),gba)
# The TI925T has the instructions of the Game Boy Advance's ARM7TDMI.
flags += $(arm) -mcpu=arm7tdmi -mthumb-interwork
emulator := qemu-system-arm -machine integratorcp -cpu ti925t -audiodev none,id=silence $(qemu)
else ifeq ($(DEVICE),esp32c3)
CC := riscv64-unknown-elf-gcc
flags += -march=rv32imc -mabi=ilp32 --specs=picolibc.specs --oslib=semihost --crt0=semihost
flags += -Wl,--defsym=__flash=0x80000000,--defsym=__flash_size=2M,--defsym=__ram=0x80200000,--defsym=__ram_size=2M
flags += -Wl,--defsym=__stack_size=64K
emulator := qemu-system-riscv32 -machine virt -bios none $(qemu)
endif
