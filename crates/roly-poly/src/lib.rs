//! Roly Poly.

#![no_std]
