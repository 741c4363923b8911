#![no_std]
#![no_main]

harness::firmware!(harness::Ragdolls33, harness::packed::ragdolls_33);
