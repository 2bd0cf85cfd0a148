//! The plain properties of a particle system.

use super::{EmitterMode, ParticleSystemQuad, PositionType};
use crate::kit::properties::{program_property, properties};
use crate::{Vec2, Vec4};

/// # The emitter
impl ParticleSystemQuad {
    properties! {
        /// How many seconds it emits for, or [`DURATION_INFINITY`](Self::DURATION_INFINITY).
        duration, set_duration: f32 = config.duration, "getDuration", "setDuration";
        /// How many particles it emits in a second, while there is room.
        emission_rate, set_emission_rate: f32 = config.emission_rate,
            "getEmissionRate", "setEmissionRate";
        /// How particles move. The other mode's properties are kept, and have no effect.
        emitter_mode, set_emitter_mode: EmitterMode = config.mode,
            "getEmitterMode", "setEmitterMode";
        /// What carries the particles along. Set it before any are born.
        position_type, set_position_type: PositionType = position_type,
            "getPositionType", "setPositionType";
        /// Whether the node is removed once it has stopped and its last particle has died.
        is_auto_remove_on_finish, set_auto_remove_on_finish: bool = auto_remove_on_finish,
            "isAutoRemoveOnFinish", "setAutoRemoveOnFinish";
        /// The direction of a particle at birth, in degrees anticlockwise from the right.
        angle, set_angle: f32 = config.angle.value, "getAngle", "setAngle";
        /// The variance of [`angle`](Self::angle).
        angle_var, set_angle_var: f32 = config.angle.variance, "getAngleVar", "setAngleVar";
    }

    program_property!();
}

/// # A particle's life
impl ParticleSystemQuad {
    properties! {
        /// How many seconds a particle lives.
        life, set_life: f32 = config.life.value, "getLife", "setLife";
        /// The variance of [`life`](Self::life).
        life_var, set_life_var: f32 = config.life.variance, "getLifeVar", "setLifeVar";
        /// A particle's width and height at birth, in points.
        start_size, set_start_size: f32 = config.start_size.value, "getStartSize", "setStartSize";
        /// The variance of [`start_size`](Self::start_size).
        start_size_var, set_start_size_var: f32 = config.start_size.variance,
            "getStartSizeVar", "setStartSizeVar";
        /// Its size at death, or -1 for its size at birth.
        end_size, set_end_size: f32 = config.end_size.value, "getEndSize", "setEndSize";
        /// The variance of [`end_size`](Self::end_size).
        end_size_var, set_end_size_var: f32 = config.end_size.variance,
            "getEndSizeVar", "setEndSizeVar";
        /// Its rotation at birth, in degrees clockwise.
        start_spin, set_start_spin: f32 = config.start_spin.value, "getStartSpin", "setStartSpin";
        /// The variance of [`start_spin`](Self::start_spin).
        start_spin_var, set_start_spin_var: f32 = config.start_spin.variance,
            "getStartSpinVar", "setStartSpinVar";
        /// Its rotation at death.
        end_spin, set_end_spin: f32 = config.end_spin.value, "getEndSpin", "setEndSpin";
        /// The variance of [`end_spin`](Self::end_spin).
        end_spin_var, set_end_spin_var: f32 = config.end_spin.variance,
            "getEndSpinVar", "setEndSpinVar";
        /// Its red, green, blue and alpha at birth, each from 0 to 1.
        start_color, set_start_color: into Vec4 = config.start_color.value,
            "getStartColor", "setStartColor";
        /// The variance of [`start_color`](Self::start_color).
        start_color_var, set_start_color_var: into Vec4 = config.start_color.variance,
            "getStartColorVar", "setStartColorVar";
        /// Its colour at death.
        end_color, set_end_color: into Vec4 = config.end_color.value, "getEndColor", "setEndColor";
        /// The variance of [`end_color`](Self::end_color).
        end_color_var, set_end_color_var: into Vec4 = config.end_color.variance,
            "getEndColorVar", "setEndColorVar";
        /// Whether colours are premultiplied. A new texture or blend function chooses this anew.
        is_opacity_modify_rgb, set_opacity_modify_rgb: bool = opacity_modify_rgb,
            "isOpacityModifyRGB", "setOpacityModifyRGB";
    }
}

/// # Gravity mode
impl ParticleSystemQuad {
    properties! {
        /// Where particles are born, from the node's origin.
        source_position, set_source_position: into Vec2 = config.source_position.value,
            "getSourcePosition", "setSourcePosition";
        /// The variance of [`source_position`](Self::source_position).
        pos_var, set_pos_var: into Vec2 = config.source_position.variance, "getPosVar", "setPosVar";
        /// A particle's speed at birth, in points a second.
        speed, set_speed: f32 = config.speed.value, "getSpeed", "setSpeed";
        /// The variance of [`speed`](Self::speed).
        speed_var, set_speed_var: f32 = config.speed.variance, "getSpeedVar", "setSpeedVar";
        /// The acceleration of all particles, in points a second squared.
        gravity, set_gravity: into Vec2 = config.gravity, "getGravity", "setGravity";
        /// A particle's acceleration away from the emitter.
        radial_accel, set_radial_accel: f32 = config.radial_accel.value,
            "getRadialAccel", "setRadialAccel";
        /// The variance of [`radial_accel`](Self::radial_accel).
        radial_accel_var, set_radial_accel_var: f32 = config.radial_accel.variance,
            "getRadialAccelVar", "setRadialAccelVar";
        /// Its acceleration anticlockwise around the emitter.
        tangential_accel, set_tangential_accel: f32 = config.tangential_accel.value,
            "getTangentialAccel", "setTangentialAccel";
        /// The variance of [`tangential_accel`](Self::tangential_accel).
        tangential_accel_var, set_tangential_accel_var: f32 = config.tangential_accel.variance,
            "getTangentialAccelVar", "setTangentialAccelVar";
        /// Whether a particle is born facing the way that it flies.
        rotation_is_dir, set_rotation_is_dir: bool = config.rotation_is_dir,
            "getRotationIsDir", "setRotationIsDir";
    }
}

/// # Radius mode
impl ParticleSystemQuad {
    properties! {
        /// A particle's distance from the emitter at birth, in points.
        start_radius, set_start_radius: f32 = config.start_radius.value,
            "getStartRadius", "setStartRadius";
        /// The variance of [`start_radius`](Self::start_radius).
        start_radius_var, set_start_radius_var: f32 = config.start_radius.variance,
            "getStartRadiusVar", "setStartRadiusVar";
        /// Its distance at death, or -1 for its distance at birth.
        end_radius, set_end_radius: f32 = config.end_radius.value, "getEndRadius", "setEndRadius";
        /// The variance of [`end_radius`](Self::end_radius).
        end_radius_var, set_end_radius_var: f32 = config.end_radius.variance,
            "getEndRadiusVar", "setEndRadiusVar";
        /// How many degrees it goes around in a second, anticlockwise.
        rotate_per_second, set_rotate_per_second: f32 = config.rotate_per_second.value,
            "getRotatePerSecond", "setRotatePerSecond";
        /// The variance of [`rotate_per_second`](Self::rotate_per_second).
        rotate_per_second_var, set_rotate_per_second_var: f32 = config.rotate_per_second.variance,
            "getRotatePerSecondVar", "setRotatePerSecondVar";
    }
}
