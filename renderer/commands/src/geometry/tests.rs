use super::*;

#[test]
fn operators_work_axis_by_axis() {
    let (a, b) = (Vec2::new(6.0, -2.0), Vec2::new(3.0, 4.0));
    let expected = [(9, 2), (3, -6), (-6, 2), (18, -8), (12, -4), (12, -4), (3, -1)];
    assert_eq!([a + b, a - b, -a, a * b, a * 2.0, 2.0 * a, a / 2.0], expected.map(Vec2::from));
    assert_eq!([a.min(b), a.max(b), a.abs()], [(3, -2), (6, 4), (6, 2)].map(Vec2::from));
    let mut changed = a;
    changed += b;
    changed *= 4.0;
    changed -= Vec2::X;
    changed /= 2.0;
    assert_eq!(changed.to_array(), [17.5, 4.0]);
}

#[test]
fn a_vector_with_no_direction_is_normalized_to_zero() {
    for x in [0.0, f32::NAN, f32::INFINITY] {
        assert_eq!(Vec2::new(x, 0.0).normalized(), Vec2::ZERO);
    }
}

#[test]
fn a_rectangle_is_placed_by_its_middle() {
    let rect = Rect::from_center((10, 20), (4, 6));
    assert_eq!(rect, Rect::new(8.0, 17.0, 4.0, 6.0));
    assert_eq!((rect.center(), rect.size()), (Vec2::new(10.0, 20.0), Vec2::new(4.0, 6.0)));
    assert_eq!(rect.moved(Vec2::new(1.0, -2.0)), Rect::new(9.0, 15.0, 4.0, 6.0));
}
