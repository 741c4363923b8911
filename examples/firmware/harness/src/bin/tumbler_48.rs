#![no_std]
#![no_main]

harness::firmware!(harness::Tumbler48, harness::packed::tumbler_48);
