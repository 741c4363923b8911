/* IWRAM is the only memory that is 32 bits wide and never waits, so the world and the stack go there. */
MEMORY {
  IWRAM : ORIGIN = 0x03000000, LENGTH = 32K - 256 /* the BIOS keeps the top */
  ROM : ORIGIN = 0x08000000, LENGTH = 32M
}

ENTRY(_start)

SECTIONS {
  .header : { KEEP(*(.header)) } > ROM

  /* A step spends most of its time in the float routines, so they are copied to IWRAM with the data. */
  .data : ALIGN(4) {
    __data_start = .;
    *libcompiler_builtins*:*(.text.*sf* .text.*aeabi_f* .text.*float* .text.*mul*)
    *(.data .data.*)
    . = ALIGN(4);
    __data_end = .;
  } > IWRAM AT > ROM
  __data_source = LOADADDR(.data);

  .text : ALIGN(4) { *(.text .text.*) } > ROM
  .rodata : ALIGN(4) { *(.rodata .rodata.*) } > ROM

  .bss (NOLOAD) : ALIGN(4) {
    __bss_start = .;
    *(.bss .bss.*)
    . = ALIGN(4);
    __bss_end = .;
  } > IWRAM
  __stack_top = ORIGIN(IWRAM) + LENGTH(IWRAM);

  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

ASSERT(__stack_top - __bss_end >= 7K, "the statics leave less than 7 KB of IWRAM for the stack");
