//! Tabulates the computer prey's policy, which the chip has too little RAM to work out.

use std::{env, fs, io, path::PathBuf};

use parlor_roly_poly::{Dot, Field, firmware::PreyPolicy};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let policy = PreyPolicy::solve();
    let fields = Dot::all().flat_map(|predator| Dot::all().map(move |prey| Field { predator, prey }));
    let table: Vec<_> =
        fields.map(|field| policy.next_step(field)).map(|dot| dot.row << 4 | dot.column).collect();
    fs::write(PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join("policy"), table)
}
