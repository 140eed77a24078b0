//! The computer prey's policy, as a table in flash that `build.rs` makes.

use core::arch::asm;

use parlor_roly_poly::{COLUMNS, Dot, Field, ROWS};

const DOTS: usize = (COLUMNS * ROWS) as usize;

/// By the predator's place and then the prey's, in reading order: the next dot, as `row << 4 | column`.
///
/// Its address is one in flash, so it must never be read as an ordinary static.
#[unsafe(link_section = ".progmem.data")]
static TABLE: [u8; DOTS * DOTS] = *include_bytes!(concat!(env!("OUT_DIR"), "/policy"));

pub fn next_step(field: Field) -> Dot {
    let index = |dot: Dot| usize::from(dot.row * COLUMNS + dot.column);
    let address =
        (&raw const TABLE).cast::<u8>().wrapping_add(index(field.predator) * DOTS + index(field.prey));
    let entry: u8;
    // SAFETY: `lpm` only reads flash, and can do so at any address.
    unsafe {
        asm!("lpm {}, Z", out(reg) entry, in("Z") address, options(readonly, nostack, preserves_flags))
    };
    Dot { column: entry & 0xf, row: entry >> 4 }
}
