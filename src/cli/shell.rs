//! `kenken completions` and `kenken man`, which both follow from the definitions of the arguments.

use std::io;

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use super::Status;
use super::message::Fatal;
use super::output::{Content, Output};

#[derive(Args)]
pub(super) struct Arguments {
    /// The shell that will read the script
    shell: Shell,
}

pub(super) fn completions(arguments: &Arguments, mut program: Command) -> Result<Status, Fatal> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut program, "kenken", &mut script);
    print(&script)
}

pub(super) fn man(program: Command) -> Result<Status, Fatal> {
    print(&manual(program).map_err(|error| Fatal::cannot_write("the man page", &error))?)
}

/// One page, with a section for each command.
fn manual(program: Command) -> io::Result<Vec<u8>> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let (whole, mut page) = (Man::new(program.clone()), Vec::new());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    whole.render_description_section(&mut page)?;
    whole.render_options_section(&mut page)?;
    for command in program.get_subcommands() {
        let (part, mut section) = (Man::new(command.clone()), Vec::new());
        part.render_synopsis_section(&mut section)?;
        part.render_description_section(&mut section)?;
        part.render_options_section(&mut section)?;
        let section = String::from_utf8_lossy(&section).replace(".SH ", ".SS ");
        page.extend(format!(".SH \"kenken {}\"\n{section}", command.get_name()).bytes());
    }
    let mut statuses = Vec::new();
    whole.render_extra_section(&mut statuses)?;
    page.extend(
        String::from_utf8_lossy(&statuses)
            .replace(".SH EXTRA", ".SH \"EXIT STATUS\"")
            .bytes(),
    );
    Ok(page)
}

fn print(text: &[u8]) -> Result<Status, Fatal> {
    Output::open(None, Content::Text, &[])?.save(text)?;
    Ok(Status::Done)
}
