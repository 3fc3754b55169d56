//! `kenken completions` and `kenken man`

use super::{output, run};

#[test]
fn each_shell_completes_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = output(&format!("completions {shell}"), "");
        for word in ["candidates", "difficulty"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
    assert_eq!(run("completions cmd", "").status, 2);
}

#[test]
fn the_man_page_has_every_command_and_option() {
    let page = output("man", "").replace("\\-", "-");
    let help = output("--help", "");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = listed
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with("   "));
    let names = Vec::from_iter(commands.filter_map(|line| line.split_whitespace().next()));
    assert!(names.len() > 15);
    for name in names.into_iter().filter(|&name| name != "help") {
        let section = page
            .split(&format!(".SH \"kenken {name}\""))
            .nth(1)
            .expect(name);
        let section = section.split("\n.SH ").next().unwrap();
        let help = output(&format!("{name} -h"), "");
        for option in help
            .split([' ', '\n'])
            .filter(|word| word.starts_with("--"))
        {
            assert!(section.contains(option), "{name} lacks {option}");
        }
    }
}
