//! Progress timers and gradients.

use std::f32::consts::TAU;

use crate::kit::shapes::*;
use crate::support::{at, differing};
use crate::*;

fn timer(rig: &mut Rig) -> Result<ProgressTimer> {
    let mut timer = ProgressTimer::new(Sprite::with_texture(&rig.white()?));
    timer.set_position([32.0, 32.0]);
    Ok(timer)
}

#[test]
fn the_sweep_is_right_for_any_midpoint_and_direction() -> Result<()> {
    let mut rig = Rig::new()?;
    let mut timer = timer(&mut rig)?;
    let midpoints = [0.0, 0.4, 1.0]
        .into_iter()
        .flat_map(|x| [0.0, 0.7, 1.0].map(|y| Vec2::new(x, y)));
    for (midpoint, reversed) in midpoints.flat_map(|it| [(it, false), (it, true)]) {
        for percentage in [0.0, 3.0, 25.0, 41.0, 50.0, 68.0, 80.0, 95.0, 100.0] {
            timer
                .set_percentage(percentage)
                .set_midpoint(midpoint)
                .set_reverse_direction(reversed);
            let what = format!("{percentage}% about {midpoint}, reversed: {reversed}");
            assert_covers(&rig.picture_of(timer.clone())?, &what, |place| {
                let hand = place - midpoint * 64.0;
                let angle = if reversed { -hand.x } else { hand.x }.atan2(hand.y);
                (percentage / 100.0 * TAU - angle.rem_euclid(TAU)) * hand.length()
            });
        }
    }
    Ok(())
}

#[test]
fn setters_give_one_picture_in_any_order_with_frames_between() -> Result<()> {
    type Setter = fn(&mut ProgressTimer) -> &mut ProgressTimer;
    let mut rig = Rig::new()?;
    for kind in [ProgressTimerType::Radial, ProgressTimerType::Bar] {
        let mut setters: [Setter; 4] = [
            |it| it.set_percentage(70.0),
            |it| it.set_reverse_direction(true),
            |it| it.set_midpoint([0.2, 0.6]),
            |it| it.set_bar_change_rate([1.0, 0.0]),
        ];
        let mut pictures = Vec::new();
        for _ in 0..setters.len() {
            setters.rotate_left(1);
            let timer = timer(&mut rig)?;
            let id = rig.add(timer)?;
            for setter in setters {
                setter(&mut rig.cx()[id]);
                rig.picture()?;
            }
            rig.cx()[id].set_type(kind);
            pictures.push(rig.picture()?);
            rig.cx().nodes.remove_from_parent(id)?;
        }
        assert!(ink(&pictures[0]) > 1000.0);
        assert!(pictures.iter().all(|it| *it == pictures[0]), "{kind:?}");
    }
    Ok(())
}

#[test]
fn a_bar_grows_about_its_midpoint_and_stays_inside() -> Result<()> {
    let mut rig = Rig::new()?;
    let mut bar = timer(&mut rig)?;
    bar.set_type(ProgressTimerType::Bar)
        .set_bar_change_rate([1.0, 0.0])
        .set_percentage(50.0);
    for (midpoint, middle) in [(0.0, 16.0), (0.125, 16.0), (0.5, 32.0), (7.0, 48.0)] {
        for (reversed, sign) in [(false, 1.0), (true, -1.0)] {
            bar.set_midpoint([midpoint, 0.0])
                .set_reverse_direction(reversed);
            let depth = |place: Vec2| sign * (16.0 - (place.x - middle).abs());
            assert_covers(&rig.picture_of(bar.clone())?, "the bar", depth);
        }
    }
    Ok(())
}

#[test]
fn a_full_timer_is_its_sprite_whether_trimmed_turned_or_flipped() -> Result<()> {
    let mut rig = Rig::new()?;
    rig.cx().add_sprite_frames_with_file("sheet2.plist")?;
    let names: Vec<_> = rig.cx().frames.names().map(str::to_owned).collect();
    for (name, flip) in names.iter().flat_map(|name| [(name, false), (name, true)]) {
        let mut sprite = rig.cx().sprite(name)?;
        sprite
            .set_flipped_x(flip)
            .set_position([32.0, 32.0])
            .set_color([255, 200, 90])
            .set_opacity(170);
        let mut timer = ProgressTimer::new(sprite.clone());
        timer.set_percentage(100.0).set_position(sprite.position());
        let actual = rig.picture_of(timer)?;
        let plain = rig.add(sprite)?;
        assert_eq!(differing(&actual, &rig.picture()?, 2), 0, "{name}");
        rig.cx().nodes.remove_from_parent(plain)?;
    }
    Ok(())
}

#[test]
fn progress_actions_start_from_the_timer_and_reverse() -> Result<()> {
    let mut rig = Rig::new()?;
    let timer = timer(&mut rig)?;
    let id = rig.add(timer)?;
    rig.cx()[id].set_percentage(20.0);
    let back = progress_from_to(1.0, 0.0, 80.0).reverse()?;
    rig.cx()
        .run_action(id, Action::sequence([progress_to(1.0, 60.0), back]))?;
    for (dt, expected) in [(0.0, 20.0), (0.5, 40.0), (0.75, 60.0), (9.0, 0.0)] {
        rig.director.update(dt)?;
        assert!(
            (rig.cx()[id].percentage() - expected).abs() < 0.01,
            "{expected}"
        );
    }
    assert_eq!(rig.cx()[id].set_percentage(f32::NAN).percentage(), 0.0);
    assert_eq!(rig.cx()[id].set_percentage(250.0).percentage(), 100.0);

    let plain = rig.add(Node::new())?;
    assert_fails(
        rig.cx().run_action(plain, progress_to(1.0, 50.0)),
        "ProgressTimer",
    );
    Ok(())
}

#[test]
fn a_gradient_reaches_both_colours_only_if_compressed() -> Result<()> {
    let mut rig = Rig::new()?;
    let mut layer = LayerGradient::new(Color3B::BLACK, Color3B::WHITE, [64.0, 64.0]);
    for (vector, compressed, expected) in [
        (Vec2::X, true, [2, 253]),
        (Vec2::X, false, [39, 216]),
        (Vec2::ZERO, true, [0, 0]),
    ] {
        layer
            .set_vector(vector)
            .set_compressed_interpolation(compressed);
        let picture = rig.picture_of(layer.clone())?;
        for (x, expected) in [0, 63].into_iter().zip(expected) {
            assert!(
                at(&picture, x, 9).r.abs_diff(expected) <= 1,
                "{vector} at {x}"
            );
        }
    }
    Ok(())
}
