use super::*;

fn costs(battle: &Battle) -> Vec<String> {
    let ((width, height), reach) = (battle.field().size(), battle.reachable());
    let mark = |cell| match (battle.unit_at(cell), reach.cost(cell)) {
        (Some(0), _) => 'S',
        (Some(_), _) => 'E',
        (None, cost) => cost.map_or('.', |cost| (b'0' + cost as u8) as char),
    };
    (0..height).map(|y| (0..width).map(|x| mark((x, y))).collect()).collect()
}

#[test]
fn a_cell_beside_an_enemy_ends_a_move() {
    let battle = staged(&[".....", "S.E..", "....."], &[], |_| {});
    assert_eq!(battle.steps_left(), 4);
    assert_eq!(costs(&battle), ["123..", "S1E..", "123.."]);
}

#[test]
fn a_second_move_stays_inside_the_first() {
    let mut battle = staged(&[".....", "S.E..", "....."], &[], |_| {});
    assert_eq!(battle.act(Action::Move((2, 0))).unwrap().path, [(0, 1), (0, 0), (1, 0), (2, 0)]);
    assert_eq!(costs(&battle), [".1S..", "..E..", "....."]);
    assert_eq!(battle.act(Action::Move((3, 0))), Err(Refusal::Unreachable));
    // Nor does standing still begin the search afresh.
    battle.act(Action::Move((2, 0))).unwrap();
    assert_eq!(battle.act(Action::Move((3, 0))), Err(Refusal::Unreachable));
}

#[test]
fn the_start_may_be_left_and_the_fallen_do_not_block() {
    assert_eq!(costs(&staged(&["ES....."], &[], |_| {})), ["ES1234."]);
    assert_eq!(costs(&staged(&["SE....E"], &[], |units| units[1].health = 0)), ["S1234.E"]);
}

#[test]
fn steps_are_a_fifteenth_of_speed_up_to_fifteen() {
    assert_eq!([14, 15, 74, 225, 999].map(|speed| Unit { speed, ..Unit::default() }.steps()), [0, 1, 4, 15, 15]);
}

#[test]
fn shapes_cover_what_their_table_says() {
    let field = Field::new(5, 4);
    let (point, line) = (Shape::Point { reach: 1 }, Shape::Line { reach: 3 });
    let (cross, area) = (Shape::Cross { reach: 2 }, Shape::Area { reach: 2, radius: 1 });
    assert_eq!(point.aims(&field, (0, 1)), [(0, 0), (0, 1), (0, 2), (1, 1)]);
    assert_eq!(point.cells(&field, (0, 1), (1, 1)), [(1, 1)]);
    assert_eq!(line.aims(&field, (1, 1)), [(0, 1), (1, 0), (1, 2), (2, 1)]);
    assert_eq!(line.cells(&field, (1, 1), (2, 1)), [(2, 1), (3, 1), (4, 1)]);
    assert_eq!(cross.aims(&field, (1, 1)), [(1, 1)]);
    assert_eq!(cross.cells(&field, (1, 1), (1, 1)), [(0, 1), (1, 0), (1, 2), (1, 3), (2, 1), (3, 1)]);
    assert_eq!(area.cells(&field, (1, 1), (2, 0)), [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (3, 1)]);
    assert_eq!(area.cells(&field, (1, 1), (3, 0)), []);
}
