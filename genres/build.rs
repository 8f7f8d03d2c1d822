//! Cargo cannot see the files that `include_dir!` embeds.

fn main() {
    println!("cargo::rerun-if-changed=packs");
    println!("cargo::rerun-if-changed=scenarios");
}
