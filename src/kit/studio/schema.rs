//! The tables of a `.csb` file: each field's number, type and default.

use std::borrow::Cow;

use super::flat_buffer::{Buffer, Field, Table, Vector, tables};
use crate::{BlendFactor, BlendFunc, Color4B, Rect, Size, Vec2};

type Str<'a> = Cow<'a, str>;

/// Reads a struct as an array, and converts that.
macro_rules! structs {
    ($($type:ty: $array:ty = $convert:expr;)*) => {$(
        impl<'a> Field<'a> for $type {
            const SIZE: usize = <$array>::SIZE;

            fn read(buffer: &'a Buffer<'a>, at: usize) -> Option<Self> {
                <$array>::read(buffer, at).and_then($convert)
            }
        }
    )*};
}

structs! {
    Vec2: [f32; 2] = |it| Some(it.into());
    Size: [f32; 2] = |it| Some(it.into());
    Rect: [f32; 4] = |[x, y, width, height]| Some(Rect::new(x, y, width, height));
    Argb: [u8; 4] = |[a, r, g, b]| Some(Argb(Color4B::new(r, g, b, a)));
    BlendFunc: [u32; 2] = |[src, dst]| Some(BlendFunc::new(blend_factor(src)?, blend_factor(dst)?));
}

/// A colour, which is stored with its alpha first.
#[derive(Clone, Copy)]
pub struct Argb(pub Color4B);

impl Default for Argb {
    fn default() -> Self {
        Self(Color4B::WHITE)
    }
}

fn blend_factor(gl_enum: u32) -> Option<BlendFactor> {
    Some(match gl_enum {
        0 => BlendFactor::Zero,
        1 => BlendFactor::One,
        0x300 => BlendFactor::SrcColor,
        0x301 => BlendFactor::OneMinusSrcColor,
        0x302 => BlendFactor::SrcAlpha,
        0x303 => BlendFactor::OneMinusSrcAlpha,
        0x304 => BlendFactor::DstAlpha,
        0x305 => BlendFactor::OneMinusDstAlpha,
        0x306 => BlendFactor::DstColor,
        0x307 => BlendFactor::OneMinusDstColor,
        0x308 => BlendFactor::SrcAlphaSaturate,
        _ => return None,
    })
}

// The file and its tree.
tables! {
    Document {
        0 version: Option<Str<'a>>,
        1 sheets: Vector<'a, Str<'a>>,
        3 root: Option<NodeTree<'a>>,
        4 action: NodeAction<'a>,
        5 animations: Vector<'a, Animation<'a>>,
    }
    NodeTree {
        0 class: Str<'a>,
        1 children: Vector<'a, NodeTree<'a>>,
        2 options: Options<'a>,
        3 custom_class: Str<'a>,
    }
    Options {
        /// One of the tables below, by the node's class.
        0 data: Table<'a>,
    }
    /// How the options of every class begin, but for `Node`, which has the common ones alone.
    ClassOptions {
        0 common: CommonOptions<'a>,
    }
    CommonOptions {
        0 name: Str<'a>,
        1 action_tag: i32,
        2 rotation_skew: Vec2,
        3 z_order: i32,
        4 is_visible: bool = true,
        5 opacity: u8 = 255,
        6 tag: i32,
        7 position: Vec2,
        8 scale: Vec2 = Vec2::ONE,
        9 anchor: Vec2,
        10 color: Argb,
        11 size: Size,
        12 is_flipped_x: bool,
        13 is_flipped_y: bool,
        15 is_touch_enabled: bool,
        17 custom_property: Str<'a>,
        18 callback_type: Str<'a>,
        19 callback_name: Str<'a>,
        20 layout: Option<LayoutOptions<'a>>,
    }
    LayoutOptions {
        0 has_x_share: bool,
        1 has_y_share: bool,
        2 x_share: f32,
        3 y_share: f32,
        4 has_width_share: bool,
        5 has_height_share: bool,
        6 width_share: f32,
        7 height_share: f32,
        8 stretches_x: bool,
        9 stretches_y: bool,
        10 horizontal_edge: Str<'a>,
        11 vertical_edge: Str<'a>,
        12 left_margin: f32,
        13 right_margin: f32,
        14 top_margin: f32,
        15 bottom_margin: f32,
    }
    Resource {
        /// A file, or the name of a frame.
        0 path: Str<'a>,
        1 sheet: Str<'a>,
        /// 1 for a frame.
        2 kind: i32,
    }
}

// The options of each class.
tables! {
    /// Of a sprite, an emitter or a map.
    FileOptions {
        1 file: Resource<'a>,
        2 blend_func: Option<BlendFunc>,
    }
    NestedOptions {
        1 file: Str<'a>,
        2 speed: f32,
    }
    ButtonOptions {
        1 normal: Resource<'a>,
        2 pressed: Resource<'a>,
        3 disabled: Resource<'a>,
        4 font_file: Resource<'a>,
        5 text: Str<'a>,
        6 font_name: Str<'a>,
        7 font_size: i32,
        8 text_color: Argb,
        9 cap_insets: Rect,
        10 sliced_size: Size,
        11 is_sliced: bool,
        12 is_enabled: bool = true,
        13 has_outline: bool,
        14 outline_color: Option<Argb>,
        15 outline_width: i32 = 1,
        16 has_shadow: bool,
        17 shadow_color: Option<Argb>,
        18 shadow_x: f32 = 2.0,
        19 shadow_y: f32 = -2.0,
    }
    CheckBoxOptions {
        1 normal: Resource<'a>,
        2 pressed: Resource<'a>,
        3 cross: Resource<'a>,
        4 disabled: Resource<'a>,
        5 disabled_cross: Resource<'a>,
        6 is_selected: bool = true,
        7 is_enabled: bool = true,
    }
    ImageViewOptions {
        1 image: Resource<'a>,
        2 cap_insets: Rect,
        3 sliced_size: Size,
        4 is_sliced: bool,
    }
    LoadingBarOptions {
        1 image: Resource<'a>,
        2 percent: i32 = 80,
        3 direction: i32,
    }
    SliderOptions {
        1 bar: Resource<'a>,
        2 ball: Resource<'a>,
        3 pressed_ball: Resource<'a>,
        4 disabled_ball: Resource<'a>,
        5 fill: Resource<'a>,
        6 percent: i32 = 50,
        7 is_enabled: bool = true,
    }
    TextOptions {
        1 font_file: Resource<'a>,
        2 font_name: Str<'a>,
        3 font_size: i32,
        4 text: Str<'a>,
        5 area_width: i32,
        6 area_height: i32,
        7 alignment: i32,
        8 vertical_alignment: i32,
        9 grows_when_pressed: bool,
        10 has_own_size: bool,
        11 has_outline: bool,
        12 outline_color: Option<Argb>,
        13 outline_width: i32 = 1,
        14 has_shadow: bool,
        15 shadow_color: Option<Argb>,
        16 shadow_x: f32 = 2.0,
        17 shadow_y: f32 = -2.0,
    }
    TextAtlasOptions {
        1 image: Resource<'a>,
        2 text: Str<'a>,
        3 first_character: Str<'a>,
        4 cell_width: i32,
        5 cell_height: i32,
    }
    TextBMFontOptions {
        1 font_file: Resource<'a>,
        2 text: Str<'a>,
    }
    TextFieldOptions {
        1 font_file: Resource<'a>,
        2 font_name: Str<'a>,
        3 font_size: i32,
        4 text: Str<'a>,
        5 place_holder: Str<'a>,
        6 is_password: bool,
        7 mask: Str<'a>,
        8 has_max_length: bool,
        9 max_length: i32,
    }
    /// Of a layout or a page view. The options of the other views begin with these.
    PanelOptions {
        1 image: Resource<'a>,
        2 clips: bool,
        3 color: Argb,
        4 start_color: Argb,
        5 end_color: Argb,
        6 color_type: i32,
        7 color_opacity: u8 = 255,
        8 color_vector: Vec2,
        9 cap_insets: Rect,
        10 sliced_size: Size,
        11 is_sliced: bool,
    }
    ScrollViewOptions {
        12 inner_size: Size,
        13 direction: i32,
        14 bounces: bool,
        15 has_bars: bool = true,
        16 hides_bars: bool = true,
        17 hide_seconds: f32 = 0.2,
    }
    ListViewOptions {
        14 bounces: bool,
        15 gap: i32,
        16 direction: Str<'a>,
        17 horizontal_gravity: Str<'a>,
        18 vertical_gravity: Str<'a>,
    }
}

// The timeline.
tables! {
    Animation {
        0 name: Str<'a>,
        1 start: i32,
        2 end: i32,
    }
    NodeAction {
        0 duration: i32,
        1 speed: f32,
        2 tracks: Vector<'a, TrackTable<'a>>,
        3 animation_in_editor: Str<'a>,
    }
    TrackTable {
        0 property: Str<'a>,
        1 action_tag: i32,
        2 keys: Vector<'a, AnyKey<'a>>,
    }
    /// Holds one key, in the field for its type of value.
    AnyKey {
        0 point: Option<KeyTable<'a>>,
        1 pair: Option<KeyTable<'a>>,
        2 color: Option<KeyTable<'a>>,
        3 picture: Option<KeyTable<'a>>,
        4 event: Option<KeyTable<'a>>,
        5 integer: Option<KeyTable<'a>>,
        6 flag: Option<KeyTable<'a>>,
        7 nested: Option<KeyTable<'a>>,
        8 blend: Option<KeyTable<'a>>,
    }
    KeyTable {
        0 frame: i32,
        1 tweens: bool = true,
        2 vector: Vec2,
        2 color: Argb,
        2 picture: Resource<'a>,
        2 event: Str<'a>,
        2 integer: i32,
        2 flag: bool = true,
        2 blend_func: Option<BlendFunc>,
        3 easing: Option<EasingTable<'a>>,
    }
    /// The rest of a key that plays a nested file.
    NestedKey {
        2 mode: i32,
        3 animation: Str<'a>,
        4 single_frame: i32,
    }
    EasingTable {
        0 kind: i32 = -1,
        1 points: Vector<'a, Vec2>,
    }
}
