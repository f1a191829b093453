//! The island, and under it whatever is being said.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Padding, Paragraph, Wrap};

use crate::Story;
use crate::fight::MOVES;
use crate::game::{Game, Goat, MAP};
use crate::screens::{Choose, Fight, Say, Screen};

pub fn everything(frame: &mut Frame, story: &Story) {
    let page = frame.area().centered(Constraint::Length(62), Constraint::Length(20));
    let [above, below, keys] = Layout::vertical([10, 9, 1].map(Constraint::Length)).areas(page);
    let panel =
        |title: Line<'static>| Block::bordered().title(title).padding(Padding::horizontal(1));

    let is_lit = matches!(story.screens.top(), Some(Screen::Ending(_)));
    let island = panel(" The Last Lamp ".bold().into()).title_bottom(bag(&story.game));
    frame.render_widget(Paragraph::new(map(&story.game, is_lit)).block(island), above);

    let (title, lines) = words(story);
    let title = if title.is_empty() { title } else { format!(" {title} ") };
    let words = Paragraph::new(lines).wrap(Wrap { trim: false });
    frame.render_widget(words.block(panel(title.yellow().into())), below);
    frame.render_widget(" arrows move and choose | Enter goes on | q saves and quits".dim(), keys);
}

fn map(game: &Game, is_lit: bool) -> Vec<Line<'static>> {
    let cell = |spot| -> Span {
        match game.tile(spot) {
            _ if spot == game.at => "@ ".bold(),
            '^' => "^^".green(),
            '~' if is_lit => "~~".yellow(),
            '~' => "~~".blue(),
            '=' => "==".into(),
            '.' => ". ".dim(),
            '*' => "* ".yellow(),
            someone => format!("{someone} ").magenta().bold(),
        }
    };
    let row = |(y, row): (usize, &&str)| (0..row.len()).map(|x| cell((x, y))).collect();
    MAP.iter().enumerate().map(row).collect()
}

fn bag(game: &Game) -> String {
    let things = [
        (game.has_oil, "oil"),
        (game.has_pie, "pie"),
        (game.has_staff, "staff"),
        (game.goat == Goat::Following, "goat"),
    ];
    let things = things.iter().filter(|it| it.0).map(|it| format!(" | {}", it.1));
    format!(" coins: {}{} ", game.coins, String::from_iter(things))
}

fn words(story: &Story) -> (String, Vec<Line<'_>>) {
    if let Some(notice) = story.notice {
        return ("Note".into(), vec![notice.into()]);
    }
    match story.screens.top() {
        Some(Screen::Say(Say { who, line })) => (who.clone(), vec![line.as_str().into()]),
        Some(Screen::Choose(Choose { question, options, cursor })) => {
            (String::new(), menu(question, options, *cursor))
        }
        Some(Screen::Fight(Fight { duel, cursor })) => {
            let bar = |health: u8| "#".repeat(health.into());
            let title = format!("You {}  Grum {}", bar(duel.you), bar(duel.troll));
            (title, menu(duel.sight(), &MOVES, *cursor))
        }
        Some(Screen::Ending(_)) => {
            ("The end".into(), vec!["The ferry is home. Enter starts the story again.".into()])
        }
        _ => (String::new(), vec![story.game.aim().italic().into()]),
    }
}

fn menu<'a>(question: &'a str, options: &[impl AsRef<str>], cursor: usize) -> Vec<Line<'a>> {
    let options = options.iter().enumerate().map(|(index, option)| match option.as_ref() {
        option if index == cursor => format!("> {option}").bold().into(),
        option => format!("  {option}").into(),
    });
    [question.into(), Line::default()].into_iter().chain(options).collect()
}
