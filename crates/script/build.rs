//! Builds LuaJIT so that the watchdog can interrupt compiled loops.

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    println!("cargo:rerun-if-changed=../../lua");

    // Set here because `cargo install --git` does not read `.cargo/config.toml`.
    let flags = std::env::var("CFLAGS").unwrap_or_default() + " -DLUAJIT_ENABLE_CHECKHOOK";
    // SAFETY: this build script has one thread.
    #[allow(unsafe_code)]
    unsafe {
        std::env::set_var("CFLAGS", flags);
    }

    let luajit = luajit_src::Build::new().lua52compat(true).debug(false).build();
    println!("cargo:rustc-link-search=native={}", luajit.lib_dir().display());
    for library in luajit.libs() {
        // mlua-sys comes later on the linker's command line, where GNU ld no longer looks back.
        println!("cargo:rustc-link-lib=static:+whole-archive={library}");
    }
}
