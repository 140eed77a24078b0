use parlor_roly_poly::{Direction::*, Keys, Tilt};

#[test]
fn with_releases_a_key_is_held_until_it_comes_up() {
    let mut keys = Keys::new(true);
    assert!(keys.press(Left));
    keys.pass(u16::MAX);
    assert_eq!(keys.tilt(), Tilt { right: -Tilt::FULL, up: 0 });
    assert!(!keys.press(Left));
    keys.release(Left);
    assert_eq!(keys.tilt(), Tilt::LEVEL);
    assert!(keys.press(Left));
}

#[test]
fn the_later_of_two_opposite_keys_counts_while_it_is_down() {
    let mut keys = Keys::new(true);
    for direction in [Left, Down, Right] {
        assert!(keys.press(direction));
        keys.pass(10);
    }
    assert_eq!(keys.tilt(), Tilt { right: Tilt::FULL, up: -Tilt::FULL });
    keys.release(Right);
    assert_eq!(keys.tilt(), Tilt { right: -Tilt::FULL, up: -Tilt::FULL });
}

#[test]
fn without_releases_quick_taps_are_single_steps() {
    let mut keys = Keys::new(false);
    for _ in 0..5 {
        assert!(keys.press(Up));
        assert_eq!(keys.tilt(), Tilt::LEVEL);
        keys.pass(130);
    }
}

#[test]
fn without_releases_common_repeat_rates_are_held_without_a_break() {
    for gap in [25, 40, 90] {
        let mut keys = Keys::new(false);
        assert!(keys.press(Up));
        keys.pass(gap);
        for _ in 0..10 {
            assert!(!keys.press(Up));
            keys.pass(gap);
            assert_eq!(keys.tilt().up, Tilt::FULL);
        }
    }
}

#[test]
fn losing_the_keyboard_lets_go_of_every_key() {
    let mut keys = Keys::new(true);
    assert!(keys.press(Left) && keys.press(Up));
    keys.release_all();
    assert_eq!(keys.tilt(), Tilt::LEVEL);
    assert!(keys.press(Left));
}

#[test]
fn releases_are_trusted_from_the_first_one() {
    let mut keys = Keys::new(false);
    assert!(keys.press(Left));
    keys.pass(500);
    assert_eq!(keys.tilt(), Tilt::LEVEL);
    keys.release(Left);
    keys.release_all();
    assert!(keys.press(Up));
    keys.pass(500);
    assert_eq!(keys.tilt().up, Tilt::FULL);
}
