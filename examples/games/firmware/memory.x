/* QEMU's mps2-an386. RAM is twice the games' limit, so that one that outgrows it is measured instead of crashing.
   The frame buffer lies apart, as it does in a display's controller, and so does the memory card. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 512K
  RAM : ORIGIN = 0x20000000, LENGTH = 64K
  DISPLAY : ORIGIN = 0x20100000, LENGTH = 150K
  CARD : ORIGIN = 0x20200000, LENGTH = 16K
}

SECTIONS {
  .display (NOLOAD) : { *(.display) } > DISPLAY
  .card (NOLOAD) : { *(.card) } > CARD
} INSERT AFTER .got;
