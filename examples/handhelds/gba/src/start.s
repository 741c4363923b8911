@ The cartridge's header, and what runs before `main`.
.section .header, "ax"
.arm
.global _start
_start:
    b 1f
    .space 156                  @ Nintendo's logo, which `gbafix` fills in for a real console
    .ascii "BACKSTOP"           @ the title,
    .space 10                   @ and no game code or maker
    .byte 0x96
    .space 10
    .byte 0xfa                  @ the checksum: -0x19 less the sum of the bytes from the title on
    .space 2

1:  ldr sp, =__stack_top

    ldr r0, =__data_start
    ldr r1, =__data_end
    ldr r2, =__data_source
2:  cmp r0, r1
    ldrlo r3, [r2], #4
    strlo r3, [r0], #4
    blo 2b

    ldr r0, =__bss_start
    ldr r1, =__bss_end
    mov r3, #0
3:  cmp r0, r1
    strlo r3, [r0], #4
    blo 3b

    ldr r0, =main
    bx r0
.ltorg
.thumb
