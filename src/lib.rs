//! Backstop
#![no_std]
