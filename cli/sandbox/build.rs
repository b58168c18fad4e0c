fn main() {
    // include_dir does not notice a new file.
    println!("cargo::rerun-if-changed=python");
}
