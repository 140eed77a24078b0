//! The menu of games that a bare `parlor` shows.

use std::{io, time::Duration};

use crossterm::event::{Event, KeyCode, KeyEventKind};
use ratatui::{
    Frame,
    layout::{Constraint, Layout},
    style::Stylize,
    text::{Line, Text},
    widgets::{List, ListState},
};

use crate::screen::{Input, Screen};

/// Each entry's name, what it is, and the command that it stands for.
const ENTRIES: &[(&str, &str, &str)] = &[
    ("Dice", "Pick a die. Whichever you take, another one beats it.", "parlor dice play"),
    ("Hex", "Join your two edges before the engine joins its own.", "parlor hex play"),
    ("Hex for two", "The same, against a friend at this keyboard.", "parlor hex play --two-players"),
    ("Roly Poly", "Predator and prey on a 5x7 LED display.", "parlor roly-poly play"),
    ("Browser", "All three games, with review and analysis for Hex.", "parlor web"),
];

/// The command line of the chosen game, or `None` if the user leaves.
pub fn choose() -> io::Result<Option<&'static str>> {
    let (mut screen, mut selected) = (Screen::open()?, 0);
    loop {
        screen.draw(|frame| draw(frame, selected))?;
        let key = match screen.next_input(Duration::from_millis(200))? {
            Input::Event(Event::Key(key)) if key.kind != KeyEventKind::Release => key.code,
            Input::Interrupt => return Ok(None),
            _ => continue,
        };
        match key {
            KeyCode::Up | KeyCode::Char('k') => selected = (selected + ENTRIES.len() - 1) % ENTRIES.len(),
            KeyCode::Down | KeyCode::Tab | KeyCode::Char('j') => selected = (selected + 1) % ENTRIES.len(),
            KeyCode::Enter | KeyCode::Char(' ') => return Ok(Some(ENTRIES[selected].2)),
            KeyCode::Esc | KeyCode::Char('q') => return Ok(None),
            KeyCode::Char(digit @ '1'..='9') if digit as usize - ('1' as usize) < ENTRIES.len() => {
                return Ok(Some(ENTRIES[digit as usize - '1' as usize].2));
            }
            _ => {}
        }
    }
}

fn draw(frame: &mut Frame, selected: usize) {
    let heights = [2, ENTRIES.len() as u16 + 1, 2].map(Constraint::Length);
    let [title, list, help] = Layout::vertical(heights).margin(1).areas(frame.area());
    let entries = (1..).zip(ENTRIES).map(|(number, (name, about, _))| {
        Line::from(vec![format!("{number}  {name:<13}").bold(), (*about).into()])
    });
    let entries =
        List::new(entries).highlight_symbol("> ").highlight_style(ratatui::style::Modifier::REVERSED);
    let keys = "Arrows and Enter, or a number, to play. q to quit.";
    frame.render_widget("Parlor".bold(), title);
    frame.render_stateful_widget(entries, list, &mut ListState::default().with_selected(Some(selected)));
    frame.render_widget(Text::from(format!("{keys}\nWithout the menu: {}", ENTRIES[selected].2)).dim(), help);
}
