use std::fs;

use crate::Desk;

#[test]
fn the_copy_and_the_list_of_real_names_stay_apart() {
    let desk = Desk::new();
    desk.put("kamini.txt", "Smt. Kamini Deshpande (PW-2) saw it.");
    let ran = desk.run("mask kamini.txt");
    assert_eq!((ran.status, &*ran.out), (0, "Smt. [Witness 1] (PW-2) saw it."));
    assert!(ran.err.contains("Witness 1 (1×): Kamini Deshpande"), "{}", ran.err);

    assert_eq!(desk.run("mask kamini.txt -o copy.docx --list list.json").status, 0);
    assert!(fs::read_to_string(desk.path("list.json")).unwrap().contains("Kamini Deshpande"));
    let read_back = desk.run("analyze copy.docx -f jsonl").out;
    assert!(read_back.contains("Smt. [Witness 1] (PW-2) saw it.") && !read_back.contains("amini"));
}

#[test]
fn no_output_takes_the_place_of_the_original_or_of_the_other() {
    let desk = Desk::new();
    for options in ["-o rao.txt", "--list rao.txt", "-o a.txt --list ./a.txt", "-o copy.pdf"] {
        assert_eq!(desk.run(&format!("mask rao.txt {options}")).status, 2, "{options}");
    }
    assert_eq!(fs::read_to_string(desk.path("rao.txt")).unwrap(), crate::JUDGMENT);
}
