//! Rebuilds the program when a file that it embeds is added or changed.

fn main() {
    for folder in ["examples", "games", "templates", "tools"] {
        println!("cargo:rerun-if-changed=../../{folder}");
    }
}
