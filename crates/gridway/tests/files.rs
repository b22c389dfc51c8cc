//! What the library's examples do not show of writing files.
#![cfg(feature = "io")]

use gridway::{Arrows, ErrorKind, Grid};

#[test]
fn a_result_replaces_neither_its_input_nor_a_file_of_another_shape() {
    let folder = tempfile::tempdir().unwrap();
    let (input, other) = (folder.path().join("grid.txt"), folder.path().join("other.txt"));
    std::fs::write(&input, "RL\n").unwrap();
    let repaired = Arrows::read(&input).unwrap().repair().all().unwrap().arrows;

    let error = repaired.write(&input, &repaired.steps::<u32>().unwrap(), None).unwrap_err();
    assert!(error.to_string().contains("also an input"), "{error}");
    let error = repaired.write(&other, &Grid::from_vec(2, 1, vec![1u8, 2]).unwrap(), None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Argument);
    assert_eq!((std::fs::read_to_string(input).unwrap().as_str(), other.exists()), ("RL\n", false));
}
