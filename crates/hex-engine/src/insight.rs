//! The facts behind a position that a player can be shown.

use parlor_hex::{Board, Cell, Color, Position};

use crate::{
    BoardTooLarge, Sighting,
    atlas::sightings,
    cell_set::WIDE,
    connections::{Connections, Crossing, EDGES, Lemmas},
    grid::{Grid, Stones},
    inferior::{Gain, Surveyor},
};

/// What can be proved about a position without a search. It is all true, but not all that is true.
///
/// ```
/// use parlor_hex::{Color, Position, Size};
/// use parlor_hex_engine::Insight;
///
/// let mut position = Position::new(Size::square(3)?, Color::Black);
/// position.play(Color::Black, "b2".parse()?)?;
/// // Black has a bridge to each edge, so White is lost already.
/// assert_eq!(Insight::new(&position)?.must_play, Some(vec![]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Insight {
    /// The empty cells that matter to nobody, once each side has its captured cells.
    pub dead: Vec<Cell>,
    /// For Black and for White: the empty cells that are as good as that side's stones.
    pub captured: [Vec<Cell>; 2],
    /// The side to move loses by any move outside these cells. `None` if no threat is known.
    pub must_play: Option<Vec<Cell>>,
    /// Both sides' secure connections, without those that follow from the others.
    pub connections: Vec<Connection>,
}

/// Two ends that their owner can join, even if the opponent moves first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Connection {
    /// The owner.
    pub color: Color,
    /// What it joins.
    pub ends: [End; 2],
    /// The empty cells that it needs. Two connections may need the same cell, and then not both hold.
    pub carrier: Vec<Cell>,
    /// The edge template of the atlas that it is, if any.
    pub template: Option<Sighting>,
}

/// One end of a [`Connection`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// Black's top edge or White's left one, with the stones joined to it.
    FirstEdge(Vec<Cell>),
    /// Black's bottom edge or White's right one, with the stones joined to it.
    SecondEdge(Vec<Cell>),
    /// Stones that touch each other, and no edge of their own.
    Group(Vec<Cell>),
}

impl Insight {
    /// # Errors
    /// If the board is too large.
    pub fn new(position: &Position) -> Result<Self, BoardTooLarge> {
        let surveyor = Surveyor::<WIDE>::new(Grid::new(position.board.size())?);
        let (grid, opponent) = (&surveyor.grid, position.to_move.opponent());
        let stones = grid.stones(position);
        let (filled, filling) = surveyor.filled(stones);
        let (mut search, mut gains) = (Connections::default(), Vec::new());
        surveyor.gains(&filled, opponent, &mut gains);
        let must_play = match search.search(grid, &filled.stones, opponent, &gains, &Lemmas::new(grid, &[])) {
            Crossing::Won { .. } => Some(Vec::new()),
            Crossing::Threats(threats) => {
                // An intrusion into captured cells gains nothing, but it forces a reply and so loses nothing either.
                threats
                    .into_iter()
                    .reduce(|a, b| a & b)
                    .map(|cells| grid.cells(cells | filling.captured(opponent)))
            }
        };
        Ok(Self {
            dead: grid.cells(filling.dead),
            captured: Color::BOTH.map(|color| grid.cells(filling.captured(color))),
            must_play,
            connections: Color::BOTH
                .into_iter()
                .flat_map(|color| secure(&mut search, grid, &position.board, stones, color))
                .collect(),
        })
    }
}

/// The smallest connections that link all that can be linked.
fn secure(
    search: &mut Connections<WIDE>,
    grid: &Grid,
    board: &Board,
    mut stones: Stones,
    color: Color,
) -> Vec<Connection> {
    // A connection that relies on captured cells is as good as a real one, but would puzzle a reader.
    stones.to_move = color.opponent();
    let crossing =
        search.search(grid, &stones, color, &vec![Gain::NONE; grid.size.area()], &Lemmas::new(grid, &[]));
    let mut plain = search.between_stones();
    if let Crossing::Won { carrier, .. } = crossing {
        plain.push(([0, 1], carrier));
    }
    let seen = sightings(board, color, |cell| board.get(cell).is_none()).into_iter().map(|template| {
        let group = search.groups().iter().position(|group| group.contains(grid.index(template.stones[0])));
        let (edge, group) = (usize::from(template.edge), group.expect("every stone is in a group"));
        let carrier = template.carrier.iter().map(|&cell| grid.index(cell)).collect();
        ([edge.min(group), edge.max(group)], carrier, Some(template))
    });
    // Of two that are as small, the one with a name is kept.
    let mut found: Vec<_> =
        seen.chain(plain.into_iter().map(|(ends, carrier)| (ends, carrier, None))).collect();
    found.sort_by_key(|(_, carrier, _)| carrier.len());

    let end = |number: usize| {
        let kind = [End::FirstEdge, End::SecondEdge, End::Group][number.min(EDGES)];
        kind(grid.cells(search.groups()[number]))
    };
    let mut parts: Vec<usize> = (0..search.groups().len()).collect();
    found.retain(|&([a, b], carrier, _)| {
        let (kept, merged) = (parts[a], parts[b]);
        parts.iter_mut().filter(|part| **part == merged).for_each(|part| *part = kept);
        kept != merged && !carrier.is_empty()
    });
    found
        .into_iter()
        .map(|(ends, carrier, template)| Connection {
            color,
            ends: ends.map(end),
            carrier: grid.cells(carrier),
            template,
        })
        .collect()
}
