//! The header is generated, and kept in the repository for those who have no Rust at hand.

use std::path::Path;

#[test]
fn the_header_is_what_the_source_generates() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let (path, mut generated) = (folder.join("include/tercio.h"), Vec::new());
    builder.generate().unwrap().write(&mut generated);
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let (kept, generated) =
        (std::fs::read_to_string(path).unwrap(), String::from_utf8(generated).unwrap());
    assert!(kept.lines().eq(generated.lines()), "run `UPDATE_HEADER=1 cargo test -p tercio-c`");
}
