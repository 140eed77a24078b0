//! What a unit's certificate has proved, kept beside it so that it is checked once and not at every join.
//!
//! A receipt has four lines: a checksum, the winner, the carrier, and the position as SGF. The checksum is of the
//! certificate and the other lines together, so a change to either file voids it.

use std::{
    fs,
    io::{self, BufRead},
    path::Path,
};

use anyhow::{Context, Result};
use parlor_hex::format::{self, Options};
use parlor_hex_engine::UnitResult;

use super::folder::{self, RECEIPT};
use crate::{file, hex::check};

/// What the certificate in a file proves; `None` if it is a joined one.
pub fn checked(proof: &Path) -> Result<Option<UnitResult>> {
    let path = proof.with_extension(RECEIPT);
    let certificate = checksum(proof).with_context(|| format!("cannot read {}", proof.display()))?;
    let sealed = |claim: &str| {
        format!("{:08x}\n{claim}", crc32fast::hash(format!("{certificate} {claim}").as_bytes()))
    };
    let kept = fs::read_to_string(&path).ok().and_then(|receipt| {
        let (_, claim) = receipt.split_once('\n')?;
        (receipt == sealed(claim)).then(|| parse(claim))?
    });
    if kept.is_some() {
        return Ok(kept);
    }
    let result = UnitResult::of(check::read(proof)?);
    if let Some(UnitResult { position, winner, carrier }) = &result {
        let cells = Vec::from_iter(carrier.iter().map(ToString::to_string)).join(" ");
        file::replace(&path, sealed(&format!("{winner}\n{cells}\n{}", folder::job_text(position))))?;
    }
    Ok(result)
}

fn checksum(path: &Path) -> io::Result<u32> {
    let mut hasher = crc32fast::Hasher::new();
    for line in file::open_text(path)?.split(b'\n') {
        hasher.update(&line?);
        hasher.update(b"\n");
    }
    Ok(hasher.finalize())
}

fn parse(claim: &str) -> Option<UnitResult> {
    let mut lines = claim.splitn(3, '\n');
    Some(UnitResult {
        winner: lines.next()?.parse().ok()?,
        carrier: lines.next()?.split_whitespace().map(|cell| cell.parse().ok()).collect::<Option<_>>()?,
        position: format::read(lines.next()?, Options::default())
            .next()?
            .ok()?
            .record
            .game()
            .ok()?
            .position()
            .clone(),
    })
}
