//! A world's light: ambient, lamps with their lightmaps, the sun, and the fog of war.

mod cast;
mod fog;
mod maps;
mod pages;
mod paint;
mod rays;

use std::cell::RefCell;

pub(crate) use fog::FogMap;
pub use fog::{Fog, FogState};
pub(crate) use maps::Lightmaps;
pub(crate) use pages::{CORNERS, FLAT, Layer, PAGE, Page, SLICES, SMALL, SMOOTH};
pub(crate) use paint::inset_page;

use crate::{Budget, Color, Result, Workers, World, ensure, invalid, limits};

slotmap::new_key_type! {
    /// Names a light of one world, and no other light after it is removed.
    pub struct LightId;
}

/// Narrows a light or a sight to a wedge, seen from above.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cone {
    /// Where it points, in radians clockwise from east.
    pub angle: f64,
    /// Its whole width in radians.
    pub width: f64,
}

/// A lamp.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Light {
    /// Where it is, in voxels.
    pub position: [f64; 3],
    /// It fades linearly to nothing at this distance.
    pub radius: f64,
    /// Its colour at full strength.
    pub color: Color,
    /// With none, it shines all round.
    pub cone: Option<Cone>,
    /// A baked light costs nothing while other lights move near it, and more when it changes itself.
    pub baked: bool,
}

/// Parallel light with shadows of single voxels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sun {
    /// Its colour.
    pub color: Color,
    /// Where it is in the sky, in radians clockwise from east.
    pub direction: f64,
    /// Radians above the horizon.
    pub elevation: f64,
    /// Whether things cast shadows.
    pub shadows: bool,
    /// How much darker, from 0 to 1, a side that faces away from it is than a top.
    pub shading: f64,
}

impl Default for Sun {
    fn default() -> Self {
        Self { color: Color::WHITE, direction: 2.7, elevation: 0.9, shadows: true, shading: 0.3 }
    }
}

impl Sun {
    /// The length of the shadow of one voxel's height.
    pub(crate) fn run(&self) -> f64 {
        let (sin, cos) = libm::sincos(self.elevation);
        (cos / sin).max(0.0)
    }

    /// The way to it.
    pub(crate) fn toward(&self) -> [f64; 3] {
        let ((south, east), (up, flat)) = (libm::sincos(self.direction), libm::sincos(self.elevation));
        [east * flat, south * flat, up]
    }
}

/// Everything about a world's light.
#[derive(Debug)]
pub(crate) struct Lighting {
    pub ambient: Color,
    pub sun: Option<Sun>,
    pub smooth: bool,
    pub glow: Vec<Color>,
    pub fog: FogMap,
    /// Brought up to date when it is read.
    pub maps: RefCell<Lightmaps>,
}

impl Lighting {
    pub fn new(budget: &Budget) -> Self {
        let maps = RefCell::new(Lightmaps::new(budget));
        Self {
            ambient: Color::WHITE,
            sun: None,
            smooth: false,
            glow: Vec::new(),
            fog: FogMap::new(budget),
            maps,
        }
    }
}

fn removed() -> crate::Error {
    invalid!("the light was removed from its world; add a new one with world:add_light")
}

impl World {
    /// The light that is everywhere.
    pub fn ambient(&self) -> Color {
        self.lighting.ambient
    }

    /// Changes the light that is everywhere.
    pub fn set_ambient(&mut self, color: Color) {
        self.lighting.ambient = color.with_alpha(255);
    }

    /// The sun, if it is up.
    pub fn sun(&self) -> Option<Sun> {
        self.lighting.sun
    }

    /// Changes the sun, or takes it away.
    pub fn set_sun(&mut self, sun: Option<Sun>) -> Result<()> {
        if let Some(sun) = &sun {
            limits::within("elevation", sun.elevation, limits::ELEVATION)?;
            limits::within("shading", sun.shading, 0.0..=1.0)?;
        }
        self.lighting.sun = sun.map(|sun| Sun { color: sun.color.with_alpha(255), ..sun });
        Ok(())
    }

    /// Whether lamplight blends from cell to cell.
    pub fn smooth_light(&self) -> bool {
        self.lighting.smooth
    }

    /// Makes lamplight blend from cell to cell, or be even across each.
    pub fn set_smooth_light(&mut self, smooth: bool) {
        self.lighting.smooth = smooth;
    }

    /// The colours whose voxels are drawn as they are, whatever the light.
    pub fn glow(&self) -> &[Color] {
        &self.lighting.glow
    }

    /// Changes the colours that glow. Alpha does not count.
    pub fn set_glow(&mut self, colors: Vec<Color>) -> Result<()> {
        limits::within("the number of glowing colours", colors.len(), 0..=limits::GLOW_COLORS)?;
        self.lighting.glow = colors;
        Ok(())
    }

    pub(crate) fn check_reach(&self, radius: f64, cone: Option<Cone>) -> Result<()> {
        let most = limits::REACH_CELLS * f64::from(self.cell());
        ensure!(
            (0.0..=most).contains(&radius),
            "radius is {radius}; it must be from 0 to {most} voxels, which is {} cells",
            limits::REACH_CELLS
        );
        cone.map_or(Ok(()), |cone| limits::within("cone", cone.width, 0.0..=std::f64::consts::TAU).map(drop))
    }

    /// Adds a lamp.
    pub fn add_light(&mut self, light: Light) -> Result<LightId> {
        self.check_reach(light.radius, light.cone)?;
        self.lighting.maps.get_mut().add(light, self.cells.voxels)
    }

    /// A lamp that has not been removed.
    pub fn light(&self, id: LightId) -> Result<Light> {
        self.lighting.maps.borrow().light(id).ok_or_else(removed)
    }

    /// Changes a lamp. Only the cells that it touches are lit again.
    pub fn set_light(&mut self, id: LightId, light: Light) -> Result<()> {
        self.light(id)?;
        self.check_reach(light.radius, light.cone)?;
        self.lighting.maps.get_mut().change(id, Some(light), self.cells.voxels);
        Ok(())
    }

    /// Removes a lamp.
    pub fn remove_light(&mut self, id: LightId) -> Result<()> {
        self.light(id)?;
        self.lighting.maps.get_mut().change(id, None, self.cells.voxels);
        Ok(())
    }

    /// Every lamp, in the order in which they were added.
    pub fn lights(&self) -> Vec<LightId> {
        self.lighting.maps.borrow().in_order()
    }

    /// Works out all lamplight now. Otherwise each part is worked out when it is first drawn or asked about.
    pub fn bake(&self, workers: &Workers) -> Result<()> {
        let mut maps = self.lighting.maps.borrow_mut();
        let chunks = maps.chunks_in([i64::MIN; 2], [i64::MAX; 2]);
        maps.refresh(&self.cells, &chunks, self.lighting.smooth, workers)
    }

    /// The light in the voxel of air at a point, which is what a surface next to it is drawn in. Only the map casts
    /// the sun's shadows here.
    pub fn light_at(&self, point: [f64; 3]) -> Result<Color> {
        let lamps = self.lighting.maps.borrow_mut().lamplight(&self.cells, point, self.lighting.smooth)?;
        let is_lit = |sun: &Sun| !sun.shadows || self.is_clear(point, sun.toward(), f64::INFINITY);
        let sun = self.lighting.sun.filter(is_lit).map_or(Color::BLACK, |sun| sun.color);
        Ok(self.lighting.ambient.brighter(lamps).brighter(sun))
    }
}

impl LightId {
    /// A small number that no other light of its world has, until this one is removed.
    pub fn index(self) -> u32 {
        slotmap::Key::data(&self).as_ffi() as u32
    }
}
