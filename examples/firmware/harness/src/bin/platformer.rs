#![no_std]
#![no_main]

harness::firmware!(harness::Platformer, harness::platformer::play);
