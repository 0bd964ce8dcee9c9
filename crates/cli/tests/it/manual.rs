use crate::Desk;

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Desk::new().run(&format!("completions {shell}")).out.contains("roles-model"));
    }
}

#[test]
fn each_command_has_a_man_page() {
    let desk = Desk::new();
    assert!(desk.run("man").out.contains(".TH peshkar 1"));
    assert_eq!(desk.run("man man1").status, 0);
    assert!(desk.get("man1/peshkar-analyze.1").contains("resume"));
}
