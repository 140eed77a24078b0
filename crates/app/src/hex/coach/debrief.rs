//! What one game gives to practise: its clear errors, and for a loser who made none the place where it slipped away.

use std::{iter, mem, time::Duration};

use anyhow::Result;
use parlor_hex::{Color, Node, Position};
use parlor_hex_engine::{Engine, Network, Prospect, ReviewError, Settings};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::mistake::{DEFENCE_SUFFIX, Mistake, Theme};
use crate::{
    hex::{
        place::{Bookmark, Place},
        puzzle::{
            self,
            proofs::Proofs,
            suspect::{Outcome, Scrutiny, Suspect},
            timeline::{Timeline, Turn},
        },
        side::Side,
    },
    job::Context,
    names,
};

/// The winner's side is taken over where its chance first reaches this.
const CLEAR_LEAD: f32 = 0.8;
/// A smaller lead may be gone in the next search, and so makes no exercise.
const LEAST_LEAD: f32 = 0.55;
const BETWEEN_ANSWERS: Duration = Duration::from_millis(250);

/// The exercises of one game, in the order in which to do them.
#[derive(Debug, Serialize, TS)]
pub struct Homework {
    /// What there is to do.
    pub exercises: Vec<Mistake>,
    /// If there is nothing, the reason.
    pub why_none: Option<&'static str>,
}

/// Goes through one line of a game, in steps of some hundredths of a second.
pub struct Debrief {
    engine: Engine,
    timeline: Timeline,
    sides: Vec<Color>,
    winner: Option<Color>,
    /// `None` once the solver has had its turn.
    proofs: Option<Proofs>,
    /// How many of the moves, from the first, have not been looked at.
    waiting: usize,
    suspect: Option<Suspect>,
    /// The latest first.
    errors: Vec<Turn>,
    /// The numbers of the moves that a review calls mistakes, blunders or the turning point.
    marked: Vec<usize>,
    /// The number of the latest move to be searched as the loser's last lead.
    checked_lead: Option<usize>,
    /// What is said to a loser who never led.
    beginning: Theme,
}

impl Debrief {
    /// Starts on the moves of some `sides` in the line that ends at `last`. If the game has no `winner` yet, whoever is
    /// behind at its end counts as the loser.
    ///
    /// # Errors
    /// As for a review.
    pub fn new(
        last: Node<'_>,
        sides: Vec<Color>,
        winner: Option<Color>,
        network: &Network,
    ) -> Result<Self, ReviewError> {
        let timeline = Timeline::new(last, |_| true)?;
        let proofs = Some(Proofs::new(&timeline, |turn| sides.contains(&turn.color), 1.0, false));
        let mut settings = Settings::default();
        settings.network = network.clone();
        let (engine, waiting) = (Engine::new(settings), timeline.turns.len());
        let game = last.game()?;
        let beginning = match last.handicap_moves(&game) {
            0 if game.start().board.is_empty() => Theme::Opening,
            0 => Theme::NeverAhead,
            _ => Theme::Handicap,
        };
        Ok(Self {
            engine,
            timeline,
            sides,
            winner,
            proofs,
            waiting,
            suspect: None,
            errors: Vec::new(),
            marked: Vec::new(),
            checked_lead: None,
            beginning,
        })
    }

    /// Starts from what a review has found, which saves the first estimates and the proofs.
    fn take_in(&mut self, review: &[Judged]) {
        let prospect = |chance: f32| match chance {
            ..=0.0 => Prospect::Lost,
            1.0.. => Prospect::Won,
            _ => Prospect::Open(chance),
        };
        for &Turn { before, number, color, .. } in &self.timeline.turns {
            let Some(judged) = review.iter().find(|judged| judged.number == number) else { continue };
            let known = &mut self.timeline.positions[before];
            // The best answer to the opening stone may be the swap, which practice leaves aside.
            if number > 2 {
                known.learn(
                    prospect(judged.best_win_chance),
                    judged.best.as_ref().and_then(|name| name.parse().ok()),
                );
                self.marked.extend((judged.is_error && self.sides.contains(&color)).then_some(number));
            }
            self.timeline.positions[before + 1].learn(prospect(judged.win_chance).reversed(), None);
            self.proofs = None;
        }
    }

    /// Does all the steps, unless it `is_stopped` before one.
    pub fn run(mut self, is_stopped: impl Fn() -> bool) -> Option<Homework> {
        iter::from_fn(|| (!is_stopped()).then(|| self.step())).flatten().next()
    }

    /// Does one step. The last gives the result.
    fn step(&mut self) -> Option<Homework> {
        let Self { timeline, engine, errors, .. } = self;
        if timeline.glance(engine, Scrutiny::QUICK.glance)
            || self.proofs.as_mut().is_some_and(|proofs| proofs.step(timeline, engine))
        {
            return None;
        }
        self.proofs = None;
        if let Some(mut suspect) = self.suspect.take() {
            match suspect.step(timeline, engine, |_| true) {
                Outcome::Open => self.suspect = Some(suspect),
                Outcome::Cleared => {}
                Outcome::Confirmed(_) => errors.push(suspect.turn),
            }
            return None;
        }
        let Some(index) = self.waiting.checked_sub(1) else {
            self.suspect = self.unchecked_lead().map(Suspect::deep);
            self.checked_lead = self.suspect.as_ref().map(|suspect| suspect.turn.number);
            return self.suspect.is_none().then(|| self.homework());
        };
        let turn = timeline.turns[index];
        self.waiting = index;
        if self.sides.contains(&turn.color) && timeline.is_thrown_win(turn) {
            errors.push(turn);
        } else if self.marked.contains(&turn.number) {
            self.suspect = Some(Suspect::deep(turn));
        } else if self.sides.contains(&turn.color) {
            self.suspect = Suspect::new(timeline, turn, &Scrutiny::QUICK);
        }
        None
    }

    /// The loser, if theirs is a side to practise and has no error, either confirmed or marked.
    fn blameless_loser(&self) -> Option<Color> {
        let marked = self.timeline.turns.iter().filter(|turn| self.marked.contains(&turn.number));
        let mut errors = self.errors.iter().chain(marked);
        self.loser().filter(|loser| self.sides.contains(loser) && errors.all(|turn| turn.color != *loser))
    }

    /// The index of the last turn at which a side was level or ahead.
    fn last_lead(&self, color: Color) -> Option<usize> {
        let leads = |turn: &Turn| turn.color == color && self.timeline.prospects(*turn)[0].chance() >= 0.5;
        self.timeline.turns.iter().rposition(leads)
    }

    /// The loser's last lead, while it rests on another search than the one that would judge its exercise.
    fn unchecked_lead(&self) -> Option<Turn> {
        let turn = self.timeline.turns[self.last_lead(self.blameless_loser()?)?];
        let is_known = self.timeline.prospects(turn)[0].is_proved() || self.checked_lead == Some(turn.number);
        (!is_known).then_some(turn)
    }

    fn homework(&mut self) -> Homework {
        let decline = self.blameless_loser().map(|loser| self.decline(loser)).unwrap_or_default();
        let is_marked = |turn: &Turn| self.marked.contains(&turn.number);
        // A move that was overlooked turn after turn counts once, at the last time, and wherever the review marks it.
        let mut errors = Vec::<Turn>::new();
        let overlooked = |turn: Turn| Some((turn.color, self.timeline.positions[turn.before].best?));
        for turn in mem::take(&mut self.errors) {
            if is_marked(&turn)
                || overlooked(turn).is_none()
                || errors.iter().all(|&later| overlooked(later) != overlooked(turn))
            {
                errors.insert(0, turn);
            }
        }
        let is_confirmed = |turn: &Turn| errors.iter().any(|error| error.number == turn.number);
        let mut turns =
            Vec::from_iter(self.timeline.turns.iter().filter(|turn| is_marked(turn) || is_confirmed(turn)));
        turns.sort_by_key(|turn| (!is_marked(turn), !is_confirmed(turn)));
        let theme = |turn| if is_confirmed(turn) { Theme::Error } else { Theme::Unconfirmed };
        let errors = turns.into_iter().map(|turn| self.exercise(*turn, theme(turn)));
        let exercises = Vec::from_iter(decline.into_iter().chain(errors));
        let loser = self.loser().filter(|loser| self.sides.contains(loser));
        let has_moves = self.timeline.turns.iter().any(|turn| self.sides.contains(&turn.color));
        let why_none = match self.winner {
            _ if !has_moves || loser.is_some() => "The game is too short to give anything to practise.",
            Some(_) => "There is nothing to practise: you won, and Parlor found no clear error of yours.",
            None => "There is nothing to practise: you are ahead, and Parlor found no clear error of yours.",
        };
        Homework { why_none: exercises.is_empty().then_some(why_none), exercises }
    }

    fn loser(&self) -> Option<Color> {
        let end = self.timeline.positions.last();
        let behind = end.map(|end| {
            let Position { to_move, .. } = end.position;
            if end.prospect.chance() < 0.5 { to_move } else { to_move.opponent() }
        });
        self.winner.map(Color::opponent).or(behind)
    }

    /// For a loser without a clear error: their last lead, the defence from the turn after it, and the winner's side.
    fn decline(&self, loser: Color) -> Vec<Mistake> {
        let Timeline { turns, .. } = &self.timeline;
        let chance = |turn: &Turn| self.timeline.prospects(*turn)[0].chance();
        let led = self.last_lead(loser);
        let later = &turns[led.map_or(0, |index| index + 1)..];
        let behind = later.iter().find(|turn| turn.color == loser);
        let mut winners = later.iter().filter(|turn| turn.color != loser && chance(turn) >= 0.5);
        let winning = winners.clone().find(|turn| chance(turn) >= CLEAR_LEAD).or_else(|| winners.next_back());
        let winners_side = winning.map(|&turn| self.exercise(turn, Theme::WinnersSide));
        let defence = behind.map(|&turn| {
            let exercise = self.exercise(turn, if led.is_some() { Theme::Behind } else { self.beginning });
            let following = winners_side.as_ref().map(|other| other.fragment().to_owned());
            Mistake { link: exercise.link.clone() + DEFENCE_SUFFIX, following, ..exercise }
        });
        let last_lead = led
            .map(|index| turns[index])
            .filter(|turn| chance(turn) >= LEAST_LEAD)
            .map(|turn| self.exercise(turn, Theme::LastLead));
        [last_lead, defence, winners_side].into_iter().flatten().collect()
    }

    fn exercise(&self, turn: Turn, theme: Theme) -> Mistake {
        let known = &self.timeline.positions[turn.before];
        let is_estimated = match theme {
            Theme::Error => !self.timeline.is_thrown_win(turn),
            Theme::Unconfirmed => known.prospect != Prospect::Won,
            _ => !known.prospect.is_proved(),
        };
        Mistake {
            link: puzzle::link(&known.position),
            number: turn.number,
            played: turn.played.to_string(),
            last_move: turn.last_move.map(|cell| cell.to_string()),
            theme,
            is_estimated,
            good_moves: names(known.best.filter(|_| is_estimated && theme == Theme::Error)),
            following: None,
        }
    }
}

#[derive(Deserialize)]
pub(crate) struct Question {
    /// A place on the line that was reviewed.
    at: Bookmark,
    /// The side to practise, if not both.
    side: Option<Side>,
    /// The moves of its review.
    #[serde(default)]
    review: Vec<Judged>,
}

/// The part of a review's move that tells how things stood. Only a proof has a chance of 0 or 1.
#[derive(Deserialize)]
struct Judged {
    number: usize,
    win_chance: f32,
    best_win_chance: f32,
    best: Option<String>,
    /// Whether it is called a mistake, a blunder or the turning point.
    #[serde(default)]
    is_error: bool,
}

#[derive(Serialize, TS)]
pub(crate) struct Debriefing {
    /// From 0 to 1.
    done: f64,
    /// Only in the last answer.
    homework: Option<Homework>,
}

pub(crate) async fn answer(context: &Context, network: &Network, question: Question) -> Result<()> {
    let place = Place::find(question.at)?.with_depth(usize::MAX);
    let winner = place.outcome(&place.game()?).map(|outcome| outcome.winner);
    let sides = Color::BOTH
        .into_iter()
        .filter(|&color| question.side.is_none_or(|side| side == color.into()))
        .collect();
    let (mut debrief, mut next_answer) =
        (Debrief::new(place.last(), sides, winner, network)?, Duration::ZERO);
    debrief.take_in(&question.review);
    while !context.host.is_cancelled() {
        if let homework @ Some(_) = debrief.step() {
            context.send(Debriefing { done: 1.0, homework });
            break;
        }
        if context.host.now() >= next_answer {
            let done = 1.0 - debrief.waiting as f64 / debrief.timeline.turns.len().max(1) as f64;
            context.send(Debriefing { done, homework: None });
            next_answer = context.host.now() + BETWEEN_ANSWERS;
        }
        context.end_step().await;
    }
    Ok(())
}
