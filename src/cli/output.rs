//! Data goes to stdout and messages to stderr, coloured only where that is wanted.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use regex::Regex;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::backend::Notice;
use crate::error::{Code, Error, Result};
pub use crate::format::invisible::printable;
use crate::format::invisible::{escape_in_json, is_invisible};

pub const BOLD: Style = Style::new().bold();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Table,
    Json,
    Yaml,
}

/// A result that has a form for people, besides JSON and YAML.
pub trait Show: Serialize {
    fn for_people(&self) -> String;
}

/// A record that is one row of a table.
pub trait TableRow: Serialize {
    const COLUMNS: &[&str];

    fn cells(&self) -> Vec<String>;
}

impl<T: TableRow> Show for T {
    fn for_people(&self) -> String {
        table(T::COLUMNS, vec![self.cells()])
    }
}

impl<T: TableRow> Show for Vec<T> {
    fn for_people(&self) -> String {
        table(T::COLUMNS, self.iter().map(T::cells).collect())
    }
}

impl Format {
    pub fn print(self, result: &impl Show) -> Result<()> {
        let json = || {
            Ok::<_, Error>(
                escape_in_json(&serde_json::to_string_pretty(result).map_err(Error::internal)?)
                    + "\n",
            )
        };
        data(&match self {
            Self::Table => result.for_people(),
            Self::Json => json()?,
            Self::Yaml => match yaml_serde::to_string(result).map_err(Error::internal)? {
                // Its writer cannot be told to escape these, and JSON is YAML too.
                yaml if yaml.contains(is_invisible) => json()?,
                yaml => yaml,
            },
        })
    }
}

/// Nothing for no rows, and `-` for an empty cell.
pub fn table(columns: &[&str], rows: Vec<Vec<String>>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let cell = |text: &String| {
        if text.is_empty() { "-".to_owned() } else { printable(&text.replace(['\n', '\t'], " ")) }
    };
    let mut lines = vec![columns.iter().map(ToString::to_string).collect::<Vec<_>>()];
    lines.extend(rows.iter().map(|row| row.iter().map(cell).collect()));
    let widths: Vec<_> = (0..columns.len())
        .map(|i| lines.iter().map(|line| line[i].width()).max().unwrap_or(0))
        .collect();
    let render = |(index, line): (usize, &Vec<String>)| {
        let padded = line
            .iter()
            .zip(&widths)
            .map(|(text, width)| format!("{text}{}", " ".repeat(width + 2 - text.width())));
        let style = if index == 0 { BOLD } else { Style::new() };
        format!("{style}{}{style:#}\n", padded.collect::<String>().trim_end())
    };
    lines.iter().enumerate().map(render).collect()
}

/// A reader that has had enough, such as `head`, is no failure.
pub fn data(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(Code::Unavailable, format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Shows progress when called once for each item of a task, with the task's name and size. It
/// draws only on a terminal, and leaves nothing behind.
pub fn progress() -> impl Fn(&'static str, usize) + Sync {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    move |doing, total| {
        if bar.length().is_none() {
            bar.set_length(total as u64);
            bar.set_message(doing);
        }
        bar.inc(1);
    }
}

pub fn note(message: impl Display) {
    _ = writeln!(anstream::stderr(), "{}", printable(&message.to_string()));
}

/// A URL that was typed in the wrong place is quoted by whatever refuses it.
pub fn without_passwords(text: &str) -> String {
    let password = Regex::new(r"(://[^\s:/@]*:)\S+@").expect("a valid pattern");
    password.replace_all(text, "$1***@").into_owned()
}

fn labelled(style: Style, label: &str, text: &str) {
    _ = writeln!(
        anstream::stderr(),
        "{style}{label}:{style:#} {}",
        printable(&without_passwords(text))
    );
}

pub fn warning(message: impl Display) {
    labelled(AnsiColor::Yellow.on_default().bold(), "Warning", &message.to_string());
}

pub fn notice(notice: Notice) {
    match notice {
        Notice::NewStore(text) | Notice::Migrated(text) => note(text),
        Notice::NetworkFileSystem(text) | Notice::IgnoredVariable(text) => warning(text),
    }
}

pub fn error(error: &Error, next_command: Option<String>) {
    let status =
        error.details.get("http_status").map(|status| format!(" (HTTP {status}, {})", error.code));
    labelled(RED.bold(), "Error", &format!("{error}{}", status.unwrap_or_default()));
    error.hint.iter().for_each(|hint| labelled(BOLD, "Hint", hint));
    next_command.iter().for_each(|command| labelled(BOLD, "Try", command));
}
