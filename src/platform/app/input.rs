//! winit's input events as the director's.

use winit::dpi::PhysicalPosition;
use winit::event::{self, WindowEvent};
use winit::keyboard::{self, Key, NamedKey, NativeKey, PhysicalKey};

use crate::{Input, KeyCode, MouseButton, TouchPhase, Vec2};

/// How far one notch of a wheel scrolls, in logical pixels.
const NOTCH: f32 = 40.0;

pub(super) fn translate(event: &WindowEvent, scale_factor: f32) -> Option<Input> {
    Some(match event {
        WindowEvent::Touch(touch) => Input::Touch {
            id: touch.id,
            phase: match touch.phase {
                event::TouchPhase::Started => TouchPhase::Began,
                event::TouchPhase::Moved => TouchPhase::Moved,
                event::TouchPhase::Ended => TouchPhase::Ended,
                event::TouchPhase::Cancelled => TouchPhase::Cancelled,
            },
            position: pixel(touch.location),
        },
        WindowEvent::CursorMoved { position, .. } => Input::PointerMoved(pixel(*position)),
        WindowEvent::CursorLeft { .. } => Input::PointerLeft,
        WindowEvent::MouseInput { button, state, .. } => Input::MouseButton {
            button: match button {
                event::MouseButton::Left => MouseButton::Left,
                event::MouseButton::Right => MouseButton::Right,
                event::MouseButton::Middle => MouseButton::Middle,
                _ => return None,
            },
            pressed: state.is_pressed(),
        },
        WindowEvent::MouseWheel { delta, .. } => Input::Scroll(match *delta {
            event::MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y) * NOTCH * scale_factor,
            event::MouseScrollDelta::PixelDelta(pixels) => pixel(pixels),
        }),
        // A synthetic press is of a key that was already down when the focus came.
        WindowEvent::KeyboardInput {
            event,
            is_synthetic: false,
            ..
        } => Input::Key {
            code: key_code(&event.logical_key, event.physical_key)?,
            pressed: event.state.is_pressed(),
        },
        _ => return None,
    })
}

fn pixel(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

/// Keys go by their place on a US keyboard. A phone's own buttons have no such place.
fn key_code(meaning: &Key, place: PhysicalKey) -> Option<KeyCode> {
    const ANDROID_MENU: u32 = 82;
    let place = match (meaning, place) {
        (Key::Named(NamedKey::BrowserBack), _) => return Some(KeyCode::Back),
        (Key::Named(NamedKey::ContextMenu), _)
        | (Key::Unidentified(NativeKey::Android(ANDROID_MENU)), _) => return Some(KeyCode::Menu),
        (_, PhysicalKey::Code(place)) => place,
        (_, PhysicalKey::Unidentified(_)) => return None,
    };
    macro_rules! table {
        ($($same:ident)*; $($theirs:ident => $ours:ident)*) => {
            match place {
                $(keyboard::KeyCode::$same => Some(KeyCode::$same),)*
                $(keyboard::KeyCode::$theirs => Some(KeyCode::$ours),)*
                _ => None,
            }
        };
    }
    table! {
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        ArrowLeft ArrowRight ArrowUp ArrowDown Home End PageUp PageDown
        Space Enter Escape Tab Backspace Delete Insert
        ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
        Minus Equal Comma Period Slash Backslash Semicolon Quote Backquote BracketLeft BracketRight;
        KeyA => A KeyB => B KeyC => C KeyD => D KeyE => E KeyF => F KeyG => G KeyH => H KeyI => I
        KeyJ => J KeyK => K KeyL => L KeyM => M KeyN => N KeyO => O KeyP => P KeyQ => Q KeyR => R
        KeyS => S KeyT => T KeyU => U KeyV => V KeyW => W KeyX => X KeyY => Y KeyZ => Z
        NumpadEnter => Enter
    }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::NativeKeyCode;

    use super::*;

    #[test]
    fn the_back_key_is_known_by_its_meaning() {
        let place = PhysicalKey::Unidentified(NativeKeyCode::Android(4));
        let code = key_code(&Key::Named(NamedKey::BrowserBack), place);
        assert_eq!(code, Some(KeyCode::Back));
    }

    #[test]
    fn letters_go_by_place_whatever_the_layout() {
        let code = key_code(&Key::Character("z".into()), keyboard::KeyCode::KeyW.into());
        assert_eq!(code, Some(KeyCode::W));
    }
}
