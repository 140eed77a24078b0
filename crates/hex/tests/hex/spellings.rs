//! Random positions and games, written as each program writes them, read back the same or are refused.
//! The writers here share no code with the readers.

use parlor_hex::{
    Board, Cell, Color, Game, Move, Size,
    format::{self, Options},
};
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::examples::{boards, seeded};

/// How a file may be saved or sent on.
fn resaved(text: &str, way: u8) -> String {
    match way {
        0 => text.replace('\n', "\r\n"),
        1 => format!("\u{feff}{text}\n\n"),
        2 => format!("From: ann@example.org\nSubject: our game\n\n{text}\n"),
        3 => text.replace('\n', " \n"),
        _ => text.into(),
    }
}

fn read(text: &str, x: Option<Color>) -> Option<Game> {
    let mut options = Options::default();
    options.x = x;
    let mut games = format::read(text, options);
    let game = games.next()?.ok()?.record.game().ok()?;
    assert!(games.next().is_none(), "{text}");
    Some(game)
}

#[derive(Clone, Debug)]
struct GridStyle {
    /// Black, White and an empty cell.
    signs: [char; 3],
    gap: &'static str,
    slant: i8,
    numbers: bool,
    letters: bool,
}

fn grid_styles() -> impl Strategy<Value = GridStyle> {
    let signs = [['V', 'H', '-'], ['b', 'w', '.'], ['O', 'X', '.'], ['X', 'O', '·'], ['x', 'o', '.']];
    (0..signs.len(), 0..3_usize, -1..=1_i8, any::<[bool; 2]>()).prop_map(
        move |(n, gap, slant, [numbers, letters])| GridStyle {
            signs: signs[n],
            gap: [" ", "", "\t"][gap],
            slant,
            numbers,
            letters,
        },
    )
}

fn grid(board: &Board, style: &GridStyle) -> String {
    let (columns, rows) = (board.size().columns(), board.size().rows());
    let slants_left = style.slant < 0 && rows > 1;
    let mut lines = Vec::new();
    if style.letters {
        lines.push((0..columns).map(|n| Cell::new(n, 0).column_letters()).collect::<Vec<_>>().join(" "));
    }
    for row in 0..rows {
        let sign = |n| {
            let cell = Cell::new(if slants_left { columns - 1 - n } else { n }, row);
            style.signs[board.get(cell).map_or(2, |color| color as usize)].to_string()
        };
        let indent = " ".repeat([rows - row, 0, row][(style.slant + 1) as usize].into());
        let number = if style.numbers { format!("{:2} ", row + 1) } else { String::new() };
        lines.push(format!("{indent}{number}{}", (0..columns).map(sign).collect::<Vec<_>>().join(style.gap)));
    }
    lines.join("\n")
}

fn diagrams(board: &Board) -> Vec<String> {
    let size = board.size();
    let (columns, rows) = (size.columns(), size.rows());
    let stones =
        |color, mark: &str| board.stones(color).map(|cell| format!(" {mark}{cell}")).collect::<String>();
    let sleator = GridStyle { signs: ['V', 'H', '.'], gap: " ", slant: 1, numbers: true, letters: true };
    let kata = GridStyle { signs: ['X', 'O', '.'], ..sleator };
    let [black, white] = Color::BOTH.map(|color| stones(color, ""));
    vec![
        format!("<hexboard size=\"{rows}x{columns}\"\n contents=\"R{black}\n B{white}\"\n/>"),
        format!("<hex>R{rows} C{columns} Q1{}{}</hex>", stones(Color::Black, "V"), stones(Color::White, "B")),
        format!("InitialBoard:\n{}\n\nFirst: V\nSwap: 0\nMoves:\n", grid(board, &sleator)),
        format!("MoveNum: 9 HASH: {}\n{}\n", "7F".repeat(16), grid(board, &kata)),
    ]
}

/// Games from Black on a square board, with or without swap-pieces.
fn plain_games() -> impl Strategy<Value = Game> {
    let side = prop_oneof![4 => 2..14_usize, 1 => 14..=52_usize];
    (side, any::<bool>(), vec(any::<Index>(), 2..30)).prop_map(|(side, swaps, draws)| {
        let mut game = Game::new(Size::square(side).unwrap(), Color::Black);
        for draw in draws {
            if game.winner().is_none() {
                let empty: Vec<_> = game.board().empty_cells().collect();
                let swaps = swaps && game.may_swap(Color::White);
                game.play(if swaps { Move::SwapPieces } else { Move::Place(*draw.get(&empty)) }).unwrap();
            }
        }
        game
    })
}

fn records(game: &Game) -> Vec<String> {
    let side = game.board().size().rows();
    let spell = |write: &dyn Fn(usize, char, String) -> String, cell: &dyn Fn(Cell) -> String, swap: &str| {
        let name = |action: Move| action.cell().map_or(swap.into(), cell);
        let moves = game.moves().iter().enumerate();
        moves.map(|(n, &(_, action))| write(n, ['B', 'W'][n % 2], name(action))).collect::<String>()
    };
    let plain = |cell: Cell| cell.to_string();
    let letter = |n: u8| char::from(if n < 26 { b'a' + n } else { b'A' + n - 26 });
    let lettered = |cell: Cell| format!("{}{}", letter(cell.column()), letter(cell.row()));
    let node = |_, label, name| format!(";{label}[{name}]");
    let link = spell(&|_, _, name| name, &plain, ":s");
    let words = spell(&|_, _, name| name + " ", &plain, "swap-pieces");
    let pairs = |end: &'static str| {
        move |n: usize, _, name: String| {
            let number = if n.is_multiple_of(2) { format!("\n  {}.", n / 2 + 1) } else { String::new() };
            format!("{number} {}{end}", name.to_uppercase())
        }
    };
    let mut texts = vec![
        format!("(;GM[11]SZ[{side}]{})", spell(&node, &plain, "swap-pieces")),
        format!(
            "(;SZ[{side}]SO[littlegolem.net]{})",
            spell(&|n, _, name| node(n, ['W', 'B'][n % 2], name), &lettered, "swap")
        ),
        format!("https://hexworld.org/board/#{side}c1,{link}"),
        format!("{side}r9c1,{link}"),
        format!("{side},{link}"),
        format!("#{side},{link}"),
        format!("{side}x{side} {words}"),
        format!("{side}x{side}\n{}", spell(&|_, _, name| name + "\n", &plain, "swap")),
        format!("Size {side}{}", spell(&pairs(""), &plain, "swap")),
        format!(
            "BoardSize: {side}x{side}\nFirst: V\nSwap: 1\nMoves:{}",
            spell(&pairs(" (12 ms)"), &plain, "Swap")
        ),
        format!("[\n{{\"boardsize\": {side},\n\"moves\": \"{words}\", \"winner\": null}}\n]"),
    ];
    let cells: Vec<_> = game.moves().iter().filter_map(|(_, action)| action.cell()).collect();
    if cells.len() == game.moves().len() {
        texts.push(format!("(;GM[1]SZ[{side}]RU[scoreAREAmaxmoves0]{})", spell(&node, &lettered, "")));
        texts.push(format!("#{side},{link} b"));
    } else {
        let mirrored = cells[0].transposed();
        let later = |write: &dyn Fn(usize, &Cell) -> String| {
            cells.iter().enumerate().skip(1).map(|(n, cell)| write(n, cell)).collect::<String>()
        };
        texts.push(format!("#{side},{mirrored}{mirrored}{} w", later(&|_, cell| cell.to_string())));
        let nodes = later(&|n, cell| node(n, ['W', 'B'][n % 2], cell.to_string()));
        texts.push(format!("(;SZ[{side}];B[{mirrored}];W[swap];W[{mirrored}]{nodes};)"));
    }
    texts
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_grid_gives_its_position(board in boards(30), style in grid_styles(), way in 0..6_u8) {
        let text = resaved(&grid(&board, &style), way);
        let x = style.signs.iter().position(|sign| matches!(sign, 'x' | 'X')).map(|side| Color::BOTH[side]);
        match read(&text, x) {
            Some(game) => prop_assert_eq!(game.board(), &board, "{}", text),
            // A single row or column may be anything.
            None => prop_assert!(board.size().rows().min(board.size().columns()) == 1, "{}", text),
        }
    }

    #[test]
    fn other_programs_diagrams_give_their_position(board in boards(30), way in 0..6_u8) {
        for text in diagrams(&board) {
            let game = read(&resaved(&text, way), None);
            prop_assert_eq!(game.as_ref().map(Game::board), Some(&board), "{}", text);
        }
    }

    #[test]
    fn every_record_gives_its_game(game in plain_games(), way in 0..6_u8) {
        for text in records(&game) {
            match read(&resaved(&text, way), None) {
                Some(read) => prop_assert_eq!(&read, &game, "{}", text),
                None => prop_assert!(false, "{}", text),
            }
        }
    }
}
